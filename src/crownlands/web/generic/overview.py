"""Sorts a view into what the table shows: single facts, a row for each seat, a map, the rest."""

from typing import Any, NamedTuple

from crownlands.core.shapes import Json
from crownlands.web.generic.outline import Node, Outliner, is_plain
from crownlands.web.views.table.scene import Scene

_SHOWN_ELSEWHERE = ("awaiting", "over", "winners")
"""Keys that repeat what the page asks of the engine itself."""
_SHORT = 24
"""The most characters of a fact, or of a cell in a seat's row."""


class Column(NamedTuple):
    """A part of the view that has one plain value for each seat."""

    label: str
    cells: dict[str, str | None]
    """None where the seat has a value that the viewer may not see."""


class Overview:
    """The viewer's view, laid out by its shape alone."""

    def __init__(self, scene: Scene, outliner: Outliner) -> None:
        self._scene, self._outliner = scene, outliner
        self.facts: list[Node] = []
        self.columns: list[Column] = []
        self.sections: list[Node] = []
        for key, value in scene.seen.view.items():
            if key in _SHOWN_ELSEWHERE or value in ({}, []):
                continue
            node = outliner.outline(key, value)
            if self._is_by_seat(value):
                cells = {seat: self._cell(key, seat, each) for seat, each in value.items()}
                self.columns.append(Column(node.label, cells))
            elif node.kind == "text" and len(node.text) <= _SHORT:
                self.facts.append(node)
            else:
                self.sections.append(node)

    def _is_by_seat(self, value: Any) -> bool:
        return isinstance(value, dict) and all(
            seat in self._scene.setup.seats and is_plain(each) and len(str(each)) <= _SHORT
            for seat, each in value.items()
        )

    def _cell(self, key: str, seat: str, value: object) -> str | None:
        # The imagined match fills in just what is hidden, which tells a secret from a blank.
        if value is None and _at(self._scene.match.view(seat), key, seat) is not None:
            return None
        return self._outliner.text(value)

    def holdings(self) -> dict[str, list[str]]:
        """Each tincture's Provinces, wherever the view gives a Province a seat or an `owner`."""
        scene, held = self._scene, dict[str, list[str]]()
        for province in self._outliner.provinces:
            for key in scene.seen.view:
                found = _at(scene.seen.view, key, province)
                owner = found.get("owner") if isinstance(found, dict) else found
                if owner in scene.setup.seats:
                    held.setdefault(scene.arms[owner].tincture, []).append(province)
                    break
        return held


def _at(view: Json, key: str, name: str) -> Any:
    table = view.get(key)
    return table.get(name) if isinstance(table, dict) else None
