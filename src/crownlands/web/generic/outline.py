"""Lays out any JSON, such as a view or a ruleset, as labelled values for `outline.html`."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple
from zlib import crc32

from crownlands.core.prose import option_label, title

PAGE_SIZE = 40
MAX_DEPTH = 8
"""What lies deeper is shown as JSON, since each level takes some of a phone's width."""


class Paging(NamedTuple):
    """Which part of a long list or table is shown."""

    key: str
    """Its key in the page's selection, whose value is `start`."""
    start: int
    stop: int
    total: int
    size: int


class Node(NamedTuple):
    """One labelled value. A `grid` is a list of equally long lists of plain values."""

    label: str
    kind: Literal["text", "table", "list", "grid"]
    text: str = ""
    children: Sequence["Node"] = ()
    seat: str | None = None
    """The seat that the label names, whose arms go beside it."""
    paging: Paging | None = None


def is_plain(value: object) -> bool:
    return not isinstance(value, dict | list | tuple)


@dataclass(frozen=True)
class Outliner:
    """Words a game's keys and values. The names of seats and Provinces are never respelt."""

    seats: Mapping[str, str] = field(default_factory=dict)
    """What each seat is called."""
    provinces: Collection[str] = ()
    starts: Mapping[str, str] = field(default_factory=dict)
    """The page's selection, which says where each long value is open."""
    page_size: int | None = PAGE_SIZE

    def label(self, key: object) -> str:
        """A key of a view, or an option of a move."""
        if isinstance(key, str) and (key in self.seats or key in self.provinces):
            return self.seats.get(key, key)
        return option_label(key)

    def text(self, value: object) -> str:
        """A plain value. Text may be a player's own, so it stays as it is."""
        if isinstance(value, str):
            return self.seats.get(value, value) or "—"
        return "—" if value is None else option_label(value)

    def outline(self, key: str, value: Any) -> Node:
        return self._node(value, (key,))._replace(label=title(key))

    def _node(self, value: Any, path: tuple[object, ...]) -> Node:
        key = path[-1]
        seat = key if isinstance(key, str) and key in self.seats else None
        node = Node(self.label(key), "text", seat=seat)
        if is_plain(value):
            return node._replace(text=self.text(value))
        if not value or len(path) > MAX_DEPTH:
            return node._replace(text=json.dumps(value, ensure_ascii=False) if value else "None")
        paging = self._paging(path, len(value))
        is_table = isinstance(value, dict)
        items = list(value.items() if is_table else enumerate(value, 1))
        items = items[paging.start : paging.stop] if paging else items
        if not (is_table or paging) and all(map(is_plain, value)):
            return node._replace(text=", ".join(map(self.text, value)))
        if not is_table and _is_grid(value):
            rows = [Node("", "list", children=[*map(self._cell, row)]) for _, row in items]
            return node._replace(kind="grid", children=rows, paging=paging)
        children = [self._node(each, (*path, name)) for name, each in items]
        return node._replace(kind="table" if is_table else "list", children=children, paging=paging)

    def _cell(self, value: object) -> Node:
        return Node("", "text", self.text(value))

    def _paging(self, path: tuple[object, ...], total: int) -> Paging | None:
        size = self.page_size
        if size is None or total <= size:
            return None
        key = f"from-{crc32(repr(path).encode()):x}"
        starts = {str(start): start for start in range(0, total, size)}
        start = starts.get(self.starts.get(key, ""), 0)
        return Paging(key, start, min(start + size, total), total, size)


def _is_grid(rows: Sequence[Any]) -> bool:
    return all(
        isinstance(row, list | tuple)
        and 0 < len(row) == len(rows[0]) <= PAGE_SIZE
        and all(map(is_plain, row))
        for row in rows
    )
