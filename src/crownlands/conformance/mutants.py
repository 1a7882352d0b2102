"""Moves that differ a little from legal ones, and the search for a move through `ask`."""

from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from itertools import islice
from random import Random
from typing import Any

from crownlands.core.match import Match, refusal
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json

Path = tuple[str | int, ...]

SEARCHED_DRAFTS = 100


def leaves(value: object, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def changed(move: Json, path: Path, value: object) -> Json:
    mutant = deepcopy(move)
    nest: Any = mutant
    for key in path[:-1]:
        nest = nest[key]
    nest[path[-1]] = value
    return mutant


def malformed(move: Json) -> Iterator[Any]:
    """What every game must refuse, however legal the move that it is made from."""
    yield from (None, move["do"], [move], {}, {"by": move["by"]}, {**move, "no such field": 1})
    yield {field: value for field, value in move.items() if field != "by"}
    yield from ({**move, "by": by} for by in (SPECTATOR, "no such seat"))
    yield {**move, "do": "no such move"}
    for path, value in leaves(move):
        wrong: list[object] = [None, 0.5, [[]], True if type(value) is int else 1]
        yield from (changed(move, path, each) for each in wrong)


def neighbours(
    move: Json, others: Sequence[Json], free_text: Collection[str], rng: Random
) -> Iterator[Json]:
    """Well-formed moves, legal or not, with one value nudged or taken from another move."""
    names = [value for other in others for _, value in leaves(other) if isinstance(value, str)]
    for path, value in leaves(move):
        if isinstance(value, bool):
            yield changed(move, path, not value)
        elif isinstance(value, int):
            yield from (changed(move, path, number) for number in (value - 1, value + 1, 2**70))
        elif path[-1] not in free_text:
            alike = [
                found for other in others for place, found in leaves(other) if place == path
            ] or names
            yield from (changed(move, path, rng.choice(pool)) for pool in (alike, alike, names))


def is_legal(match: Match, move: Any) -> bool:
    return refusal(match, move) is None


def outcome(match: Match, move: Json) -> Json:
    ahead = match.copy()
    ahead.play(move)
    return ahead.state()


def may_be_offered(match: Match, move: Json, free_text: Collection[str]) -> bool:
    """False if no walk through `ask` does what the legal move does; True if one does or might.

    Outcomes are compared, as a move may leave out a default that `ask` spells out.
    """
    seen, wanted = match.seen_by(move["by"]), outcome(match, move)
    given = {".".join(map(str, path)): value for path, value in leaves(move)}
    if any(path[-1] in free_text for path, _ in leaves(move)):
        return move["do"] in seen.ask().options
    drafts: list[Json] = [{}]
    for _ in range(SEARCHED_DRAFTS):
        if not drafts:
            return False
        draft = drafts.pop()
        ask = seen.ask(draft)
        if ask.field is None:
            assert ask.move is not None
            if ask.move == move or outcome(match, ask.move) == wanted:
                return True
        elif ask.field not in given:
            options = [*islice(ask.options, SEARCHED_DRAFTS)]
            drafts += ({**draft, ask.field: option} for option in reversed(options))
        elif given[ask.field] in ask.options:
            drafts.append({**draft, ask.field: given[ask.field]})
    return True


def scribble(value: object) -> None:
    """Empty every list and table in a value, to expose whatever shares them."""
    if isinstance(value, dict | list):
        for inner in list(value.values() if isinstance(value, dict) else value):
            scribble(inner)
        value.clear()
