"""What a realm's units will cost as its next turn begins, and who deserts if it cannot pay."""

from typing import NamedTuple

from crownlands.core.prose import apart, listed
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.formulas import Contribution
from crownlands.games.colonise.engine.state import Counts, State, add
from crownlands.games.colonise.presentation import outlook, sums, words

_NAMED_ARMIES = 2


class Upkeep(NamedTuple):
    """A realm's next upkeep, as things stand."""

    due: Counts
    lines: list[sums.IncomeLine]
    """What each kind of unit costs."""
    short: Counts
    deserters: dict[str, Counts]
    """By Province."""

    @property
    def leaving(self) -> int:
        """How many troops will desert."""
        return sum(sum(who.values()) for who in self.deserters.values())

    @property
    def warning(self) -> str | None:
        """What is lacking and what that costs, if anyone will desert."""
        if not self.deserters:
            return None
        leaving = listed(f"{words.party(who)} in {apart(at)}" for at, who in self.deserters.items())
        if len(self.deserters) > _NAMED_ARMIES:
            leaving = f"{self.leaving} troops from {len(self.deserters)} armies"
        return f"Upkeep will be {words.goods(self.short)} short, and {leaving} will desert."


def coming(state: State, seat: str) -> Upkeep:
    """The upkeep of the seat's next turn, after that turn's income, if nobody acts before it."""
    terms: list[Contribution] = []
    if not formulas.upkeep(state, seat, terms):
        return Upkeep({}, [], {}, {})
    costs = [term._replace(amount=-term.amount) for term in terms]
    lines = [each._replace(source=f"{each.source} upkeep") for each in sums.lines(state, costs)]
    upkeep = Upkeep({}, lines, {}, {})
    income, then = outlook.next_turn(state, seat)
    for event in then.events if income is not None else ():
        if event.kind == "upkeep":
            add(upkeep.short, event.facts.get("short", {}))
            add(upkeep.due, event.facts["goods"])
            add(upkeep.due, upkeep.short)
        elif event.kind == "deserted":
            upkeep.deserters[event.facts["province"]] = event.facts["units"]
    return upkeep
