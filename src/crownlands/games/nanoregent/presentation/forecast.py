"""What will come of an edict, for pages and terminals alike. The engine plays it on a copy."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from crownlands.core.prose import counted
from crownlands.games.nanoregent.engine import contesting, odds, outcomes, pools, settling
from crownlands.games.nanoregent.engine.entries import Defence, Result
from crownlands.games.nanoregent.engine.moves import Edict, Reveal
from crownlands.games.nanoregent.engine.state import WORLD, Change, Points, State
from crownlands.games.nanoregent.presentation.words import Voice, amount, pool_name

LONG_ODDS = 0.3
"""The chance of success below which an edict is better withdrawn, if that is cheaper."""
_WAYS = {"success": "A success", "failure": "A failure", "withdrawn": "Withdrawing"}


class Settlement:
    """One way in which an edict may end, read from the state that settling it left."""

    def __init__(self, after: State) -> None:
        self.after, facts = after, next(e.facts for e in after.events if e.kind == "settled")
        self.points: Points = facts["points"]
        self.burned: Points = facts["burned"]
        self.reason: str | None = facts["reason"]
        self.changes = [Change(*change) for change in facts["changes"]]
        self.cities_lost = _cities_lost(after)


class Forecast:
    """Each way in which an edict may end, if nothing else changes first."""

    def __init__(self, before: State, seat: str, edict: Edict, tabled: State) -> None:
        """`tabled` is a copy of `before` in which the edict has been revealed."""
        self.before, self.seat, self.edict = before, seat, edict
        self.lapse = None if tabled.current else Settlement(tabled)
        self.points = self.lapse.points if self.lapse else settling.on_table(tabled).points
        self._tabled = tabled
        self._settlements: dict[Result, Settlement] = {}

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

    def settlement(self, result: Result) -> Settlement:
        """The game after this result. An edict that lapses has no other."""
        if self.lapse is None and result not in self._settlements:
            after = self._tabled.copy()
            settling.settle(after, result)
            self._settlements[result] = Settlement(after)
        return self.lapse or self._settlements[result]

    def burns(self, result: Result) -> Points:
        return self.settlement(result).burned

    @property
    def payment(self) -> Points:
        """The points that its price would take. It has them even if it would lapse."""
        return settling.edict_burns(self.before, self.edict, self.points, "success")

    @property
    def strength(self) -> int:
        return settling.strength(settling.on_table(self._tabled))

    @property
    def defence(self) -> int | None:
        return settling.defence_strength(settling.on_table(self._tabled))

    @property
    def chances(self) -> odds.Odds:
        """Its odds against the defence, if there is one. Only for an edict that does not lapse."""
        return odds.odds(self.before.rules, self.strength, self.defence)

    @property
    def better_withdrawn(self) -> bool:
        """Whether withdrawing would save points against long odds."""
        withdrawing, failing = self.burns("withdrawn"), self.burns("failure")
        cheaper = sum(withdrawing.values()) < sum(failing.values())
        return cheaper and self.chances.chance < LONG_ODDS

    def effect(self, voice: Voice) -> str:
        """What a success does, without a full stop. Only for an edict that does not lapse."""
        success, outcome, target = self.settlement("success"), self.edict.outcome, self.edict.target
        if not success.changes:
            return f"What {'you write' if self.seat == voice.reader else 'it says'} comes true"
        if self.edict.changes:
            return ". ".join(self._rise(change, voice) for change in success.changes)
        gained, *taken = success.changes
        if outcome not in self.before.holdings:
            return self._rise(gained, voice)
        told = f"{voice.subject(self.seat)} would gain {amount(outcome, gained.amount)}"
        if not target or not outcomes.takes(self.before.rules, outcome):
            return told
        if taken:
            return f"{told}, and {voice.who(target)} would lose {-taken[0].amount}"
        return f"{told}, but {voice.who(target)} would lose none"

    def _rise(self, change: Change, voice: Voice) -> str:
        """How a pool would change. It may itself pay the price."""
        held, left = (
            pools.size(state, change.seat, change.pool)
            for state in (self.before, self.settlement("success").after)
        )
        named = {voice.reader: "Your", WORLD: "The world’s"}
        whose = named.get(change.seat) or voice.whose(change.seat)
        pool = f"{whose} {pool_name(change.pool)}"
        if self.edict.outcome == "create" and not held:
            return f"{pool} would begin with {counted(left, 'point')}"
        if left == held:
            why = "as the price burns what it gains" if change.amount else "as it can rise no more"
            if not held and not change.amount:
                why = "as there is none to lose"
            return f"{pool} would stay at {held}, {why}"
        return f"{pool} would {'rise' if left > held else 'fall'} from {held} to {left}"

    @property
    def consolation(self) -> str:
        """A sentence on the free Aspect (N5.6), if the roll could earn anyone one."""
        if self.lapse:
            return ""
        rules, current = self.before.rules, settling.on_table(self._tabled)
        may_be_opposed = current.step == "oppose" and not current.defence
        if not (may_be_opposed or odds.consolation(rules, self.strength, self.defence).wins):
            return ""
        least, most = rules.roll.consolation
        span = f"{least or 'up'} to {most}" if least < most else most
        return f"Losing the roll by {span} earns a free Aspect."

    def losses(self, voice: Voice, *results: Result) -> Iterator[str]:
        """The Cities left without Territory (N7.3), in sentences. With no `results`, by a roll."""
        for seat in self.before.seats:
            lost: dict[str, int | None] = {}
            for result in results or ("success", "failure"):
                way = "A lapse" if self.lapse else _WAYS[result]
                lost[way] = self.settlement(result).cities_lost.get(seat)
            if lost.get("A success") and lost["A success"] == lost.get("A failure"):
                del lost["A failure"]
                lost = {"Win or lose, it": lost.pop("A success"), **lost}
            for way, count in lost.items():
                if count:
                    cities = amount("cities", count)
                    yield f"{way} costs {voice.who(seat)} {cities}, for want of Territory."


class PledgeForecast:
    """What a pledge would cost its writer, if it were called before anything else changed."""

    def __init__(self, state: State, seat: str, points: Points) -> None:
        self._seat, self._rules = seat, state.rules
        known = (*state.rules.setup.stats, *state.holdings)
        aid = pools.cut(state, seat, {pool: n for pool, n in points.items() if pool in known})
        self.burns = settling.defence_burns(state.rules, Defence(aid))
        self._more = sum(aid.values()) > sum(self.burns.values())
        after = state.copy()
        for pool, count in self.burns.items():
            pools.add(after, seat, pool, -count)
        pools.apply_limits(after)
        self.cities_lost = _cities_lost(after).get(seat, 0)

    def cost(self, voice: Voice) -> str:
        """In whole sentences."""
        burns = voice.points(self.burns, self._seat) if self.burns else "nothing"
        rest = "; the rest come back next month" * (self._more and self._rules.roll.defence_used)
        told = [f"If called, it burns {burns}, win or lose{rest}."]
        if self.cities_lost:
            cities = amount("cities", self.cities_lost)
            told.append(f"That costs {voice.who(self._seat)} {cities}, for want of Territory.")
        return " ".join([*told, "If not, it costs nothing."])


def _cities_lost(after: State) -> dict[str | None, int]:
    return {e.seat: e.facts["count"] for e in after.events if e.kind == "cities_lost"}
