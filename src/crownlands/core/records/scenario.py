"""A record's `scenario` key: what a prepared game is called, and what its players are told."""

from collections.abc import Collection
from typing import Annotated

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.records.steps import Steps, check_steps
from crownlands.core.shapes import plain_copy, quote, suggest

MAX_TITLE = 80
MAX_BRIEFING = 10_000
MAX_ENDING = 2_000
MAX_SEED = 80
MAX_ANNOTATIONS = 2_000
MAX_KEY = 200
MAX_TEXT = 200_000
"""Characters in all of a scenario's annotations together."""


class Scenario(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What comes with a game's start: its story, its bots and its dice. It changes no rule."""

    title: str
    briefing: str = ""
    annotations: Annotated[dict[str, str], msgspec.Meta(max_length=MAX_ANNOTATIONS)] = {}
    """Those with which a table begins, such as its rulers' names."""
    bots: dict[str, str] = {}
    """The bot of each seat that the computer plays, unless the players choose otherwise."""
    briefings: dict[str, str] = {}
    """What a seat alone is told. A table shows it to no other, but anyone can read the file."""
    won: str = ""
    """What the ending tells a player who has won."""
    lost: str = ""
    seed: str = ""
    """If it is given, the dice and the bots' choices come from it, the same in every game."""
    par: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 0
    """The round by which a very good win comes, or 0."""
    steps: Steps = []
    """A lesson's, for the first seat that has no bot."""

    def people(self, seats: Collection[str]) -> list[str]:
        """The seats that it leaves to people."""
        return [seat for seat in seats if seat not in self.bots]


def check_scenario(scenario: Scenario, seats: Collection[str]) -> None:
    """Raise InvalidRecord unless its text is within the limits, and it names only these seats."""
    plain_copy(msgspec.to_builtins(scenario), "scenario")
    if not scenario.title.strip():
        raise InvalidRecord("scenario.title: a scenario needs a title that is not blank.")
    if scenario.title.splitlines() != [scenario.title]:
        raise InvalidRecord("scenario.title: it must be on one line.")
    _check_length(len(scenario.title), MAX_TITLE, "scenario.title")
    _check_length(len(scenario.briefing), MAX_BRIEFING, "scenario.briefing")
    _check_length(len(scenario.won), MAX_ENDING, "scenario.won")
    _check_length(len(scenario.lost), MAX_ENDING, "scenario.lost")
    _check_length(len(scenario.seed), MAX_SEED, "scenario.seed")
    check_steps(scenario.steps)
    for key, by_seat in (("bots", scenario.bots), ("briefings", scenario.briefings)):
        for seat, text in by_seat.items():
            if seat not in seats:
                raise InvalidRecord(
                    f"scenario.{key}: there is no seat {quote(seat)}. {suggest(seat, seats)}"
                )
            _check_length(len(text), MAX_BRIEFING, f"scenario.{key}: that of {quote(seat)}")
    for key in scenario.annotations:
        _check_length(len(key), MAX_KEY, f"scenario.annotations: the key {quote(key)}")
    _check_length(sum(map(len, scenario.annotations.values())), MAX_TEXT, "scenario.annotations")


def _check_length(length: int, most: int, what: str) -> None:
    if length > most:
        raise InvalidRecord(f"{what} has {length:,} characters; the limit is {most:,}.")


def write_scenario(scenario: Scenario) -> dict[str, object]:
    """As a record holds it: always a title and a briefing, and the rest if it is there."""
    written: dict[str, object] = msgspec.to_builtins(scenario)
    return {key: value for key, value in written.items() if value or key == "briefing"}
