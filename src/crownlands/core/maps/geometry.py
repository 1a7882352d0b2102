"""Where a map's Provinces lie on the page.

Land is stored as cells of a honeycomb, not as outlines. Cells cannot cross one another and never
meet at a mere corner, so "these two touch" has one answer, and it is cheap to check.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NoReturn

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote, suggest

CELL_WIDTH = 12
ROW_HEIGHT = 10

MAX_DRAWN = 200
MAX_EXTENT = 20_000
MAX_SPANS = 30_000
MAX_CELLS = 300_000
MAX_SIDES = 200_000

Spot = tuple[int, int]
ColumnSpan = tuple[int, int, int]  # row, first column, last column

_PIECE = r"[0-9]{1,4} [0-9]{1,4}-[0-9]{1,4}(?:[ ,][0-9]{1,4}-[0-9]{1,4})*+"
_LAND = re.compile(f"{_PIECE}(?:;{_PIECE})*+")


class Crossing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A border that is not shared land: a curve from one Province, through a spot, to the other."""

    between: tuple[str, str]
    route: tuple[Spot, Spot, Spot]


class Geometry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A map's drawing, as it is stored. docs/designers/maps.md describes its keys."""

    width: int
    height: int
    centres: dict[str, Spot]
    land: dict[str, str]
    crossings: list[Crossing] = []


def read_spans(land: str) -> list[ColumnSpan]:
    """Read a Province's land: its top row, then each row's columns, as in `7 3-5 2-3,6-8`.

    A semicolon starts another piece, such as an island.
    """
    spans = []
    for piece in land.split(";"):
        top, *rows = piece.split(" ")
        for row, text in enumerate(rows, int(top)):
            for span in text.split(","):
                first, _, last = span.partition("-")
                spans.append((row, int(first), int(last)))
    return spans


def write_spans(spans: Sequence[ColumnSpan]) -> str:
    """The text for one piece of land, whose spans are in order."""
    rows: dict[int, list[str]] = {}
    for row, first, last in spans:
        rows.setdefault(row, []).append(f"{first}-{last}")
    return " ".join([str(spans[0][0]), *map(",".join, rows.values())])


