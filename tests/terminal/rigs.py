"""`crownlands play` in a real pseudo-terminal, and its session in this process."""

import io
import os
import re
import signal
import sys
from contextlib import suppress

import pexpect
import pyte

from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.options import SeatOrder, TableOrder
from crownlands.terminal.io.keyboard import Keyboard
from crownlands.terminal.io.prompter import Prompter, Quit
from crownlands.terminal.io.screen import TextScreen
from crownlands.terminal.session import Session

PROMPT = r"(?:^|\n|\] |\x1b\[\?1034h)> $"


class Terminal:
    """80 by 24, with a scrollback."""

    def __init__(self, db, *arguments, cwd=None, **variables):
        unset = ("NO_COLOR", "COLUMNS", "LINES")
        env = {key: value for key, value in os.environ.items() if key not in unset}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "crownlands", "play", *arguments, "--db", db],
            env=env | {"TERM": "xterm", "PYTHONUTF8": "1"} | variables,
            cwd=cwd,
            dimensions=(24, 80),
            encoding="utf-8",
            codec_errors="replace",
            timeout=60,
            # A shell's background job ignores Ctrl-C, and its children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None
        self.screen = pyte.HistoryScreen(80, 24, history=10_000)
        self.raw = ""
        self._stream = pyte.Stream(self.screen)

    def until(self, pattern=PROMPT):
        """What was printed up to the pattern, as words."""
        self.child.expect(pattern)
        printed = self.child.before + ("" if pattern is pexpect.EOF else self.child.after)
        self.raw += printed
        self._stream.feed(printed)
        return " ".join(re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", printed).split())

    def type(self, *lines):
        said = []
        for line in lines:
            # No person could answer as soon as a test does, so its Enter is taken for a bounce.
            self.child.sendline(line)
            while "That Enter came too soon" in (answer := self.until()):
                self.child.sendline(line)
            said.append(answer)
        return " ".join(said)

    def ended(self):
        said = self.until(pexpect.EOF)
        self.child.close()
        return said, self.child.exitstatus

    @property
    def rows(self):
        """Each row that can be seen or scrolled back to, as a list of cells."""
        lines = [*self.screen.history.top, *(self.screen.buffer[y] for y in range(24))]
        return [[line[x].data for x in range(80)] for line in lines]

    @property
    def everything(self):
        return "\n".join("".join(row).rstrip() for row in self.rows)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)


class Typist(Keyboard):
    """Types the lines. One that is a function is called first, for what it does meanwhile."""

    def __init__(self, screen, lines):
        super().__init__(screen)
        self._lines, self.live = iter(lines), False

    def read(self, prompt):
        line = next(self._lines, None)
        if line is None:
            raise EOFError
        line = line() if callable(line) else line
        self._screen.write(f"{prompt}{line}\n")
        return line

    def pause(self, seconds):
        raise EOFError


def prompter_of(lines, plain=False):
    page = io.StringIO()
    screen = TextScreen(plain=plain, stream=page)
    return Prompter(screen, Typist(screen, lines)), page


def sit(service, id, lines, plain=False):
    """Everything that is printed while the lines are typed."""
    prompter, page = prompter_of(lines, plain)
    with suppress(EOFError, Quit):
        Session(service, id, prompter).play()
    return page.getvalue()


def said(service, id, *lines, plain=False):
    return " ".join(sit(service, id, lines, plain).split())


def table(service, game, seats=("Ann", "Bob"), **order):
    seats = [SeatOrder(seat) if isinstance(seat, str) else seat for seat in seats]
    return service.create(TableOrder(game, seats, **{"assist": "full"} | order), TERMINAL).id


def moves(service, id):
    """People's moves that stand."""
    line = service.open(id).state.history.line
    return [entry.move for entry in line if entry.move and entry.by != "dice"]
