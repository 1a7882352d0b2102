"""Printing a command's lines and errors."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from crownlands.core.text.escaping import escaped

INTERRUPTED = 130
"""The exit code after Ctrl-C."""


def say(*lines: str, error: bool = False) -> None:
    """Print some lines in one write. Control characters in them are shown, never obeyed."""
    stream = sys.stderr if error else sys.stdout
    encoding = stream.encoding or "utf-8"
    print("\n".join([escaped(line, encoding) for line in lines]), file=stream, flush=True)


@contextmanager
def refusing(*kinds: type[Exception]) -> Iterator[None]:
    """Turn these errors into one line on standard error, and exit code 2."""
    try:
        yield
    except kinds as error:
        say(str(error), error=True)
        raise typer.Exit(2) from None
