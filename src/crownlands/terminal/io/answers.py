"""Making sense of what was typed: names, their beginnings, numbers and amounts."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from crownlands.core.prose import listed, plural
from crownlands.core.records.dice import typed_fate
from crownlands.core.shapes import quote, suggest

_MOST_WORDS = 12


class Mistyped(Exception):
    """An answer is refused. The message says why, and the question is asked again."""


def whole(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 19 else None


def _folded(text: str) -> str:
    """Without case, accents or punctuation, which are hard to type."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "").replace("'", ""))
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.sub(r"[-_:,.“”\"()]", " ", bare).split())


def _fitting(typed: str, names: Sequence[Sequence[str]]) -> list[int]:
    """The things that the text may name: by a whole name, or else a start, a word or a plural."""
    wanted = _folded(typed)
    folded = [[_folded(name) for name in each] for each in names]
    # A number is never the beginning of a longer one: "Route 6" is 6 points of Route 66.
    start = f"{wanted} " if wanted.rpartition(" ")[2].isdecimal() else wanted
    for found in (
        [n for n, each in enumerate(names) if typed in each],
        [n for n, each in enumerate(folded) if wanted in each],
        [n for n, each in enumerate(folded) if any(f"{name} ".startswith(start) for name in each)],
        [n for n, each in enumerate(folded) if any(f" {start}" in f"{name} " for name in each)],
        [n for n, each in enumerate(folded) if plural(wanted) in map(plural, each)],
    ):
        if found and (wanted or len(found) == 1):
            return found
    return []


def named(
    words: Sequence[str], names: Sequence[Sequence[str]], shown: Sequence[int] | None = None
) -> tuple[int, list[str]]:
    """Which thing the first words name, and the words that are left. Each has several names.

    Things that are not `shown` can be named, but are never suggested.
    """
    shown = range(len(names)) if shown is None else shown
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        typed = " ".join(words[:count])
        fitting = _fitting(typed, names)
        if len(found := [n for n in fitting if n in shown] or fitting[:1]) == 1:
            return found[0], list(words[count:])
        if found:
            rivals = listed((names[n][0] for n in found[:6]), "or")
            raise Mistyped(f"{quote(typed)} could be {rivals}.")
    known = [names[n][0] for n in shown]
    raise Mistyped(f"There is no {quote(words[0])} here. {suggest(words[0], known)}")


def spells(words: Sequence[str], names: Sequence[Sequence[str]]) -> bool:
    """Whether the words begin with a whole name of several words, such as "2 Rivers"."""
    line = _folded(" ".join(words)) + " "
    whole_names = (_folded(name) for each in names for name in each)
    return any(" " in name and line.startswith(f"{name} ") for name in whole_names)


def begins(words: Sequence[str], names: Sequence[Sequence[str]] | None) -> bool:
    """Whether the words begin with one of the names; with None, with a number."""
    if not words:
        return False
    if names is None:
        return whole(words[0]) is not None or words[0].lower() == "all"
    return whole(words[0]) is None and bool(_fitting(words[0], names))


def amounts(typed: str, names: Mapping[str, str], most: Mapping[str, int]) -> dict[str, int]:
    """Reads "2 might, 1 sea" or "might 2 sea 1". A name without a number takes its `most`."""
    keys, found = list(names), dict[str, int]()
    known = [[names[key], " ".join(_weighty(names[key]))] for key in keys]
    for clause in typed.split(","):
        words = _weighty(clause)
        leading = bool(words) and whole(words[0]) is not None and not spells(words, known)
        while words:
            count = whole(words[0]) if leading else None
            words = words[count is not None :]
            if not words:
                raise Mistyped(f"Give a name with each number, as in 1 {names[keys[0]]}.")
            index, words = named(words, known)
            if not leading and words and (count := whole(words[0])) is not None:
                words = words[1:]
            key = keys[index]
            found[key] = found.get(key, 0) + (most[key] if count is None else count)
            if found[key] > most[key]:
                raise Mistyped(f"The most for {names[key]} is {most[key]}, not {found[key]}.")
    return {key: count for key, count in found.items() if count}


def _weighty(text: str) -> list[str]:
    return [word for word in text.split() if word.lower() not in ("and", "+", "of")]


def faces(typed: str, dice: int, possible: Sequence[int]) -> list[int]:
    """Read the faces of real dice. Fate dice may be + 0 and -, with or without spaces."""
    if is_fate(possible):
        fell = typed_fate(typed)
    else:
        marks = typed.replace("−", "-").replace("–", "-").replace(",", " ").split()
        fell = [(mark, whole(mark)) for mark in marks]
    for mark, face in fell:
        if face is None or face not in possible:
            raise Mistyped(f"The die never shows {quote(mark)}.")
    if len(fell) != dice:
        raise Mistyped(f"That is {len(fell)}, and the roll needs {dice}.")
    return [face for _, face in fell if face is not None]


def is_fate(possible: Sequence[int]) -> bool:
    return len(possible) == 3 and sorted(possible) == [-1, 0, 1]