def locate(x: int, y: int) -> tuple[int, int]:
    """The row and column of the cell at a spot. Odd rows lie half a cell to the right."""
    row = (y + ROW_HEIGHT // 2) // ROW_HEIGHT
    return row, (x + (0 if row % 2 else CELL_WIDTH // 2)) // CELL_WIDTH


def check_geometry(geometry: Geometry, neighbours: Mapping[str, Sequence[str]]) -> None:
    """Raise InvalidRecord unless the drawing shows exactly these Provinces and borders."""
    if len(neighbours) > MAX_DRAWN:
        _refuse(f"a drawing holds at most {MAX_DRAWN} Provinces, not {len(neighbours)}.")
    if not (0 < geometry.width <= MAX_EXTENT and 0 < geometry.height <= MAX_EXTENT):
        _refuse(f"the width and the height must each be from 1 to {MAX_EXTENT}.")
    _check_keys(geometry.centres, neighbours, "centre")
    _check_keys(geometry.land, neighbours, "land")
    rows = _read_rows(geometry)
    for province, centre in geometry.centres.items():
        if _owner(rows, centre) != province:
            _refuse(f"the centre of {quote(province)} is not on its land.")
    joined = _touching(rows, geometry.land)
    for crossing in geometry.crossings:
        _check_crossing(crossing, geometry, rows, joined)
        joined.update((crossing.between, crossing.between[::-1]))
    borders = {(one, other) for one in neighbours for other in neighbours[one]}
    if extra := joined - borders:
        _refuse(f"{_both(min(extra))} are joined in the drawing, but do not border.")
    if missing := borders - joined:
        _refuse(f"{_both(min(missing))} border, but neither touch nor have a crossing.")


_Run = tuple[int, int, str, int]  # first column, last column, Province, serial number
_Rows = dict[int, list[_Run]]


def _refuse(reason: str) -> NoReturn:
    raise InvalidRecord(f"map.geometry: {reason}")


def _both(pair: tuple[str, str]) -> str:
    return f"{quote(pair[0])} and {quote(pair[1])}"


def _check_keys(keys: Collection[str], provinces: Collection[str], what: str) -> None:
    for key in keys:
        if key not in provinces:
            alike = any(key.casefold() == province.casefold() for province in provinces)
            fault = "differs in letter case from a Province" if alike else "is not a Province"
            _refuse(f"{quote(key)} {fault}. {suggest(key, provinces)}")
    for province in provinces:
        if province not in keys:
            _refuse(f"{quote(province)} has no {what}.")


def _read_rows(geometry: Geometry) -> _Rows:
    rows: _Rows = {}
    last_row, last_column = geometry.height // ROW_HEIGHT, geometry.width // CELL_WIDTH
    spans = cells = 0
    for province, land in geometry.land.items():
        if spans + land.count("-") > MAX_SPANS:
            _refuse(f"{quote(province)} takes the land over the limit of {MAX_SPANS} spans.")
        if not _LAND.fullmatch(land):
            _refuse(f"the land of {quote(province)} must be a row, then spans, as in '7 3-5 2-6'.")
        for row, first, last in read_spans(land):
            if first > last:
                _refuse(f"the land of {quote(province)} has a backward span in row {row}.")
            if last > last_column or row > last_row:
                _refuse(f"the land of {quote(province)} lies outside the width and height.")
            rows.setdefault(row, []).append((first, last, province, spans))
            spans += 1
            cells += last - first + 1
        if cells > MAX_CELLS:
            _refuse(f"{quote(province)} takes the land over the limit of {MAX_CELLS} cells.")
    for runs in rows.values():
        runs.sort()
    return rows


def _owner(rows: _Rows, spot: Spot) -> str | None:
    row, column = locate(*spot)
    for first, last, province, _ in rows.get(row, ()):
        if first <= column <= last:
            return province
    return None


def _touching(rows: _Rows, land: Mapping[str, str]) -> set[tuple[str, str]]:
    """The pairs that share a side, both ways round. Refuses overlapping or scattered land."""
    pairs: set[tuple[str, str]] = set()
    links: list[tuple[int, int]] = []
    sides: dict[str, int] = {}
    for row, runs in rows.items():
        below, start, shift = rows.get(row + 1, ()), 0, row % 2
        end, before, serial_before = -2, "", 0
        for first, last, province, serial in runs:
            if first <= end:
                _refuse(f"{_both((before, province))} overlap in row {row}.")
            if first == end + 1 and province == before:
                links.append((serial, serial_before))
            elif first == end + 1:
                pairs.add((before, province))
            end, before, serial_before = last, province, serial
            exposed = 4 * (last - first + 1) + 2
            left, right = first - 1 + shift, last + shift
            while start < len(below) and below[start][1] < left:
                start += 1
            for index in range(start, len(below)):
                low, high, other, other_serial = below[index]
                if low > right:
                    break
                if other == province:
                    links.append((serial, other_serial))
                    exposed -= 4 * (min(high, right) - max(low, left))
                else:
                    pairs.add((province, other))
            sides[province] = sides.get(province, 0) + exposed
    if sum(sides.values()) > MAX_SIDES:
        longest = max(sides, key=sides.__getitem__)
        _refuse(f"the outlines are over {MAX_SIDES} sides long; {quote(longest)} has the most.")
    _check_whole(rows, links, land)
    return pairs | {(other, one) for one, other in pairs}


def _check_whole(rows: _Rows, links: list[tuple[int, int]], land: Mapping[str, str]) -> None:
    """Refuse land in more pieces than it lists. Every map read runs this, so it is done by hand."""
    leader = list(range(sum(map(len, rows.values()))))
    for one, other in links:
        while leader[one] != one:
            leader[one] = one = leader[leader[one]]
        while leader[other] != other:
            leader[other] = other = leader[leader[other]]
        leader[other] = one
    spare = {province: text.count(";") for province, text in land.items()}
    for runs in rows.values():
        for _, _, province, serial in runs:
            if leader[serial] == serial:
                if spare[province] < 0:
                    _refuse(
                        f"the land of {quote(province)} is in more than one piece. "
                        "Start each with ';' and its own top row."
                    )
                spare[province] -= 1


def _check_crossing(
    crossing: Crossing, geometry: Geometry, rows: _Rows, joined: set[tuple[str, str]]
) -> None:
    start, (x, y), end = crossing.route
    if crossing.between in joined:
        fault = "repeats a border that is already drawn"
    elif (_owner(rows, start), _owner(rows, end)) != crossing.between:
        fault = "must start on the land of the first and end on that of the second"
    elif not (0 <= x <= geometry.width and 0 <= y <= geometry.height):
        fault = "passes outside the width and height"
    else:
        return
    _refuse(f"the crossing between {_both(crossing.between)} {fault}.")
