"""Making a map of a spreadsheet: telling its title and header from its borders."""

from collections import Counter
from collections.abc import Iterable

from crownlands.atlas.importing.borders import Entry, from_entries, key_of, some
from crownlands.atlas.importing.headings import names_neighbours, names_province, names_several
from crownlands.atlas.importing.result import Imported
from crownlands.atlas.importing.spreadsheet import matrix
from crownlands.atlas.importing.spreadsheet.columns import (
    Columns,
    guessed_columns,
    headed_columns,
    keys_in,
    names_in,
    pieces,
)
from crownlands.atlas.importing.spreadsheet.rows import Row, is_number, rows_of
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote

_MOST_ABOVE = 12
"""Rows of title that may stand above the header."""


class NoColumns(InvalidRecord):
    """The text is not a spreadsheet at all."""


def convert(text: str) -> Imported:
    """The map of a list of borders, of each Province's neighbours, or of a matrix."""
    rows = rows_of(text)
    if not any(row.filled[1:] for row in rows):
        raise NoColumns(
            "No line of the map has two names. Give a border a line, as in Ash,Elm, with a comma, "
            "a semicolon or a tab between them."
        )
    for row in rows:
        if any(cell.count("[") > cell.count("]") for cell in row.cells):
            raise NoColumns(f"Line {row.line} of the map has a cell whose [ does not close.")
    if matrix.is_bare(rows):
        raise InvalidRecord("The matrix has no names. Put the Provinces’ names in its first row.")
    rows, remarks = _without_remarks(rows)
    for index, top in enumerate(rows[:_MOST_ABOVE]):
        if matrix.may_head(top, rows) and (found := matrix.Matrix(top, rows[index + 1 :])).is_one:
            notes = _passed_over(rows[:index] + remarks) + _unused(map(quote, found.extra))
            return _imported(found.entries(), notes)
    return _from_list(rows, remarks)


def _from_list(rows: list[Row], remarks: list[Row]) -> Imported:
    above, header, body = _parted(rows)
    if not body:
        raise InvalidRecord("The map has a header, but no borders under it.")
    width, notes = max(len(row.cells) for row in body), _passed_over(above + remarks)
    columns = headed_columns(header, body, width) if header else None
    if header and not columns:
        notes.append(f"Took line {header.line} for a header: {some(map(quote, header.filled))}.")
    columns = columns or guessed_columns(body, width)
    used = {columns.province, *columns.neighbours}
    extra = [n for n in range(width) if n not in used and any(row.at(n) for row in body)]
    notes += _unused(quote(header.at(n)) if header and header.at(n) else str(n + 1) for n in extra)
    return _imported(_entries(header, body, columns), notes)


def _imported(entries: list[Entry], notes: list[str]) -> Imported:
    """A sheet may give each border once or both ways. Only the second kind can be one-sided."""
    stated = {(name, other) for name, others in entries for other in others}
    answered = sum((other, name) in stated for name, other in stated)
    return from_entries(entries, mutual=2 * answered > len(stated), notes=notes)


