"""Finding which columns of a list of borders hold names, and the names in each cell."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from crownlands.atlas.importing.borders import key_of
from crownlands.atlas.importing.headings import names_neighbours, names_province
from crownlands.atlas.importing.spreadsheet.rows import Row, is_number
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote

_NOBODY = {"-", "–", "—", "none", "n/a", "#n/a", "null"}


class Columns(NamedTuple):
    """Where the names are, counting from 0."""

    province: int
    neighbours: list[int]


def pieces(cell: str) -> list[str]:
    """The names in a cell, if it is a list. Commas part them only if nothing else does."""
    parts = re.split("[;|\n]" if re.search("[;|\n]", cell) else ",", cell)
    return [*filter(None, (part.strip() for part in parts))]


def keys_in(cell: str) -> set[str]:
    """The key of each name that the cell may hold."""
    if cell.isalnum():
        return {key_of(cell)}
    return {key_of(name) for name in (cell, *pieces(cell))} - {""}


def names_in(cell: str, known: Collection[str], *, listing: bool) -> list[str]:
    """A cell's neighbours: one, as in "Korea, South", or several, as in "Elm, Oak".

    `known` has the keys of names that stand alone somewhere. `listing` is whether the file is
    laid out as one that gives several to a cell.
    """
    if key_of(cell) in known:
        return [cell]
    if not cell or cell.casefold() in _NOBODY:
        return []
    parts = pieces(cell)
    if len(parts) == 1 and all(key_of(word) in known for word in cell.split()):
        return cell.split()
    if re.search("[;|\n]", cell):
        return [name for part in parts for name in names_in(part, known, listing=False)]
    return parts if listing or all(key_of(part) in known for part in parts) else [cell]


def headed_columns(header: Row, rows: list[Row], width: int) -> Columns | None:
    """The columns that a header names in words that we know, or None if it does not."""
    own = [n for n, cell in enumerate(header.cells) if names_province(cell)]
    others = [n for n, cell in enumerate(header.cells) if names_neighbours(cell)]
    if not own or not others:
        return None
    keys = [{key for row in rows for key in keys_in(row.at(n))} for n in range(len(header.cells))]
    named = {key for n in others for key in keys[n]}
    # Neighbours may be given by a code, which has a column of its own.
    rest = [n for n in range(len(keys)) if n not in others]
    province = next((n for n in (*own, *rest) if keys[n] & named), own[0])
    # Beside "To" or "Neighbours", a column called "Border" may hold a kind or a length.
    proven = [n for n in others if keys[n] & keys[province]] or others[:1]
    stems = {n: key_of(header.at(n)).rstrip("0123456789") for n in others}
    taken = {n for n in others if stems[n] in map(stems.get, proven)}
    # A row's neighbours may run on under blank headings.
    for column in range(width):
        if column - 1 in taken and not header.at(column):
            taken.add(column)
    return Columns(province, sorted(taken))


def guessed_columns(rows: list[Row], width: int) -> Columns:
    """The columns whose names come up in one another. Raises InvalidRecord if that is in doubt."""
    cells = {n: [row.at(n) for row in rows if row.at(n)] for n in range(width)}
    numeric = {n for n in cells if all(map(is_number, cells[n]))}
    filled = [n for n in cells if cells[n]]
    named = [n for n in filled if n not in numeric]
    first, *rest = named if len(named) > 1 else filled
    if len(rest) < 2:
        return Columns(first, rest)
    keys = {n: {key for cell in cells[n] for key in keys_in(cell)} for n in (first, *rest)}
    columns_with = Counter(key for found in keys.values() for key in found)
    shared = {n for n in keys if any(columns_with[key] > 1 for key in keys[n])}
    if first not in shared or rest[0] not in shared:
        raise _in_doubt(rows, rest[0] if first in shared else first)
    row_each = len(keys[first]) >= len(cells[first])
    taken = rest[:1]
    for column in rest[1:]:
        runs_on = column - 1 in taken and all(row.at(column - 1) for row in rows if row.at(column))
        if column in shared and (row_each or column not in numeric):
            taken.append(column)
        elif column in shared:
            raise _in_doubt(rows, column)
        elif runs_on and row_each:
            if len(taken) == 1:
                raise _in_doubt(rows, column)
            taken.append(column)
    return Columns(first, taken)


def _in_doubt(rows: list[Row], column: int) -> InvalidRecord:
    row = next(row for row in rows if row.at(column))
    return InvalidRecord(
        f"It is not clear whether {quote(row.at(column))}, in line {row.line} of the map, is a "
        "Province. Add a header, with 'Province' and 'Neighbours' over the columns of names."
    )
