"""The goals that a designer adds with one press, and then rewords. Each is a victory (C20)."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.ruleset import Rules

MAX_GOALS = 100


class Outset(NamedTuple):
    """What a new goal is made to suit."""

    rules: Rules
    prize: str
    """A Province that the player does not own."""
    round: int


class GoalKind(NamedTuple):
    """One sort of goal: its button, and the tests with which it begins."""

    label: str
    icon: str
    tests: Callable[[Outset], Json]


KINDS = {
    "hold_the_land": GoalKind("Hold Provinces", "flag", lambda at: {"holds": [at.prize]}),
    "rule_the_realm": GoalKind("A share of the land", "map", lambda at: {"share": 60}),
    "great_works": GoalKind(
        "Buildings", "castle", lambda at: {"buildings": {at.rules.setup.building: 3}}
    ),
    "fill_the_stores": GoalKind(
        "A stock",
        "coins",
        lambda at: {"stock": {max(at.rules.start, key=at.rules.start.__getitem__): 100}},
    ),
    "hold_out": GoalKind("Survive to a round", "hourglass", lambda at: {"round": at.round + 9}),
}


def add(victories: Json, kind: str, outset: Outset, places: Sequence[int]) -> None:
    """Add a goal for the seats in these places in turn order, or with none for every seat."""
    if len(victories) >= MAX_GOALS:
        raise InvalidRecord(f"The Workshop has room for {MAX_GOALS} of these.")
    names = (f"{kind}_{number}" if number > 1 else kind for number in count(1))
    name = next(name for name in names if name not in victories)
    victories[name] = KINDS[kind].tests(outset) | ({"seats": list(places)} if places else {})


def set_held(victory: Json, province: str, held: bool) -> None:
    others = [name for name in victory.pop("holds", ()) if name != province]
    if names := [*others, province] if held else others:
        victory["holds"] = names


def drop_place(victories: Json, place: int) -> None:
    """Close up the turn order once a seat is gone. A goal that was for it alone goes too."""
    for name, victory in list(victories.items()):
        if victory and (places := victory.get("seats")):
            kept = [n for n in places if isinstance(n, int) and n != place]
            victory["seats"] = [n - (n > place) for n in kept]
            if not kept:
                del victories[name]