def _without_remarks(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Sets aside comments, and a closing total. A heading such as "# from" or "#" is neither."""
    uses = Counter(cell for row in rows for cell in row.cells)

    def is_remark(row: Row) -> bool:
        first = row.filled[0]
        if row is rows[-1] and key_of(first).rstrip(":") in ("total", "totals", "sum", "count"):
            return uses[first] == 1
        return first.startswith(("# ", "//")) and uses[first] == 1 and not _is_header(row)

    return [row for row in rows if not is_remark(row)], [*filter(is_remark, rows)]


def _is_header(row: Row) -> bool:
    """Whether it has a heading that we know for Provinces, and one for their neighbours."""
    return any(map(names_province, row.cells)) and any(map(names_neighbours, row.cells))


def _parted(rows: list[Row]) -> tuple[list[Row], Row | None, list[Row]]:
    """The title's rows, the header if there is one, and the rest.

    A header in words that we do not know shows itself by naming nothing that comes up again: as
    a border, it would be cut off from all the others.
    """
    mentions, leading = _Mentions(rows), rows[:_MOST_ABOVE]
    start = next((n + 1 for n, row in enumerate(leading) if _is_header(row)), 0)
    if not start or all(mentions.again(rows[start - 1])):
        start = next((n for n, row in enumerate(leading) if any(mentions.again(row))), -1)
    if start < 0:
        start = _only_border(rows)
    header = rows[start - 1] if start and rows[start - 1].filled[1:] else None
    above = rows[: start - bool(header)]
    return above, header, [row for row in rows[start:] if not (header and _same(row, header))]


def _same(row: Row, other: Row) -> bool:
    """Sheets that were printed in pages, or pasted together, repeat their header."""
    return [*map(key_of, row.cells)] == [*map(key_of, other.cells)]


class _Mentions:
    """In how many different rows each name comes up."""

    def __init__(self, rows: list[Row]) -> None:
        # Numbers are names only in a sheet whose rows mostly begin with two.
        self._numbered = 2 * sum(all(map(is_number, row.filled[:2])) for row in rows) > len(rows)
        self._anywhere, self._leading = Counter[str](), Counter[str]()
        for cells in {tuple(map(key_of, row.filled)) for row in rows}:
            self._anywhere.update(_keys(cells))
            self._leading.update(_keys(cells[:2]))

    def again(self, row: Row) -> list[bool]:
        """For each of the row's names, whether another row has it."""
        if len(row.filled) == 1:
            return [self._anywhere[key_of(row.filled[0])] > 1]
        # Further columns may hold anything, such as "river" under the heading "River".
        own = _keys(row.filled[:2])
        return [
            any(
                self._anywhere[key] > 1 if place < 2 else self._leading[key] > (key in own)
                for key in keys_in(cell)
            )
            for place, cell in enumerate(row.filled)
            if self._numbered or not is_number(cell)
        ]


def _keys(cells: Iterable[str]) -> set[str]:
    return {key for cell in cells for key in keys_in(cell)}


def _only_border(rows: list[Row]) -> int:
    """Where the borders begin in a sheet in which no name comes up twice."""
    first, *others = [row for row in rows if row.filled[1:]]
    if others and not _same(first, others[-1]):
        raise InvalidRecord(
            f"The map is not connected: no name in line {first.line} comes up again. If that line "
            "is a header, call its columns 'Province' and 'Neighbour'."
        )
    return rows.index(first)


def _entries(header: Row | None, body: list[Row], columns: Columns) -> list[Entry]:
    own = [row.at(columns.province) for row in body]
    cells = {row.at(n) for row in body for n in columns.neighbours}
    known = {key_of(name) for name in own} - {""}
    lists = [cell for cell in cells if key_of(cell) not in known and pieces(cell)[1:]]
    known |= {key_of(cell) for cell in cells if cell.isalnum()}
    headed = header is not None and any(names_several(header.at(n)) for n in columns.neighbours)
    listing = len(set(own)) == len(own) and (
        headed or any(key_of(piece) in known for cell in lists for piece in pieces(cell))
    )
    entries: list[Entry] = []
    for name, row in zip(own, body, strict=True):
        found = [x for n in columns.neighbours for x in names_in(row.at(n), known, listing=listing)]
        if found and not (name or entries):
            raise InvalidRecord(f"Line {row.line} of the map has a neighbour, but no Province.")
        if name or found:
            # A spreadsheet saves merged cells as one name with blanks below it.
            entries.append((name or entries[-1][0], found))
    return entries


def _unused(columns: Iterable[str]) -> list[str]:
    called = list(columns)
    return [f"Passed over the column{'s' * (len(called) > 1)} {some(called)}."] if called else []


def _passed_over(rows: list[Row]) -> list[str]:
    lines = [f"line {row.line} ({quote(', '.join(row.filled))})" for row in sorted(rows)]
    return [f"Passed over {some(lines)}, as a title or a remark."] if rows else []
