"""Wording for the notes that say what an import changed."""

from collections.abc import Iterable

_MOST_LISTED = 40


def listed(items: Iterable[str]) -> str:
    """Some names or phrases as part of a sentence: `Ash, Elm and Oak`."""
    words = list(items)
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED - 1 :] = [f"{len(words) - _MOST_LISTED + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class Notes:
    """Collects the notes of one import."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def add(self, sentence: str) -> None:
        self.lines.append(sentence)

    def about(self, what: str, items: Iterable[str]) -> None:
        """Say what happened to these, if there are any."""
        if names := listed(dict.fromkeys(items)):
            self.add(f"{what}: {names}.")

    def about_pairs(self, what: str, names: list[str], pairs: Iterable[tuple[int, int]]) -> None:
        self.about(what, (f"{names[a]} \N{EN DASH} {names[b]}" for a, b in sorted(pairs)))
