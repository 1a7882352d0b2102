"""What will come of an edict, for pages and terminals alike. The engine plays it on a copy."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from msgspec.structs import replace

from crownlands.core.prose import apart, counted
from crownlands.games.nanoregent.engine import contesting, pools, settling
from crownlands.games.nanoregent.engine.moves import Edict, Reveal
from crownlands.games.nanoregent.engine.odds import margins
from crownlands.games.nanoregent.engine.state import Change, Defence, Points, Result, State
from crownlands.games.nanoregent.presentation.words import Voice, amount, label

_WAYS = {"success": "A success", "failure": "A failure", "withdrawn": "Withdrawing"}


class Ending(NamedTuple):
    """One way in which an edict may be settled."""

    after: State
    points: Points
    burned: Points
    changes: list[Change]
    cities_lost: dict[str, int]
    reason: str | None

    @classmethod
    def of(cls, after: State) -> Self:
        facts = next(event.facts for event in after.events if event.kind == "settled")
        lost = {str(e.seat): e.facts["count"] for e in after.events if e.kind == "cities_lost"}
        changes = [Change(*change) for change in facts["changes"]]
        return cls(after, facts["points"], facts["burned"], changes, lost, facts["reason"])


class Forecast:
    """Each way in which an edict may end, if nothing else changes first."""

    def __init__(self, before: State, seat: str, edict: Edict, tabled: State) -> None:
        """In `tabled`, the edict has been revealed."""
        self.before, self.seat, self.edict = before, seat, edict
        self.lapse = None if tabled.current else Ending.of(tabled)
        self.points = self.lapse.points if self.lapse else settling.on_table(tabled).points
        self._tabled = tabled
        self._endings: dict[Result, Ending] = {}

    @classmethod
    def of_card(cls, state: State, seat: str, edict: Edict) -> Self:
        """For a legal card, as if it were the next to be revealed and nobody opposed it."""
        tabled = state.copy()
        tabled.phase, tabled.edicts[seat] = "resolve", (edict,)
        contesting.reveal(tabled, Reveal(seat))
        return cls(state, seat, edict, tabled)

    @classmethod
    def on_table(cls, state: State, defence: Defence | None = None) -> Self:
        """For the revealed edict, perhaps against a legal defence that has yet to be made."""
        tabled, current = state.copy(), settling.on_table(state)
        tabled.current = replace(current, defence=defence or current.defence)
        return cls(state, current.by, current.edict, tabled)

    def ending(self, result: Result) -> Ending:
        """An edict that lapses has only that ending."""
        if self.lapse is None and result not in self._endings:
            after = self._tabled.copy()
            settling.settle(after, result)
            self._endings[result] = Ending.of(after)
        return self.lapse or self._endings[result]

    def burns(self, result: Result) -> Points:
        return self.ending(result).burned

    def effect(self, voice: Voice) -> str:
        """What a success does, without a full stop. Only for an edict that does not lapse."""
        success, outcome, target = self.ending("success"), self.edict.outcome, self.edict.target
        if not success.changes:
            return f"What {'you write' if self.seat == voice.reader else 'it says'} comes true"
        gained, *taken = success.changes
        if outcome not in self.before.holdings:
            return self._rise(gained, voice)
        told = f"{voice.subject(self.seat)} would gain {amount(outcome, gained.amount)}"
        if not target or outcome not in self.before.rules.edicts.takes:
            return told
        if taken:
            return f"{told}, and {voice.who(target)} would lose {-taken[0].amount}"
        return f"{told}, but {voice.who(target)} would lose none"

    def _rise(self, change: Change, voice: Voice) -> str:
        """The price may be paid from the very pool that grows."""
        held, left = (
            pools.size(state, change.seat, change.pool)
            for state in (self.before, self.ending("success").after)
        )
        whose = "Your" if change.seat == voice.reader else voice.whose(change.seat)
        pool = f"{whose} {apart(label(change.pool))}"
        if self.edict.outcome == "create" and not held:
            return f"{pool} would begin with {counted(left, 'point')}"
        if left == held:
            why = "as the price burns what it gains" if change.amount else "as it can rise no more"
            return f"{pool} would stay at {held}, {why}"
        return f"{pool} would {'rise' if left > held else 'fall'} from {held} to {left}"

    @property
    def consolation(self) -> str:
        """A sentence on the free Aspect (N5.6), if the roll could earn anyone one."""
        if self.lapse:
            return ""
        rules, current = self.before.rules, settling.on_table(self._tabled)
        least, most = rules.roll.consolation
        defence = sum(current.defence.points.values()) if current.defence else None
        earned = (
            least <= abs(margin) <= most
            for margin in margins(rules, sum(self.points.values()), defence)
            if current.defence or not settling.succeeds(rules, margin)
        )
        may_be_opposed = current.step == "oppose" and not current.defence
        if not (may_be_opposed or any(earned)):
            return ""
        span = (
            f"up to {most}"
            if least == 0 < most
            else most
            if least == most
            else f"{least} to {most}"
        )
        return f"Losing the roll by {span} earns a free Aspect."

    def losses(self, voice: Voice, *results: Result) -> Iterator[str]:
        """The Cities left without Territory (N7.3), in sentences. With no `results`, by a roll."""
        for seat in self.before.seats:
            lost = {
                "A lapse" if self.lapse else _WAYS[result]: self.ending(result).cities_lost.get(
                    seat
                )
                for result in results or ("success", "failure")
            }
            if lost.get("A success") and lost["A success"] == lost.get("A failure"):
                del lost["A failure"]
                lost = {"Win or lose, it": lost.pop("A success"), **lost}
            for way, count in lost.items():
                if count:
                    cities = amount("cities", count)
                    yield f"{way} costs {voice.who(seat)} {cities}, for want of Territory."
