"""A record's `scenario` key: what a prepared game is called, and what its players are told."""

from typing import Annotated

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import plain_copy, quote

MAX_TITLE = 80
MAX_BRIEFING = 10_000
MAX_ANNOTATIONS = 2_000
MAX_KEY = 200
MAX_TEXT = 200_000
"""Characters in all of a scenario's annotations together."""


class Scenario(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Public text that comes with a game's start. It changes no rule."""

    title: str
    briefing: str = ""
    annotations: Annotated[dict[str, str], msgspec.Meta(max_length=MAX_ANNOTATIONS)] = {}
    """Those with which a table begins, such as its rulers' names."""


def check_scenario(scenario: Scenario) -> None:
    """Raise InvalidRecord unless its text is within the limits."""
    plain_copy(msgspec.to_builtins(scenario), "scenario")
    if not scenario.title.strip():
        raise InvalidRecord("scenario.title: a scenario needs a title that is not blank.")
    if scenario.title.splitlines() != [scenario.title]:
        raise InvalidRecord("scenario.title: it must be on one line.")
    _check_length(len(scenario.title), MAX_TITLE, "scenario.title")
    _check_length(len(scenario.briefing), MAX_BRIEFING, "scenario.briefing")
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
