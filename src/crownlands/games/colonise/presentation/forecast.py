"""A march before it is ordered, in words. It is played on a copy, so all that is said is so."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from crownlands.core.events import Event
from crownlands.core.match import Match, refusal
from crownlands.core.prose import apart, counted, listed, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise, battles, marching, sieges, units
from crownlands.games.colonise.engine.battles import Clash
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.ruleset import TROOPS
from crownlands.games.colonise.engine.state import Counts, Province, State, scaled
from crownlands.games.colonise.presentation import outlook, words
from crownlands.games.colonise.presentation.outlook import SiegeEnd

Foretell = Callable[[Event, Callable[[str], str]], str | None]
"""What else an event brings in a game that has this map as a part of it, as a sentence. It is
also given the way to name a seat."""


@dataclass(frozen=True)
class Setting:
    """What a forecast needs to know beyond the map."""

    period: str = "round"
    names: Mapping[str, str] = field(default_factory=dict)
    """The seats that go by another name."""
    between_rounds: bool = False
    foretell: Foretell | None = None

    def name(self, seat: str) -> str:
        return apart(self.names.get(seat, seat))


PLAIN = Setting()


class Contest(NamedTuple):
    """A battle or a siege test, as a forecast shows it."""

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


class MarchPreview(NamedTuple):
    """A march and all that comes of it, or the reason why it cannot be ordered."""

    verb: str
    move: Json
    party: Counts
    reason: str | None
    contests: list[Contest]
    notes: list[str]
    warnings: list[str]
    withdrawal: str | None
    """What comes of withdrawing after the battle instead, if that may be ordered."""

    @property
    def may_withdraw(self) -> bool:
        return self.withdrawal is not None

    @property
    def succeeds(self) -> bool:
        return all(contest.welcome for contest in self.contests)

    @property
    def gist(self) -> str:
        """The whole forecast in a few words."""
        if self.reason:
            return self.verb
        if self.succeeds:
            aim = "Attack and win" if self.may_withdraw else self.verb
            return f"{aim} (risky)" if self.warnings else aim
        if all(contest.clash.result == "won" for contest in self.contests):
            return "Win, but a vain siege" if self.may_withdraw else f"{self.verb} in vain"
        if self.may_withdraw:
            return "Win, but no siege"
        if self.verb != "Attack":
            return "Too weak to besiege"
        lost = self.contests[0].clash.result == "lost"
        return "Attack and lose" if lost else "Attack: a stand-off"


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


def plan(
    match: Match,
    state: State,
    origin: Province,
    target: Province,
    party: Counts,
    setting: Setting = PLAIN,
) -> MarchPreview:
    seat, going = state.turn, scaled(party, 1)
    verb = verb_for(seat, target)
    move = {"by": seat, "do": "move", "from": origin.name, "to": target.name, "units": going}
    if reason := refusal(match, move):
        return MarchPreview(verb, move, party, reason, [], [], [], None)
    future = marching.foresee(state, March(seat, origin.name, target.name, going))
    after, events = _played(match, move)
    there = after.provinces[target.name]
    contests, notes, withdrawal = [], [], None
    if future.battle:
        contests.append(_battle(state, going, target, future.battle, setting))
    if future.stays and there.siege:
        contests.append(siege_ahead(after, there, seat, setting, begins=bool(future.test)))
    elif future.test:
        contests.append(_repulse(state, going, target, future.test))
    if target.army and target.army.owner == seat:
        notes.append(f"They join {words.party(target.army.units)} there.")
    if outlook.next_turn(after, seat).income is None:
        notes.append("As things stand, this turn is your last.")
    elif future.stays and target.owner is None:
        settling = any(kind in going for kind in state.rules.settler_kinds)
        notes.append(
            f"Next turn a Settler can claim {target.name}."
            if settling
            else "Only a Settler can claim this land."
        )
    elif not contests:
        notes.append("They can move again next turn.")
    notes += _beyond_the_map(events, seat, setting)
    warnings = list(at_home(after, events, origin.name, setting))
    rest = there if future.stays else after.provinces[origin.name]
    if rest.army and (danger := threat(after, seat, rest, rest.army.units, setting)):
        warnings.append(danger if future.stays else f"Back in {origin.name}, {danger}")
    if future.battle and future.battle.result == "won":
        withdrawal = f"If you withdraw, all come back to {origin.name} unharmed."
    return MarchPreview(verb, move, party, None, contests, notes, warnings, withdrawal)


def gists(match: Match, state: State, origin: str, parties: Mapping[str, Counts]) -> dict[str, str]:
    """A few words on each party's march, by where it is bound."""
    at = state.provinces
    return {to: plan(match, state, at[origin], at[to], parties[to]).gist for to in parties}


