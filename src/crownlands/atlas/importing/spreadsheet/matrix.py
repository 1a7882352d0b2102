"""Reading an adjacency matrix: names along the top and down the side, and a mark for a border."""

from crownlands.atlas.importing.borders import Entry, key_of
from crownlands.atlas.importing.spreadsheet.rows import Row, is_number
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote

_YES = {"x", "y", "yes", "true", "t", "*", "+", "•", "✓", "✔", "×"}
_NO = {"", "-", "–", "—", ".", "n", "no", "false", "f", "n/a", "na", "\\"}
_MOST_SPARE = 20


class Matrix:
    """Some rows, read as a matrix under the first. `is_one` says whether they should be."""

    def __init__(self, top: Row, below: list[Row]) -> None:
        if len(top.filled) == len(top.cells) == len(below) and is_bare(below):
            named = zip(top.cells, below, strict=True)
            below = [Row(row.line, [name, *row.cells]) for name, row in named]
        across = {key_of(name) for name in top.filled}
        self._side = max(
            range(len(top.cells) + 1),
            key=lambda n: len(across.intersection(key_of(row.at(n)) for row in below)),
        )
        self._rows = [row for row in below if row.cells != top.cells]
        self._down = {key_of(name): name for row in self._rows if (name := row.at(self._side))}
        # Some programs write no cell for the corner.
        cornerless = self._side == 0 and key_of(top.at(0)) in self._down
        self._top = Row(top.line, ["", *top.cells]) if cornerless else top
        width = max(len(row.cells) for row in (self._top, *self._rows))
        self._columns = [n for n in range(width) if n != self._side and not self._is_extra(n)]
        self.extra = [
            self._top.at(n) or str(n + 1)
            for n in range(width)
            if n != self._side and n not in self._columns and any(row.at(n) for row in self._rows)
        ]
        """The headings of the columns that hold something else, such as a total."""

    @property
    def is_one(self) -> bool:
        heads = [key_of(self._top.at(n)) for n in self._columns]
        cells = [row.at(n) for row in self._rows for n in self._columns if row.at(n)]
        # Provinces may be called 2 and 3, or X and Y, and those are then no marks.
        names = {*self._down, *heads} - {"0", "1"}
        marks = sum(_mark(cell) is not None and key_of(cell) not in names for cell in cells)
        return (
            2 * sum(head in self._down for head in heads) > len(heads) > 1
            and 2 * marks > len(cells)
            # A Province that heads a list of its neighbours comes up again in theirs.
            and self._top.at(self._side) not in cells
        )

    def entries(self) -> list[Entry]:
        """Each Province and those that its row marks. Raises InvalidRecord."""
        heads = {n: self._down.get(key_of(self._top.at(n)), self._top.at(n)) for n in self._columns}
        entries: list[Entry] = [(name, ()) for name in heads.values()]
        for row in self._rows:
            own = row.at(self._side)
            marked = [name for n, name in heads.items() if name != own and _is_marked(row, n)]
            if marked and not own:
                raise InvalidRecord(f"Line {row.line} of the matrix marks a border with no name.")
            if own:
                entries.append((own, marked))
        return entries

    def _is_extra(self, column: int) -> bool:
        """A triangle has one Province with no row, so a column's marks may have to vouch for it."""
        heading = key_of(self._top.at(column))
        if heading in self._down:
            return False
        cells = [row.at(column).casefold() for row in self._rows if row.at(column)]
        return not (heading and cells and {*cells} <= {"0", "1", *_YES, *_NO})


def may_head(top: Row, rows: list[Row]) -> bool:
    """A quick test, by which a long list is not tried as a matrix: one is about square."""
    return len(top.filled) > 1 and len(rows) < 3 * len(top.filled) + _MOST_SPARE


def is_bare(rows: list[Row]) -> bool:
    """Whether the rows are all noughts and ones, with no names."""
    return len(rows) > 2 and all({*row.cells} <= {"0", "1"} for row in rows)


def _is_marked(row: Row, column: int) -> bool:
    if (mark := _mark(row.at(column))) is None:
        raise InvalidRecord(
            f"Line {row.line} of the matrix has {quote(row.at(column))}. Mark a border with 1 or "
            "x, and leave any other cell blank or 0."
        )
    return mark


def _mark(cell: str) -> bool | None:
    folded = cell.casefold()
    if is_number(cell):
        return bool(folded.partition("e")[0].strip("0.,+-%"))
    return True if folded in _YES else False if folded in _NO else None
