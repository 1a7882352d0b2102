"""Turning what a file says of who borders whom into a map, with notes on what was mended."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from crownlands.atlas.importing.result import Imported
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import MAX_BORDERS, MAX_PROVINCES, Board
from crownlands.core.prose import counted, listed
from crownlands.core.shapes import check_name, quote
from crownlands.core.text.look_alikes import look_of

Entry = tuple[str, Sequence[str]]
"""A Province and some of its neighbours, as a file spells them."""

_NAMED = 5


def some(things: Iterable[str]) -> str:
    """A list for a message, which stays short however many things there are."""
    every = list(things)
    rest = [f"{len(every) - _NAMED} more"] if len(every) > _NAMED else []
    return listed([*every[:_NAMED], *rest])


def tidy(name: str) -> str:
    """The name with single spaces, and each accent as one character."""
    return " ".join(unicodedata.normalize("NFC", name).split())


@lru_cache(maxsize=4 * MAX_PROVINCES)
def key_of(name: str) -> str:
    """What the spellings of one name have in common."""
    return look_of(name).rstrip(" .,;")


def from_entries(entries: Sequence[Entry], *, mutual: bool, notes: Sequence[str] = ()) -> Imported:
    """The map of these borders. If the file means them to be `mutual`, any that is not is noted."""
    if sum(len(others) for _, others in entries) > 2 * MAX_BORDERS:
        raise InvalidRecord(f"The map has too many borders: the limit is {MAX_BORDERS}.")
    spelling, merged = _spellings(entries)
    stated = {(spelling[name], spelling[other]) for name, others in entries for other in others}
    selfish = sorted(one for one, other in stated if one == other)
    borders = sorted({(min(pair), max(pair)) for pair in stated if pair[0] != pair[1]})
    if not borders:
        raise InvalidRecord("The map has no borders.")
    _check_connected(sorted(set(spelling.values())), borders)
    told = [*notes, *merged]
    if selfish:
        told.append(f"Passed over a Province’s border with itself: {some(map(quote, selfish))}.")
    if mutual:
        told += _one_sided(stated, {spelling[name] for name, _ in entries})
    return Imported(Board(borders), tuple(told))


def _spellings(entries: Sequence[Entry]) -> tuple[dict[str, str], list[str]]:
    """The name that each spelling stands for: the commonest of those that look alike."""
    uses = Counter(name for name, _ in entries)
    uses.update(other for _, others in entries for other in others)
    chosen: dict[str, str] = {}
    for name, _ in uses.most_common():
        check_name(name, "The Province")
        chosen.setdefault(key_of(name), name)
    if len(chosen) > MAX_PROVINCES:
        raise InvalidRecord(f"The map has {len(chosen)} Provinces; the limit is {MAX_PROVINCES}.")
    spelling = {name: chosen[key_of(name)] for name in uses}
    mended = [f"{quote(a)} as {quote(b)}" for a, b in spelling.items() if a != b]
    return spelling, [f"Merged names that look alike, reading {some(mended)}."] if mended else []


def _one_sided(stated: set[tuple[str, str]], entered: set[str]) -> list[str]:
    lone = sorted((one, other) for one, other in stated if (other, one) not in stated)
    notes = []
    if unanswered := [f"{quote(a)} to {quote(b)}" for a, b in lone if b in entered]:
        count = counted(len(unanswered), "border")
        notes.append(f"Joined both ways {count} that only one side lists: {some(unanswered)}.")
    if unentered := sorted({other for _, other in lone} - entered):
        notes.append(
            f"Made a Province of each neighbour that has no entry: {some(map(quote, unentered))}. "
            "Check the spelling."
        )
    return notes


def _check_connected(names: list[str], borders: list[tuple[str, str]]) -> None:
    """Such a file says nothing of where places lie, so any crossing of ours would be a guess."""
    import networkx as nx

    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(names)
    graph.add_edges_from(borders)
    main, *apart = sorted(nx.connected_components(graph), key=len, reverse=True)
    if cut_off := sorted(name for part in apart for name in part):
        raise InvalidRecord(
            f"The map is not connected: {some(map(quote, cut_off))} "
            f"{'is' if len(cut_off) == 1 else 'are'} cut off from {quote(min(main))}. "
            "Add a border, which may cross the sea, or take out what is cut off."
        )
