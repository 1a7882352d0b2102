"""What a march, a siege or the end of a turn will bring, in words.

Each is played out by the engine on a copy of the game, so all that is said is so.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Self

from crownlands.core.prose import apart, counted, listed, title
from crownlands.games.colonise.engine import formulas, marching
from crownlands.games.colonise.engine.battles import Clash
from crownlands.games.colonise.engine.formulas import Contribution
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.sieges import siege_outcome
from crownlands.games.colonise.engine.state import Counts, Province, State, scaled
from crownlands.games.colonise.presentation import dangers, orders, outlook, sieges, words
from crownlands.games.colonise.presentation.outlook import SiegeEnd
from crownlands.games.colonise.presentation.previews import ClashPreview, MarchPreview


class Forecaster:
    """Foretells things from one state. `names` has the seats that go by another name."""

    period = "round"

    def __init__(self, state: State, names: Mapping[str, str]) -> None:
        self.state, self.names = state, names

    def name(self, seat: str) -> str:
        return apart(self.names.get(seat, seat))

    def after(self, move: March) -> Self:
        """A forecaster for the state that a legal march leads to. That state has its events."""
        later = copy(self)
        later.state = self.state.copy()
        marching.march(later.state, move)
        return later

    def march(self, origin: Province, target: Province, party: Counts) -> MarchPreview:
        """All that would come of a march by the seat whose turn it is."""
        state, seat, going = self.state, self.state.turn, scaled(party, 1)
        move = {"by": seat, "do": "move", "from": origin.name, "to": target.name, "units": going}
        told = MarchPreview(orders.verb_for(seat, target), move, party, orders.why_not(state, move))
        if told.reason:
            return told
        march = March(seat, origin.name, target.name, going)
        outcome, later = marching.foresee(state, march), self.after(march)
        there, told.events = later.state.provinces[target.name], later.state.events
        if outcome.battle:
            told.contests.append(self._battle(going, target, outcome.battle))
            if outcome.battle.result == "won":
                told.withdrawal = f"If you withdraw, all come back to {origin.name} unharmed."
        if outcome.stays and there.siege:
            told.contests.append(later.siege(there, seat, begins=bool(outcome.test)))
        elif outcome.test:
            told.contests.append(self._repulse(going, target, outcome.test))
        if target.army and target.army.owner == seat:
            told.notes.append(f"They join {words.party(target.army.units)} there.")
        if outlook.next_turn(later.state, seat).income is None:
            told.notes.append("As things stand, this turn is your last.")
        elif outcome.stays and target.owner is None:
            settling = any(kind in going for kind in state.rules.settler_kinds)
            told.notes.append(
                f"Next turn a Settler can claim {target.name}."
                if settling
                else "Only a Settler can claim this land."
            )
        elif not told.contests:
            told.notes.append("They can move again next turn.")
        told.warnings += later.left_behind(origin.name)
        camp = there if outcome.stays else later.state.provinces[origin.name]
        if danger := dangers.threat(later.state, camp, self.name):
            told.warnings.append(danger if outcome.stays else f"Back in {origin.name}, {danger}")
        return told

    def left_behind(self, origin: str) -> Iterator[str]:
        """What the march just played does to a siege that it set out from."""
        for event in self.state.events:
            if event.kind == "abandoned":
                left = event.facts["units"]
                lost = f", and {words.party(left)} will be lost" if left else ""
                yield f"This gives up your siege of {origin}{lost}."
        home = self.state.provinces[origin]
        if home.siege and (end := outlook.siege_end(self.state, home)).how == "failed":
            told = f"Your army will be too weak to keep up the siege of {origin} {self._when(end)}."
            yield f"{told} {sieges.flight(end)}{sieges.hazard(self.state, home, end)}"

    def siege(self, place: Province, reader: str, *, begins: bool = False) -> ClashPreview:
        """A siege that is under way, and how it will end, from the reader's side of the walls."""
        assert place.army is not None
        state, besieger = self.state, place.army.owner
        clash = siege_outcome(state, place, besieger, place.army.units)
        end = outlook.siege_end(state, place)
        takes = end.how in ("captured", "unknown")
        if takes:
            outcome = self.capture(end, place, reader, begins=begins)
        elif end.how == "stopped":
            whose = "Your" if besieger == reader else f"{self.name(besieger)}’s"
            cause = f"{whose} realm falls" if besieger in end.then.defeated else "The game ends"
            outcome = f"{cause} before {place.name} can be taken."
        else:
            cause = "The besiegers are too weak, and give up"
            if end.defence > clash.theirs:
                cause = f"The defence rises to {end.defence}, and the siege fails"
            outcome = f"{cause} {self._when(end)}. {sieges.flight(end)}"
        outcome += sieges.hazard(state, place, end)
        if besieger == reader:
            verdict = "Begins" if begins else "Holds" if clash.result == "won" else "Fails"
            return sieges.preview(state, place, clash, verdict, outcome, welcome=takes)
        verdict = "Tightening" if takes else "Failing"
        welcome = not takes if place.owner == reader else None
        told = sieges.preview(state, place, clash, verdict, outcome, welcome=welcome)
        return told._replace(name=f"{self.name(besieger)}’s siege", ours="their attack")

    def capture(self, end: SiegeEnd, place: Province, reader: str, *, begins: bool) -> str:
        """When a siege that holds will take its Province, and what follows from that."""
        assert place.army is not None
        assert place.owner is not None
        besieger, owner = place.army.owner, place.owner
        turns, more = counted(end.turns, "turn"), counted(end.turns, "more turn")
        if besieger == reader:
            stay = turns if begins else more
            if end.how == "unknown":
                return f"It must be held for {stay}."
            told = f"Hold it for {stay} and it is yours {self._when(end)}."
        elif end.how == "unknown":
            return f"They must hold it for {more}."
        elif owner == reader:
            told = f"You lose {place.name} in {turns}, unless you beat their army first."
        else:
            told = f"{self.name(besieger)} takes {place.name} in {turns}, unless driven off."
        if owner not in end.then.defeated:
            return told
        whose = "your" if owner == reader else f"{self.name(owner)}’s"
        won = f", and {self._win(end.then, reader)}" if end.then.winners else ""
        return f"{told} With it {whose} realm falls{won}."

    def last_turn(self) -> str | None:
        """What follows, if the seat that is acting would get no other turn."""
        seat = self.state.turn
        income, then = outlook.next_turn(self.state, seat)
        if income is not None:
            return None
        if seat in then.defeated:
            return "As things stand, your realm falls before your next turn."
        return f"The game ends before your next turn. As things stand, {self._win(then, seat)}."

    def _battle(self, party: Counts, target: Province, clash: Clash) -> ClashPreview:
        assert target.army is not None
        rival, group = target.army.owner, target.army.units
        by_attack = self.state.rules.battle.compare == "attack"
        terms: list[Contribution] = []
        formulas.strength(self.state, target, rival, group, party, terms, defending=True)
        base = sum(term.amount for term in terms if term.source == formulas.BASE)
        theirs = [f"attack {base}" if by_attack else counted(base, "troop")]
        theirs += [f"{t.amount:+} {title(t.source)}" for t in terms if t.source != formulas.BASE]
        lifted = f", and end {self.name(rival)}’s siege" if target.siege else ""
        verdict, outcome = {
            "won": ("You win", f"You destroy {words.party(group)}{lifted}."),
            "drawn": ("A stand-off", "Nobody falls, and your party comes back."),
            "lost": (
                "You lose",
                _cost(party, clash.lost, "are routed, and sit out your next turn"),
            ),
        }[clash.result]
        ours = "your attack" if by_attack else "your troops"
        won = clash.result == "won"
        return ClashPreview("Battle", verdict, clash, rival, ours, theirs, outcome, won)

    def _repulse(self, party: Counts, target: Province, clash: Clash) -> ClashPreview:
        """A siege that fails its first test, and so never begins."""
        outcome = "Attack must be greater. You turn back, and lose no one."
        if clash.result == "lost":
            outcome = _cost(party, clash.lost, "turn back")
        return sieges.preview(self.state, target, clash, "Fails", outcome, welcome=False)

    def _when(self, end: SiegeEnd) -> str:
        return f"in {self.period} {end.then.round}"

    def _win(self, over: State, reader: str) -> str:
        names = listed("you" if seat == reader else self.name(seat) for seat in over.winners)
        return f"{names} {'win' if reader in over.winners or len(over.winners) > 1 else 'wins'}"


def _cost(group: Counts, lost: Counts, fate: str) -> str:
    if lost == group:
        return f"It costs the whole party: {words.party(lost)}."
    return f"It costs {words.party(lost)}. The rest {fate}." if lost else f"All {fate}."
