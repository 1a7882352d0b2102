"""A march before it is ordered: who goes, and exactly what will come of it."""

from collections.abc import Mapping
from typing import NamedTuple

from crownlands.core.match import Match, refusal
from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise import words
from crownlands.games.colonise.engine import battles, losses, marching, sieges, units
from crownlands.games.colonise.engine.battles import Clash
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Counts, Province, State, add, scaled


class Contest(NamedTuple):
    name: str
    verdict: str
    clash: Clash
    rival: str
    ours: str
    theirs: list[str]
    """The terms of the rival's sum."""
    outcome: str
    welcome: bool | None
    """Whether it is good news for the reader; None for a siege between two others."""


class Plan(NamedTuple):
    verb: str
    move: Json
    party: Counts
    reason: str | None
    contests: list[Contest]
    notes: list[str]
    warnings: list[str]
    may_withdraw: bool

    @property
    def succeeds(self) -> bool:
        return all(contest.clash.result == "won" for contest in self.contests)

    @property
    def gist(self) -> str:
        """The whole forecast in a few words."""
        if self.reason:
            return self.verb
        if self.succeeds:
            aim = "Attack and win" if self.may_withdraw else self.verb
            return f"{aim} (risky)" if self.warnings else aim
        first = self.contests[0]
        if first.clash.result == "won":
            return "Win, but no siege"
        if self.verb != "Attack":
            return "Too weak to besiege"
        return "Attack and lose" if first.clash.result == "lost" else "Attack: a stand-off"


def verb_for(seat: str, target: Province) -> str:
    if target.army is not None:
        return "Attack" if target.army.owner != seat else "Join" if target.siege else "Move"
    return "Move" if target.owner in (None, seat) else "Besiege"


def usual_party(state: State, origin: Province, target: Province) -> Counts:
    """Everyone who is ready, less Heroes with no troop, and Settlers bound for a fight."""
    ready, rules = origin.army_of(state.turn).ready, state.rules
    if not units.troops(rules, ready):
        return {kind: count for kind, count in ready.items() if kind in rules.settler_kinds}
    if marching.hostile(state.turn, target) and target.owner and not origin.siege:
        return {kind: count for kind, count in ready.items() if kind not in rules.settler_kinds}
    return dict(ready)


def plan(match: Match, state: State, origin: Province, target: Province, party: Counts) -> Plan:
    seat, going = state.turn, scaled(party, 1)
    verb = verb_for(seat, target)
    move = {"by": seat, "do": "move", "from": origin.name, "to": target.name, "units": going}
    if reason := refusal(match, move):
        return Plan(verb, move, party, reason, [], [], [], may_withdraw=False)
    future = marching.foresee(state, March(seat, origin.name, target.name, going))
    contests, notes, warnings = [], [], []
    if future.battle:
        contests.append(_battle(state, going, target, future.battle))
    if future.test:
        contests.append(_own_siege(state, going, target, future.test, begun=False))
    arrived = dict(going)
    if target.army and target.army.owner == seat:
        add(arrived, target.army.units)
        notes.append(f"They join {words.party(target.army.units)} there.")
        if target.siege:
            contests.append(siege_ahead(state, target, arrived, seat))
    if future.stays and target.owner is None:
        settling = any(kind in going for kind in state.rules.settler_kinds)
        notes.append(
            f"Next turn a Settler can claim {target.name}."
            if settling
            else "Only a Settler can claim this land."
        )
    elif not contests:
        notes.append("They can move again next turn.")
    if future.stays:
        left = losses.without(origin.army_of(seat).units, going)
        if origin.siege and not units.troops(state.rules, left):
            lost = f", and {words.party(left)} will be lost" if left else ""
            warnings.append(f"This gives up your siege of {origin.name}{lost}.")
        elif origin.siege and sieges.siege_test(state.rules, left, origin).result != "won":
            warnings.append(f"Those who stay are too weak to keep up the siege of {origin.name}.")
        if danger := threat(state, seat, target, arrived):
            warnings.append(danger)
    won = future.battle is not None and future.battle.result == "won"
    return Plan(verb, move, party, None, contests, notes, warnings, may_withdraw=won)


