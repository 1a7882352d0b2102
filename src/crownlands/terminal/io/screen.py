"""Writing lines and tables. Players' text is shown, and never obeyed."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from crownlands.core.prose import UNMARKED, Sentence
from crownlands.core.text.escaping import escaped

Part = str | tuple[str, str]
"""Text, perhaps with a style. A style only ever repeats what the words say."""
Cell = Part | list[Part]

WIDEST = 100
_NARROWEST = 40
_PHRASE = 18
"""The longest item of a list in a table that is kept on one line."""
_GLUE = "\ue000"
"""Stands for a space at which a line must not break. Rich would break at a no-break space."""
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
_IN_ASCII = str.maketrans("’“”−–×·─…", '\'""--x.-.')


def emphasised(sentence: Sentence) -> list[Part]:
    """A sentence as parts. Any line breaks in the players' text that it quotes become spaces."""
    return [(re.sub(r"[\r\n]+", " ", span.text), "bold" * span.strong) for span in sentence]


class TextScreen:
    """Prints wrapped lines, headings and tables, with control characters escaped."""

    def __init__(self, *, plain: bool = False, stream: TextIO | None = None) -> None:
        """With `plain` there is no colour, drawing or wrapping, and tables become sentences."""
        self.plain = plain
        self.muted = False
        self._stream = stream or sys.stdout
        self._encoding = self._stream.encoding or "utf-8"
        self._obeys = self._stream.isatty() and os.environ.get("TERM") != "dumb"
        self.coloured = self._obeys and not plain and not os.environ.get("NO_COLOR")
        self._console = Console(color_system="standard" if self.coloured else None)
        self._spaced = True

    @property
    def width(self) -> int:
        return max(_NARROWEST, min(WIDEST, shutil.get_terminal_size().columns))

    @property
    def height(self) -> int:
        return shutil.get_terminal_size().lines

    def visible(self, text: str) -> str:
        """The text as it will appear, so that it can be measured."""
        text = text.translate(UNMARKED)
        if not self._encoding.lower().startswith("utf"):
            text = text.translate(_IN_ASCII)
        return escaped(text, self._encoding)

    def say(self, *parts: Part, indent: int = 0) -> None:
        text = self._text(list(parts))
        if self.plain:
            self.write(text.plain + "\n")
            return
        hang = 2 if indent and text.cell_len > self.width - indent else 0
        lines = text.wrap(self._console, self.width - indent - hang, overflow="fold")
        for line in lines:
            line.rstrip()
        hung = Text("\n" + " " * (indent + hang)).join(lines)
        self._print(Text(" " * indent) + hung)

    def paragraphs(self, text: str, indent: int = 0) -> None:
        """Players' prose, with each of its lines wrapped by itself."""
        for line in filter(str.strip, text.splitlines()):
            self.say(line, indent=indent)

    def gap(self) -> None:
        if not self._spaced:
            self.write("\n")

    def heading(self, text: str) -> None:
        self.gap()
        rule = "" if self.plain else " " + "─" * (self.width - cell_len(self.visible(text)) - 2)
        self.say((text, "bold"), (rule, "dim"))
        self._spaced = True

    def table(self, headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
        """A column with nothing in it is left out. In a sentence, a header leads its cell."""
        cells = [[self._text(cell) for cell in row] for row in rows]
        if self.plain:
            for first, *rest in cells:
                pairs = zip(headers[1:], rest, strict=True)
                facts = [f"{name} {cell.plain}".strip() for name, cell in pairs if cell]
                self.say(f"{first.plain}: {'; '.join(facts)}" if facts else first.plain, ".")
            return
        used = [n for n in range(len(headers)) if any(row[n] for row in cells)]
        table = Table(box=None, pad_edge=False, show_header=any(headers), header_style="dim")
        for n in used:
            table.add_column(self._text(headers[n]), overflow="fold")
        for row in cells:
            table.add_row(*(_glued(row[n]) for n in used))
        if used:
            self._print(Padding(table, (0, 0, 0, 2), expand=False))

    def flow(self, items: Sequence[list[Part]]) -> None:
        """Short items, side by side. None is split between two lines."""
        line = Text()
        for item in map(self._text, items):
            if line and line.cell_len + item.cell_len + 5 > self.width:
                self._print(Padding(line, (0, 0, 0, 2)))
                line = Text()
            line += Text("   " if line else "") + item
        self._print(Padding(line, (0, 0, 0, 2)))

    def clear(self) -> None:
        """Wipe the screen and its scrollback. A file or a dumb terminal can only be scrolled."""
        self.write(_CLEAR if self._obeys else "\n" * (self.height if self._stream.isatty() else 1))
        self._spaced = True

    def write(self, ready: str) -> None:
        if not self.muted:
            self._stream.write(ready)
            self._stream.flush()
            self._spaced = ready == "\n"

    def _text(self, cell: Cell) -> Text:
        text = Text()
        for part in cell if isinstance(cell, list) else [cell]:
            words, style = (part, "") if isinstance(part, str) else part
            text.append(self.visible(words), style or None)
        return text

    def _print(self, block: RenderableType) -> None:
        if self.muted:
            return
        self._console.width = self.width
        with self._console.capture() as captured:
            self._console.print(block)
        lines = captured.get().replace(_GLUE, " ").split("\n")[:-1]
        self.write("".join(line.rstrip(" ") + "\n" for line in lines))


def _glued(text: Text) -> Text:
    items = text.plain.split(", ")
    text.plain = ", ".join(i.replace(" ", _GLUE) if len(i) <= _PHRASE else i for i in items)
    return text