def threat(
    state: State, seat: str, place: Province, group: Mapping[str, int], setting: Setting = PLAIN
) -> str | None:
    """A warning, if a rival army next to the place could destroy this group there."""
    for name in state.board.neighbours[place.name]:
        army = state.provinces[name].army
        if army is None or army.owner == seat or not units.troops(state.rules, army.ready):
            continue
        clash = battles.battle(state.rules, army.ready, group)
        if clash.result == "won":
            score = f"{clash.ours} to {clash.theirs}"
            return f"{setting.name(army.owner)}’s army in {name} could destroy them, {score}."
    return None


def siege_ahead(
    state: State, place: Province, reader: str, setting: Setting = PLAIN, *, begins: bool = False
) -> Contest:
    """A siege that is under way, and how it will end, from the reader's side of the walls."""
    assert place.army is not None
    besieger = place.army.owner
    clash = sieges.siege_test(state.rules, place.army.units, place)
    end = outlook.siege_end(state, place, between_rounds=setting.between_rounds)
    takes = end.how in ("captured", "unknown")
    if end.how == "failed":
        outcome = _failure(end, place, clash, setting)
    elif end.how == "stopped":
        whose = "Your" if besieger == reader else f"{setting.name(besieger)}’s"
        cause = f"{whose} realm falls" if besieger in end.then.defeated else "The game ends"
        outcome = f"{cause} before {place.name} can be taken."
    else:
        outcome = _capture(end, place, reader, setting, begins=begins)
    outcome += hazard(state, place, end, setting)
    if besieger == reader:
        verdict = "Begins" if begins else "Holds" if clash.result == "won" else "Fails"
        return _siege(state, place, clash, verdict, outcome, welcome=takes)
    verdict = "Tightening" if takes else "Failing"
    welcome = not takes if place.owner == reader else None
    contest = _siege(state, place, clash, verdict, outcome, welcome=welcome)
    return contest._replace(name=f"{setting.name(besieger)}’s siege", ours="their attack")


def hazard(state: State, place: Province, end: SiegeEnd, setting: Setting = PLAIN) -> str:
    """A sentence to add, with its space, if problem rolls could give a siege another end."""

    def upshot(end: SiegeEnd) -> object:
        return end.how, end.turns, end.lost, end.refuge, end.then.defeated, end.then.winners

    rules = state.rules
    tolls = {n: 1 / k for n, each in rules.problems.items() if (k := each.lose_one_in.get(TROOPS))}
    deadly = {
        face: [n for n in names if n in tolls] for face, names in rules.problems_by_face.items()
    }
    # House rules may have many deadly faces, so only the worst is played out.
    face = max(deadly, key=lambda face: sum(tolls[name] for name in deadly[face]))
    if not deadly[face]:
        return ""
    worst = outlook.siege_end(state, place, between_rounds=setting.between_rounds, face=face)
    if upshot(worst) == upshot(end):
        return ""
    effect = "break the siege" if worst.how == "failed" and end.how != "failed" else "change that"
    return f" But {title(max(deadly[face], key=tolls.__getitem__))} could {effect}."


def last_turn(state: State, setting: Setting = PLAIN) -> str | None:
    """What follows, if the seat that is acting would get no other turn."""
    income, then = outlook.next_turn(state, state.turn)
    if income is not None:
        return None
    if state.turn in then.defeated:
        return "As things stand, your realm falls before your next turn."
    return (
        f"The game ends before your next turn. As things stand, {_win(then, state.turn, setting)}."
    )


def _played(match: Match, move: Json) -> tuple[State, list[Event]]:
    trial = cast(Colonise, match.engine.copy())
    events = trial.apply(trial.read(move))
    return trial.field, events


def _beyond_the_map(events: list[Event], reader: str, setting: Setting) -> list[str]:
    def who(seat: str) -> str:
        return "you" if seat == reader else setting.name(seat)

    foretell = setting.foretell
    return [told for event in events if foretell and (told := foretell(event, who))]


def at_home(
    after: State, events: list[Event], origin: str, setting: Setting = PLAIN
) -> Iterator[str]:
    """What becomes of a siege that the party sets out from."""
    for event in events:
        if event.kind == "abandoned":
            left = event.facts["units"]
            lost = f", and {words.party(left)} will be lost" if left else ""
            yield f"This gives up your siege of {origin}{lost}."
    home = after.provinces[origin]
    if home.siege and home.army and (end := outlook.siege_end(after, home)).how == "failed":
        when = f"in {setting.period} {end.then.round}"
        told = f"Your army will be too weak to keep up the siege of {origin} {when}."
        yield f"{told} {_flight(end)}{hazard(after, home, end)}"


