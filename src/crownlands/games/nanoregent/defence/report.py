"""Tells a player what was answered for them while they were away."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from crownlands.core.events import Event
from crownlands.core.prose import listed, quoted
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.presentation.words import Voice, settles

_HOW = {"orders": "By your orders", "default": "By the default defence"}


class Step(Protocol):
    """What is read of an entry in a table's log."""

    @property
    def seq(self) -> int: ...
    @property
    def events(self) -> list[Event]: ...
    @property
    def answered(self) -> str: ...


class Answer(NamedTuple):
    """One answer that was given for a seat."""

    told: str
    outcome: str = ""
    """How the edict ended, once it has."""
    entry: int | None = None
    """Its place in the chronicle, likewise."""


def last_month(steps: Sequence[Step], made: Iterable[Step], voice: Voice) -> list[Answer]:
    """The answers since the seals were last broken, of those `made` for the reader of `voice`."""
    start = len(steps) - 1
    while start > 0 and not any(event.kind == "all_sealed" for event in steps[start].events):
        start -= 1
    how = {step.seq: step.answered for step in made}
    return list(_answers(((step.events, how.get(step.seq, "")) for step in steps[start:]), voice))


def _answers(steps: Iterable[tuple[list[Event], str]], voice: Voice) -> Iterator[Answer]:
    card: Json = {}
    told = ""
    for events, how in steps:
        for event in events:
            if event.kind == "revealed":
                card = event.facts
            elif how and card and (deed := _deed(event, card, voice)):
                told = f"{_HOW[how]}, you {deed}."
            if told and settles(event):
                # A move that was made for the seat settles an edict only by withdrawing it.
                outcome = "" if how else f"It {voice.verdict(event.facts)}."
                yield Answer(told, outcome, event.facts["index"])
                told = ""
    if told:
        yield Answer(told)


def _deed(event: Event, card: Json, voice: Voice) -> str | None:
    title = quoted(card["edict"]["title"])
    if event.kind == "pressed":
        return f"pressed on with {title}"
    if settles(event) and event.facts["entry"]["result"] == "withdrawn":
        return f"withdrew {title}"
    if event.kind == "allowed":
        return f"allowed {voice.whose(card['by'])} {title}"
    if event.kind != "opposed":
        return None
    means = [voice.points(points, voice.reader)] if (points := event.facts["points"]) else []
    if aid := event.facts.get("aid"):
        means.append(f"the aid of {listed(map(voice.who, aid))}")
    return f"opposed {voice.whose(card['by'])} {title} with {', and with '.join(means)}"
