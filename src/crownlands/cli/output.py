"""Writing to a terminal."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

import typer

_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u2028\u2029"


def say(text: str, *, error: bool = False) -> None:
    """Print one line. Control characters in it are shown, never obeyed."""
    stream = sys.stderr if error else sys.stdout
    shown = "".join(
        ascii(c)[1:-1] if unicodedata.category(c) == "Cc" or c in _REORDERING else c for c in text
    )
    encoding = stream.encoding or "utf-8"
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


@contextmanager
def refusing(*kinds: type[Exception]) -> Iterator[None]:
    """Turn these errors into one line on standard error, and exit code 2."""
    try:
        yield
    except kinds as error:
        say(str(error), error=True)
        raise typer.Exit(2) from None
