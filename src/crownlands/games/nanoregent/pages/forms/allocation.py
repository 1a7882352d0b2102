"""The rows of a form that put points behind an edict or a defence."""

import json
from typing import NamedTuple

import msgspec

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.pages.forms.drafts import Draft, Patch, whole
from crownlands.games.nanoregent.presentation.allocation import Allocation


class PoolRow(NamedTuple):
    """One pool's points on the form, and what its three controls would change."""

    pool: str
    points: int
    burning: int
    less: Patch
    more: Patch | None
    burn: Patch


def read_points(draft: Draft, prefix: str) -> Points:
    """The points in those of a draft's fields that begin with the prefix."""
    fields = (field for field in draft if field.startswith(f"{prefix}p."))
    return {field.removeprefix(f"{prefix}p."): n for field in fields if (n := whole(draft, field))}


class AllocationForm(Allocation):
    """An allocation that is read from a draft, and changed by patches to it."""

    def __init__(
        self, state: State, seat: str, available: Points, draft: Draft, prefix: str
    ) -> None:
        try:
            burn = msgspec.json.decode(draft.get(f"{prefix}burn", "[]"), type=list[str])
        except (msgspec.DecodeError, UnicodeError):
            burn = []
        super().__init__(state, seat, available, read_points(draft, prefix), burn)
        self._prefix = prefix

    def patch_for(self, fields: Json) -> Patch:
        """Replace the allocation with that of a move."""
        points = dict.fromkeys(self.points, 0) | fields.get("points", {})
        patch = {f"{self._prefix}p.{pool}": str(count) for pool, count in points.items()}
        return patch | self._burning(fields.get("burn", []))

    def adding(self, pool: str, count: int = 1) -> Patch:
        total = self.points.get(pool, 0) + count
        return {f"{self._prefix}p.{pool}": str(total), "active": self._prefix}

    def rows(self, burns: Points, most_burned: int | None) -> list[PoolRow]:
        """A row for each pool in use. A tap on it burns one more of its points, or else none."""
        return [
            PoolRow(
                pool,
                count,
                burns.get(pool, 0),
                self.adding(pool, -1),
                self.adding(pool) if pool in self.free else None,
                self._burning(self.burning_first(pool, burns.get(pool, 0) + 1)[:most_burned]),
            )
            for pool, count in self.points.items()
        ]

    def _burning(self, order: list[str]) -> Patch:
        return {f"{self._prefix}burn": json.dumps(order)}
