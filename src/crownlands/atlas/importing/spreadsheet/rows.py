"""Splitting a spreadsheet's text into rows of cells, whatever parts them."""

import csv
import io
import re
from typing import NamedTuple

from crownlands.atlas.importing.borders import tidy
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import MAX_PROVINCES
from crownlands.core.shapes import MAX_VALUES

DELIMITERS = "\t;,|"
MAX_ROWS = 50_000
_TOO_LARGE = f"The map is too large: the limit is {MAX_VALUES:,} cells."

_NUMBER = re.compile(r"[-+]?\d[\d.,]*(?:e[-+]?\d+)?%?", re.IGNORECASE)
_QUOTED = r"""(['"])(.*?)\1(?=[,\]])"""
_PRINTED_LIST = re.compile(r"""\[(?:['"].*['"])?\]""")
"""A list as a data frame writes one: ['Elm', 'Oak']."""
_SAMPLE = 20_000


class Row(NamedTuple):
    """A row that is not blank."""

    line: int
    cells: list[str]
    """Without the blank ones at its end."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def rows_of(text: str) -> list[Row]:
    """Every row that holds something, without any blank margin on the left."""
    # Excel's own first line, which is blanked so that the others keep their numbers.
    declared = re.match(r'\s*"?sep=(.)"?[\t;, ]*(?=\n)', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _delimiter(text[:_SAMPLE])
    if text.count(delimiter) + text.count("\n") > MAX_VALUES:
        raise InvalidRecord(_TOO_LARGE)
    rows = _split(text, delimiter)
    if rows and text.count('"') % 2 and any("\n" in cell for cell in rows[-1].cells):
        raise _unended(rows[-1].line)
    width = max((len(row.cells) for row in rows), default=0)
    if len(rows) > MAX_ROWS or width > MAX_PROVINCES:
        raise InvalidRecord(
            f"The map is too large: the limit is {MAX_ROWS:,} rows and {MAX_PROVINCES:,} columns."
        )
    if len(rows) * width > MAX_VALUES:
        raise InvalidRecord(_TOO_LARGE)
    margin = min((row.cells.index(row.filled[0]) for row in rows if row.filled[1:]), default=0)
    return [Row(line, cells if any(cells[:margin]) else cells[margin:]) for line, cells in rows]


def _delimiter(sample: str) -> str:
    """The one that parts most rows. `csv.Sniffer` is misled by a title, and by rows of lists."""

    def merit(delimiter: str) -> tuple[int, int]:
        firsts = [row.filled[0] for row in _split(sample, delimiter) if row.filled[1:]]
        return len(firsts), -sum(mark in first for first in firsts for mark in DELIMITERS)

    return max(DELIMITERS, key=merit)


def _split(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for read in reader:
            cells = [_cell(cell) for cell in read]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise _unended(line) from None
    return rows


def _unended(line: int) -> InvalidRecord:
    return InvalidRecord(
        f"Line {line} of the map has a cell that does not end. Is a quotation mark missing?"
    )


def _cell(text: str) -> str:
    """Without padding, or the ="…" by which a spreadsheet keeps text from becoming a number."""
    if not text:
        return text
    text = "\n".join(filter(None, map(tidy, text.split("\n"))))
    if _PRINTED_LIST.fullmatch(text):
        return "\n".join(name for _, name in re.findall(_QUOTED, text))
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text
