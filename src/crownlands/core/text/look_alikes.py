"""Finding names that a reader could not tell apart."""

import unicodedata
from collections.abc import Iterable, Iterator

from crownlands.core.shapes import quote


def look_of(name: str) -> str:
    """The name without its letter case, width, extra spaces and invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def look_alikes(names: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The index of each name that looks like an earlier one, after that of the earliest."""
    earliest: dict[str, int] = {}
    for index, name in enumerate(names):
        if (first := earliest.setdefault(look_of(name), index)) != index:
            yield first, index


def both(one: str, other: str) -> str:
    """Two look-alike names for a message. Escapes show a difference that print would hide."""
    if unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other):
        return f"{one!a} and {other!a}"
    return f"{quote(one)} and {quote(other)}"
