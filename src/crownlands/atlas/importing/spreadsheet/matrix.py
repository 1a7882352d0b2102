"""Reading an adjacency matrix: names along the top and down the side, and a mark for a border."""

from crownlands.atlas.importing.borders import Entry, key_of
from crownlands.atlas.importing.spreadsheet.rows import Row, is_number
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote

_YES = {"x", "y", "yes", "true", "t", "*", "+", "•", "✓", "✔", "×"}
_NO = {"", "-", "–", "—", ".", "n", "no", "false", "f", "n/a", "na", "\\"}


def heads_matrix(top: Row, below: list[Row]) -> bool:
    """Whether the row names the columns of a matrix that is in the rows below."""
    across = {key_of(name) for name in top.cells[1:] if name}
    marks = [cell for row in below for cell in row.filled[1:]]
    # A Province that heads a list of its neighbours comes up again in theirs.
    if len(top.filled) < 2 or top.at(0) in marks:
        return False
    if _is_unlabelled(top, below):
        return True
    down = {key_of(row.at(0)) for row in below}
    named = 2 * len(across & down) > len(across) and len(top.filled) > 1 + bool(top.at(0))
    marked = sum(_mark(cell) is not None and key_of(cell) not in down - {"1"} for cell in marks)
    return named and (not top.at(0) or 2 * marked > len(marks)) and 2 * marked >= len(marks)


def matrix_entries(top: Row, below: list[Row]) -> list[Entry]:
    """Each Province and those that its row marks. Raises InvalidRecord."""
    if _is_unlabelled(top, below):
        below = [
            Row(row.line, [name, *row.cells]) for name, row in zip(top.cells, below, strict=True)
        ]
    down = {key_of(row.at(0)) for row in below}
    # Some programs write no cell for the corner.
    names = top.cells if key_of(top.at(0)) in down - {""} else top.cells[1:]
    entries: list[Entry] = [(name, ()) for name in names if name]
    for row in below:
        marked = []
        for column, cell in enumerate(row.cells[1:]):
            if (mark := _mark(cell)) is None:
                raise InvalidRecord(
                    f"Line {row.line} of the matrix has {quote(cell)}. Mark a border with 1 or x, "
                    "and leave any other cell blank or 0."
                )
            if mark and not (row.at(0) and any(names[column : column + 1])):
                raise InvalidRecord(f"Line {row.line} of the matrix marks a border with no name.")
            if mark and key_of(names[column]) != key_of(row.at(0)):
                marked.append(names[column])
        entries.append((row.at(0), marked))
    return [entry for entry in entries if entry[0]]


def is_bare_matrix(rows: list[Row]) -> bool:
    """Whether the rows are all noughts and ones, with no names."""
    return len(rows) > 2 and all({*row.cells} <= {"0", "1"} for row in rows)


def _is_unlabelled(top: Row, below: list[Row]) -> bool:
    return len(top.filled) == len(top.cells) == len(below) and is_bare_matrix(below)


def _mark(cell: str) -> bool | None:
    if is_number(cell):
        return bool(cell.strip("0.,+-%"))
    return True if cell.casefold() in _YES else False if cell.casefold() in _NO else None