def _battle(
    state: State, party: Counts, target: Province, clash: Clash, setting: Setting
) -> Contest:
    assert target.army is not None
    rules, theirs = state.rules, target.army.units
    by_attack = rules.battle.compare == "attack"
    base = battles.strength(rules, theirs)
    terms = [f"attack {base}" if by_attack else counted(base, "troop")]
    if units.troops(rules, theirs):
        bonuses = {kind: rules.units[kind].defence * count for kind, count in theirs.items()}
        terms += [f"+{bonus} {title(kind)}" for kind, bonus in bonuses.items() if bonus]
    lifted = f", and end {setting.name(target.army.owner)}’s siege" if target.siege else ""
    verdict, outcome = {
        "won": ("You win", f"You destroy {words.party(theirs)}{lifted}."),
        "drawn": ("A stand-off", "Nobody falls, and your party comes back."),
        "lost": ("You lose", _cost(party, clash.lost, "are routed, and sit out your next turn")),
    }[clash.result]
    ours = "your attack" if by_attack else "your troops"
    won = clash.result == "won"
    return Contest("Battle", verdict, clash, target.army.owner, ours, terms, outcome, won)


def _repulse(state: State, party: Counts, target: Province, clash: Clash) -> Contest:
    """A siege that fails its first test, and so never begins."""
    outcome = "Attack must be greater. You turn back, and lose no one."
    if clash.result == "lost":
        outcome = _cost(party, clash.lost, "turn back")
    return _siege(state, target, clash, "Fails", outcome, welcome=False)


def _siege(
    state: State, place: Province, clash: Clash, verdict: str, outcome: str, *, welcome: bool | None
) -> Contest:
    assert place.owner is not None
    walls = {k: state.rules.buildings[k].defence * level for k, level in place.buildings.items()}
    terms = [f"{title(kind)} {defence}" for kind, defence in walls.items() if defence]
    terms = terms or ["no defence"]
    return Contest("Siege", verdict, clash, place.owner, "your attack", terms, outcome, welcome)


def _capture(end: SiegeEnd, place: Province, reader: str, setting: Setting, *, begins: bool) -> str:
    assert place.army is not None
    assert place.owner is not None
    besieger, owner, turns = place.army.owner, place.owner, counted(end.turns, "turn")
    if besieger == reader:
        stay = turns if begins else counted(end.turns, "more turn")
        if end.how == "unknown":
            return f"It must be held for {stay}."
        told = f"Hold it for {stay} and it is yours in {setting.period} {end.then.round}."
    elif end.how == "unknown":
        return f"They must hold it for {counted(end.turns, 'more turn')}."
    elif owner == reader:
        told = f"You lose {place.name} in {turns}, unless you beat their army first."
    else:
        told = f"{setting.name(besieger)} takes {place.name} in {turns}, unless driven off."
    if owner not in end.then.defeated:
        return " ".join(
            [told, *_beyond_the_map([end.capture] if end.capture else [], reader, setting)]
        )
    whose = "your" if owner == reader else f"{setting.name(owner)}’s"
    won = f", and {_win(end.then, reader, setting)}" if end.then.winners else ""
    return f"{told} With it {whose} realm falls{won}."


def _failure(end: SiegeEnd, place: Province, now: Clash, setting: Setting) -> str:
    when = f"in {setting.period} {end.then.round}"
    if end.defence > now.theirs:
        return f"The defence rises to {end.defence}, and the siege fails {when}. {_flight(end)}"
    return f"The besiegers are too weak, and give up {when}. {_flight(end)}"


def _flight(end: SiegeEnd) -> str:
    if end.refuge is None:
        return f"All are then lost: {words.party(end.lost)}."
    losing = f", losing {words.party(end.lost)}" if end.lost else ""
    return f"They fall back to {end.refuge}{losing}."


def _win(over: State, reader: str, setting: Setting) -> str:
    names = listed("you" if seat == reader else setting.name(seat) for seat in over.winners)
    return f"{names} {'win' if reader in over.winners or len(over.winners) > 1 else 'wins'}"


def _cost(group: Counts, lost: Counts, fate: str) -> str:
    if lost == group:
        return f"It costs the whole party: {words.party(lost)}."
    return f"It costs {words.party(lost)}. The rest {fate}." if lost else f"All {fate}."