def threat(state: State, seat: str, place: Province, group: Mapping[str, int]) -> str | None:
    """A warning, if a rival army next to the place could destroy this group there."""
    for name in state.board.neighbours[place.name]:
        army = state.provinces[name].army
        if army is None or army.owner == seat or not units.troops(state.rules, army.ready):
            continue
        clash = battles.battle(state.rules, army.ready, group)
        if clash.result == "won":
            return (
                f"{army.owner}’s army in {name} could destroy them, {clash.ours} to {clash.theirs}."
            )
    return None


def siege_ahead(state: State, province: Province, group: Counts, reader: str) -> Contest:
    """The next test of a siege that is under way, from the reader's side of the walls."""
    assert province.army is not None
    clash = sieges.siege_test(state.rules, group, province)
    contest = _own_siege(state, group, province, clash, begun=True)
    besieger, holds = province.army.owner, clash.result == "won"
    if besieger == reader:
        return contest
    turns = counted(_turns_left(state, province, begun=True), "turn")
    if not holds:
        lost = f", losing {words.party(clash.lost)}" if clash.lost else ""
        outcome = f"They are too weak, and will give up in their next turn{lost}."
    elif province.owner == reader:
        outcome = f"You lose {province.name} in {turns}, unless you beat their army first."
    else:
        outcome = f"{besieger} takes {province.name} in {turns}, unless driven off."
    return contest._replace(
        name=f"{besieger}’s siege",
        verdict="Tightening" if holds else "Failing",
        ours="their attack",
        outcome=outcome,
        welcome=not holds if province.owner == reader else None,
    )


def _battle(state: State, party: Counts, target: Province, clash: Clash) -> Contest:
    assert target.army is not None
    rules, theirs = state.rules, target.army.units
    by_attack = rules.battle.compare == "attack"
    base = battles.strength(rules, theirs)
    terms = [f"attack {base}" if by_attack else counted(base, "troop")]
    if units.troops(rules, theirs):
        bonuses = {kind: rules.units[kind].defence * count for kind, count in theirs.items()}
        terms += [f"+{bonus} {title(kind)}" for kind, bonus in bonuses.items() if bonus]
    verdict, outcome = {
        "won": ("You win", "Their army is destroyed. You lose no one."),
        "drawn": ("A stand-off", "Nobody is lost, and your party comes back."),
        "lost": ("You lose", _cost(party, clash, "are routed, and sit out your next turn")),
    }[clash.result]
    ours = "your attack" if by_attack else "your troops"
    won = clash.result == "won"
    return Contest("Battle", verdict, clash, target.army.owner, ours, terms, outcome, won)


def _own_siege(
    state: State, group: Counts, target: Province, clash: Clash, *, begun: bool
) -> Contest:
    assert target.owner is not None
    walls = {k: state.rules.buildings[k].defence * level for k, level in target.buildings.items()}
    terms = [f"{title(kind)} {defence}" for kind, defence in walls.items() if defence]
    turns = _turns_left(state, target, begun=begun)
    stay = counted(turns, "more turn" if begun else "turn")
    # Outside the besieger's own actions, this round's test may be still to come.
    besieger = target.army.owner if begun and target.army else state.turn
    acting = state.phase == "act" and besieger == state.turn
    when = f" in round {state.round + turns}" if acting else ""
    verdict, outcome = {
        "won": ("Holds" if begun else "Begins", f"Hold it for {stay} and it is yours{when}."),
        "drawn": ("Fails", "Attack must be greater. You turn back, and lose no one."),
        "lost": ("Fails", _cost(group, clash, "turn back")),
    }[clash.result]
    terms, won = terms or ["no defence"], clash.result == "won"
    return Contest("Siege", verdict, clash, target.owner, "your attack", terms, outcome, won)


def _turns_left(state: State, target: Province, *, begun: bool) -> int:
    done = target.siege.turns if begun and target.siege else 0
    return max(1, sieges.turns_needed(state.rules, target) - done)


def _cost(group: Counts, clash: Clash, fate: str) -> str:
    if clash.lost == group:
        return "The whole party is lost."
    return f"It costs {words.party(clash.lost)}. The rest {fate}."
