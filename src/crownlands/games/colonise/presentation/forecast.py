"""What a march, a siege or the end of a turn will bring, in words.

Each is played out by the engine on a copy of the game, so all that is said is so.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Self

from msgspec import UNSET

from crownlands.core.prose import apart, counted, listed
from crownlands.games.colonise.engine import losses, marching
from crownlands.games.colonise.engine.battles import Clash
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.sieges import siege_outcome
from crownlands.games.colonise.engine.state import Counts, Province, State, scaled
from crownlands.games.colonise.engine.ways import Via
from crownlands.games.colonise.presentation import (
    dangers,
    orders,
    outlook,
    sieges,
    sums,
    victories,
    words,
)
from crownlands.games.colonise.presentation.outlook import SiegeEnd
from crownlands.games.colonise.presentation.previews import ClashPreview, MarchPreview
from crownlands.games.colonise.presentation.victories import means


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

    def march(
        self, origin: Province, target: Province, party: Counts, via: Via = ()
    ) -> MarchPreview:
        """All that would come of a march by the seat whose turn it is."""
        state, seat, going = self.state, self.state.turn, scaled(party, 1)
        move = {"by": seat, "do": "move", "from": origin.name, "to": target.name, "units": going}
        move |= {"via": list(via)} if via else {}
        told = MarchPreview(orders.verb_for(seat, target), move, party, orders.why_not(state, move))
        if told.reason:
            return told
        march = March(seat, origin.name, target.name, going, via=list(via) or UNSET)
        outcome, later = marching.foresee(state, march), self.after(march)
        there, told.events = later.state.provinces[target.name], later.state.events
        back = outcome.retreat
        if fight := outcome.battle:
            told.contests.append(self._battle(going, target, fight))
            going = losses.without(going, fight.lost)
            if fight.result == "won" and target.owner and state.allied(seat, target.owner):
                told.notes.append(f"It is your ally’s land, so your party goes back to {back}.")
            elif fight.result == "won":
                who = "the rest come" if fight.lost else "all come"
                unharmed = "" if fight.lost else " unharmed"
                told.withdrawal = f"If you withdraw, {who} back to {back}{unharmed}."
        if outcome.stays and there.siege:
            told.contests.append(later.siege(there, seat, begins=bool(outcome.test)))
        elif outcome.test:
            told.contests.append(self._repulse(going, target, outcome.test))
        if via and outcome.survivors and not told.succeeds and not outcome.stays:
            told.notes.append(f"Those who turn back stop in {back}.")
        if target.army and target.army.owner == seat:
            told.notes.append(f"They join {words.party(target.army.units)} there.")
        told.notes += later._next_move(told, there, stays=outcome.stays)
        told.warnings += later.left_behind(origin.name)
        if state.rules.victory and (origin.siege or target.siege or there.siege):
            stopped, opened = victories.changes(state, later.state, self.name)
            told.notes += stopped
            told.warnings += opened
        camp = there if outcome.stays else later.state.provinces[back]
        if danger := dangers.threat(later.state, camp, self.name):
            told.warnings.append(danger if outcome.stays else f"Back in {back}, {danger}")
        return told

    def _next_move(self, told: MarchPreview, there: Province, *, stays: bool) -> Iterator[str]:
        """What the party of the march just played can do in its next turn."""
        if outlook.next_turn(self.state, self.state.turn).income is None:
            yield "As things stand, this turn is your last."
        elif stays and there.owner is None:
            settling = any(kind in told.move["units"] for kind in self.state.rules.settler_kinds)
            yield (
                f"Next turn a Settler can claim {there.name}."
                if settling
                else "Only a Settler can claim this land."
            )
        elif not told.contests:
            yield "They can move again next turn."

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
        state, besieger, group = self.state, place.army.owner, place.army.units
        clash = siege_outcome(state, place, besieger, group)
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
            elif end.deserted:
                cause = "For want of upkeep the besiegers desert, and the siege fails"
            outcome = f"{cause} {self._when(end)}. {sieges.flight(end)}"
        outcome += sieges.hazard(state, place, end)
        if besieger == reader:
            verdict = "Begins" if begins else "Holds" if clash.result == "won" else "Fails"
            told = sieges.preview(state, place, besieger, group, verdict, outcome)
            return told._replace(welcome=takes)
        verdict = "Tightening" if takes else "Failing"
        welcome = not takes if place.owner == reader else None
        told = sieges.preview(state, place, besieger, group, verdict, outcome)
        name = f"{self.name(besieger)}’s siege"
        return told._replace(name=name, ours="their attack", welcome=welcome)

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
            return f"{told} Then {self._win(end.then, reader)}." if end.then.winners else told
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
        state = self.state
        rival = target.army.owner if target.army else None
        group = target.army.units if target.army else target.garrison or {}
        ours = sums.strength(state, target, state.turn, party, group, defending=False)
        theirs = sums.strength(state, target, rival, group, party, defending=True)
        if clash.result == "won":
            lifted = f", and end {self.name(rival)}’s siege" if rival and target.siege else ""
            verdict, outcome = "You win", f"You destroy {words.party(group)}{lifted}."
            outcome += f" It costs you {words.party(clash.lost)}." if clash.lost else ""
        elif clash.result == "lost":
            verdict = "You lose"
            outcome = _cost(party, clash.lost, "are routed, and sit out your next turn")
            outcome += f" The defenders lose {words.party(clash.slain)}." if clash.slain else ""
        else:
            verdict, outcome = "A stand-off", "Nobody falls, and your party comes back."
        return ClashPreview(
            "Battle",
            verdict,
            clash,
            rival,
            "your attack" if state.rules.battle.compare == "attack" else "your troops",
            theirs.terms,
            outcome,
            welcome=clash.result == "won",
            our_terms=ours.terms if ours.bonuses else [],
            bonuses=sums.explained(state, ours, theirs),
        )

    def _repulse(self, party: Counts, target: Province, clash: Clash) -> ClashPreview:
        """A siege that fails its first test, and so never begins."""
        outcome = "Attack must be greater. You turn back, and lose no one."
        if clash.result == "lost":
            outcome = _cost(party, clash.lost, "turn back")
        return sieges.preview(self.state, target, self.state.turn, party, "Fails", outcome)

    def _when(self, end: SiegeEnd) -> str:
        return f"in {self.period} {end.then.round}"

    def _win(self, over: State, reader: str) -> str:
        names = listed("you" if seat == reader else self.name(seat) for seat in over.winners)
        verb = "win" if reader in over.winners or len(over.winners) > 1 else "wins"
        how = f" by {means(over, over.victory)}" if over.victory else ""
        return f"{names} {verb}{how}"


def _cost(group: Counts, lost: Counts, fate: str) -> str:
    if lost == group:
        return f"It costs the whole party: {words.party(lost)}."
    return f"It costs {words.party(lost)}. The rest {fate}." if lost else f"All {fate}."
