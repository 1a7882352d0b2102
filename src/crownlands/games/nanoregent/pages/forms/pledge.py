"""One pledge while it is being written."""

from functools import cached_property
from typing import TYPE_CHECKING

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import declaring
from crownlands.games.nanoregent.pages.forms.allocation import AllocationForm, PoolRow, read_points
from crownlands.games.nanoregent.pages.forms.drafts import PLEDGE, Patch
from crownlands.games.nanoregent.pages.sheet import PLEDGED
from crownlands.games.nanoregent.presentation import deeds

if TYPE_CHECKING:
    from crownlands.games.nanoregent.pages.forms.hand import HandForm

_SUGGESTED = 2
"""How many Stat points a new pledge begins with."""


class PledgeForm:
    """Reads one pledge from its hand's draft. It is blank until it is made out `to` a seat."""

    numeral = PLEDGED
    """What marks its points on the sheet."""

    def __init__(self, hand: "HandForm", index: int) -> None:
        self._hand, self._state, self._seat = hand, hand.state, hand.seat
        self.id, self.prefix = f"pledge-{index + 1}", f"{PLEDGE}{index}."
        typed = hand.draft.get(f"{self.prefix}to", "")
        self.to = typed if typed in self._state.rivals(self._seat) else None
        self.points = read_points(hand.draft, self.prefix)

    @property
    def friends(self) -> list[str]:
        """Those to whom it could be made out."""
        taken = {each.to for each in self._hand.pledged if each is not self} - {self.to}
        return [seat for seat in self._state.rivals(self._seat) if seat not in taken]

    @cached_property
    def allocation(self) -> AllocationForm:
        others = self._hand.allocated_but(self.points if self.to else {})
        free = declaring.pledgeable(self._state, self._seat, others)
        return AllocationForm(self._state, self._seat, free, self._hand.draft, self.prefix)

    @property
    def rows(self) -> list[PoolRow]:
        return self.allocation.rows(self._hand.book.pledge(self._seat, self.points).burns, 0)

    @property
    def fields(self) -> Json:
        """The pledge, as a move has it."""
        return {"to": self.to, "points": self.points}

    @property
    def problem(self) -> str | None:
        return None if self.points else "Put a point in it, or tear it up."

    @property
    def beginning(self) -> Patch | None:
        """A likely pledge to start from, or None if the seat has nothing to pledge."""
        free, stats = self.allocation.available, self._state.rules.setup.stats
        if not free:
            return None
        attacked = {card.target for card in self._hand.written if not card.is_friendly}
        friends = [seat for seat in deeds.weakest_first(self._state) if seat in self.friends]
        largest = sorted(stats, key=lambda stat: -free.get(stat, 0))
        points = self.allocation.taken_from(largest, _SUGGESTED)
        pledge = {"to": min(friends, key=attacked.__contains__), "points": points}
        return self.patch_for(pledge) | {"active": self.prefix}

    def patch_for(self, pledge: Json) -> Patch:
        """Replace the pledge with one from a move, or with `{}`, tear it up."""
        return {f"{self.prefix}to": pledge.get("to", "")} | self.allocation.patch_for(pledge)
