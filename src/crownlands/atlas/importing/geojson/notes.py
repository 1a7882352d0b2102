"""Wording for the notes that say what an import changed."""

from collections.abc import Iterable

from crownlands.core.maps.geometry import MAX_DRAWN

_MOST_PAIRS = 24


def listed(items: Iterable[str]) -> str:
    """Some names or phrases as part of a sentence: `Ash, Elm and Oak`."""
    words = _at_most(list(items), MAX_DRAWN)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _at_most(words: list[str], most: int) -> list[str]:
    return words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1:,} more"]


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

    def about_pairs(
        self, what: str, names: list[str], pairs: Iterable[tuple[int, int]], most: int = _MOST_PAIRS
    ) -> None:
        if both := [f"{names[a]} \N{EN DASH} {names[b]}" for a, b in sorted(pairs)]:
            self.add(f"{what}: {'; '.join(_at_most(both, most))}.")
