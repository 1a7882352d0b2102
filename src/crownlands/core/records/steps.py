"""A lesson's steps: what a scenario tells its player to do, one move at a time."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import check_depth, quote

MAX_STEPS = 50
MAX_SAY = 240
"""Characters, which is what a phone has room for above the map."""
MAX_MOVE = 100
"""Values in a step's move, which every page compares with each move that has been made."""

_OWN_WORDS = ("title", "text")
"""A move's fields that players fill in as they like."""


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One thing to do in a lesson."""

    say: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_SAY)]
    """What the player is told."""
    move: dict[str, Any]
    """A move that does it, without `by`. A page points at the controls that make it."""


Steps = Annotated[list[Step], msgspec.Meta(max_length=MAX_STEPS)]


def check_steps(steps: Sequence[Step]) -> None:
    """Raise InvalidRecord unless each has a move's shape. Only play shows whether it is legal."""
    for number, step in enumerate(steps, 1):
        check_depth(step.move, f"scenario.steps: step {number}", MAX_MOVE)
        for key in step.move:
            if key != key.lower():
                raise InvalidRecord(
                    f"scenario.steps: write {quote(key)} in step {number} in small letters."
                )
        if not isinstance(step.move.get("do"), str) or "by" in step.move:
            raise InvalidRecord(f"scenario.steps: step {number} needs a move with 'do', not 'by'.")


def steps_left(
    steps: Sequence[Step], moves: Iterable[dict[str, Any]], closing: Collection[str]
) -> list[int]:
    """The indexes of the steps that the player's moves have yet to do.

    A turn's steps may be done in any order. The step that ends it, whose `do` is among `closing`,
    counts only after the rest, so a player who ends a turn too soon is asked for them again.
    """
    left = list(range(len(steps)))
    for move in moves:
        for index in left:
            closes = steps[index].move["do"] in closing
            if _does(move, steps[index].move) and (index == left[0] or not closes):
                left.remove(index)
                break
            if closes:
                break
    return left


def _does(move: dict[str, Any], wanted: dict[str, Any]) -> bool:
    """Whether it agrees, with no less in any table of amounts that both give, such as `units`."""
    if move["do"] != wanted["do"] or not agrees(move, wanted):
        return False
    tables = [(move[key], least) for key, least in wanted.items() if key in move]
    return all(
        isinstance(amount, int) and given.get(name, 0) >= amount
        for given, least in tables
        if isinstance(given, dict) and isinstance(least, dict)
        for name, amount in least.items()
    )


def agrees(given: object, wanted: object) -> bool:
    """Whether a move names what a step's does. Amounts, titles and texts may differ."""
    match wanted:
        case dict():
            named = (key for key, value in wanted.items() if isinstance(value, str | list))
            return isinstance(given, dict) and all(
                agrees(given.get(key), wanted[key]) for key in named if key not in _OWN_WORDS
            )
        case list():
            items = given if isinstance(given, list) else []
            tables = (each for each in wanted if isinstance(each, dict))
            return all(any(agrees(item, each) for item in items) for each in tables)
    return given == wanted
