"""Reading answers from a person or from a pipe."""

import codecs
import io
import json
import os
import select
import sys
import time
from contextlib import suppress

from crownlands.terminal.io.screen import TextScreen

LONGEST = 100_000
"""Characters of one piped line that are kept."""
BOUNCE = 0.3
"""Seconds in which nobody has read a question."""


class Keyboard:
    """Reads lines from standard input. It is `live` if a person is typing them."""

    def __init__(self, screen: TextScreen) -> None:
        self._screen = screen
        self.live = sys.stdin is not None and sys.stdin.isatty()
        self._decoder: codecs.IncrementalDecoder | None = None
        self._unread = ""
        self._ended = sys.stdin is None
        if self.live and isinstance(sys.stdin, io.TextIOWrapper):
            # Backspace can leave half a character behind, which must not end the game.
            sys.stdin.reconfigure(errors="replace")
        if self.live and not screen.plain:
            with suppress(ImportError):
                import readline

                # The up arrow would show the next player a sealed card.
                readline.set_auto_history(False)

    def read(self, prompt: str) -> str:
        """One line. Raises EOFError when there are no more."""
        prompt = self._screen.visible(prompt)
        if self.live:
            return input(prompt).strip()
        self._screen.write(prompt)
        while "\n" not in self._unread and not self._ended:
            self._unread = self._unread[:LONGEST]
            self._fill()
        if not self._unread:
            raise EOFError
        line, _, self._unread = self._unread.partition("\n")
        self._screen.write(self._screen.visible(line.strip()) + "\n")
        return line.strip()

    def bounced(self, asked_at: float) -> bool:
        """Whether a person's Enter came too soon after the question to be meant for it."""
        return self.live and time.monotonic() - asked_at < BOUNCE

    def forget(self) -> None:
        """Drop what a person typed ahead, as it was not meant for the next question."""
        if not self.live:
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def pause(self, seconds: float) -> bool:
        """Wait, and say whether a person pressed Enter. Raises EOFError if a pipe has run dry."""
        if self._ended and not self._unread:
            raise EOFError
        if self._unread or sys.platform == "win32":
            time.sleep(seconds)
        elif select.select([sys.stdin], [], [], seconds)[0]:
            if self.live:
                self.read("")
                return True
            self._fill()
        return False

    def _fill(self) -> None:
        data = os.read(sys.stdin.fileno(), 65536)
        if self._decoder is None:
            self._decoder = codecs.getincrementaldecoder(json.detect_encoding(data))("replace")
        self._ended = not data
        self._unread += self._decoder.decode(data, final=self._ended)
