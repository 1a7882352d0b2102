"""Tells a player what was answered for them while they were away."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crownlands.core.events import Event
from crownlands.core.prose import listed, quoted
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.presentation.words import Voice

_HOW = {"orders": "By your orders", "default": "By the default defence"}


class Answer(NamedTuple):
    """One answer that was given for a seat."""

    told: str
    outcome: str = ""
    """How the edict ended, once it has."""
    entry: int | None = None
    """Its place in the chronicle, likewise."""


def answers(steps: Iterable[tuple[list[Event], str]], voice: Voice) -> Iterator[Answer]:
    """The answers in a run of moves, but for reveals. The reader of `voice` is their seat.

    Each move comes as its events, and as what made it for the seat: "orders", "default" or "".
    """
    card: Json = {}
    told = ""
    for events, how in steps:
        for event in events:
            if event.kind == "revealed":
                card = event.facts
            elif how and card and (deed := _deed(event, card, voice)):
                told = f"{_HOW[how]}, you {deed}."
            if told and _settles(event):
                pressed = (
                    event.facts["entry"]["result"] != "withdrawn" or card["by"] != voice.reader
                )
                outcome = f"It {voice.verdict(event.facts)}." if pressed else ""
                yield Answer(told, outcome, event.facts["index"])
                told = ""
    if told:
        yield Answer(told)


def _settles(event: Event) -> bool:
    return event.kind == "settled" and "entry" in event.facts


def _deed(event: Event, card: Json, voice: Voice) -> str | None:
    title = quoted(card["edict"]["title"])
    if event.kind == "pressed":
        return f"pressed on with {title}"
    if _settles(event) and event.facts["entry"]["result"] == "withdrawn":
        return f"withdrew {title}"
    if event.kind == "allowed":
        return f"allowed {voice.whose(card['by'])} {title}"
    if event.kind != "opposed":
        return None
    means = [voice.points(points, voice.reader)] if (points := event.facts["points"]) else []
    if aid := event.facts.get("aid"):
        means.append(f"the aid of {listed(map(voice.who, aid))}")
    return f"opposed {voice.whose(card['by'])} {title} with {', and with '.join(means)}"
