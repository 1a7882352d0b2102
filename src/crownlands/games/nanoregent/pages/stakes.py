"""Points being put behind an edict or a defence, as a form's draft has them."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.state import Points

Draft = Mapping[str, str]
Patch = dict[str, str]
"""The fields of a draft that a control changes."""


def whole(draft: Draft, field: str, default: int = 0) -> int:
    text = draft.get(field, "")
    return int(text) if text.isdecimal() and len(text) < 16 else default


class Row(NamedTuple):
    pool: str
    points: int
    burning: int
    less: Patch
    more: Patch | None
    burn: Patch


class Stake:
    def __init__(self, draft: Draft, prefix: str) -> None:
        self._prefix = prefix
        fields = (field for field in draft if field.startswith(f"{prefix}p."))
        counts = {field.removeprefix(f"{prefix}p."): whole(draft, field) for field in fields}
        self.points: Points = {pool: count for pool, count in counts.items() if count}
        self.total = sum(self.points.values())
        self.burn: list[str] = []
        for pool in _texts(draft.get(f"{prefix}burn", "")):
            if self.burn.count(pool) < self.points.get(pool, 0):
                self.burn.append(pool)

    @property
    def fields(self) -> Json:
        """As a move has them."""
        return {"points": self.points, **({"burn": self.burn} if self.burn else {})}

    def patch_for(self, fields: Json) -> Patch:
        """Replace the stake with that of a move."""
        points = dict.fromkeys(self.points, 0) | fields.get("points", {})
        patch = {f"{self._prefix}p.{pool}": str(count) for pool, count in points.items()}
        return patch | {f"{self._prefix}burn": json.dumps(fields.get("burn", []))}

    def adding(self, pool: str, count: int = 1) -> Patch:
        total = self.points.get(pool, 0) + count
        return {f"{self._prefix}p.{pool}": str(total), "active": self._prefix}

    def rows(self, free: Mapping[str, int], burning: Points, most_burned: int | None) -> list[Row]:
        """`free` is what could still be added. A tap burns one more of a row, or else none."""

        def burn_instead(pool: str) -> Patch:
            wanted = burning.get(pool, 0) + 1
            first = [pool] * wanted if wanted <= min(self.points[pool], 100) else []
            order = first + [other for other in self.burn if other != pool]
            return {f"{self._prefix}burn": json.dumps(order[:most_burned])}

        return [
            Row(
                pool,
                count,
                burning.get(pool, 0),
                self.adding(pool, -1),
                self.adding(pool) if free.get(pool, 0) > 0 else None,
                burn_instead(pool),
            )
            for pool, count in self.points.items()
        ]


def _texts(encoded: str) -> list[str]:
    try:
        items = json.loads(encoded)
    except (ValueError, RecursionError):
        return []
    return [item for item in items if isinstance(item, str)] if isinstance(items, list) else []
