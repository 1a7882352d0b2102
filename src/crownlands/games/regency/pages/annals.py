"""One chronicle of court and war: beside the map, as a page to print, and as Markdown."""

from collections.abc import Iterator
from functools import cached_property

from fastapi import Response

from crownlands.core.events import Event
from crownlands.core.prose import listed
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.pages import bout, chronicle, exports
from crownlands.games.nanoregent.pages.chronicle import Deed
from crownlands.games.regency.engine.positions import is_of_court
from crownlands.games.regency.presentation import words
from crownlands.games.regency.presentation.reference import state_of
from crownlands.web.views.rendering import page
from crownlands.web.views.scene import Scene

CREDIT = (
    "Played in Regency, Crownlands’ own joining of Colonise, by Chris Richardson, and NanoRegent, "
    "by T.W.Wombat, under [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)."
)
_MOMENTOUS = (
    *("founded", "settled", "battle_", "besieged", "siege_failed", "cut_down", "abandoned"),
    *("captured", "resigned", "defeated", "won"),
)
"""The kinds of event in the field that belong in a history, by how they begin."""


class Voice(words.Voice):
    """Also says what each decree did on the map."""

    def __init__(self, scene: Scene, reader: str) -> None:
        super().__init__({}, reader, scene.names)
        self._scene = scene

    def effects(self, settled: Json) -> str:
        events = map(self._scene.options.named, self.aftermaths.get(settled["index"], ()))
        told = filter(None, (words.tell(event, self.reader) for event in events))
        return " ".join(map(exports.spoken, told)) or super().effects(settled)

    @cached_property
    def aftermaths(self) -> dict[int, list[Event]]:
        """The map's events that each edict caused, by its number in the chronicle."""
        found = {}
        for entry in self._scene.steps[1 : self._scene.step + 1]:
            if settled := next(filter(bout.settles, entry.events), None):
                found[settled.facts["index"]] = _decreed(entry.events)
        return found


def _decreed(events: list[Event]) -> list[Event]:
    """A month's last edict also begins the round, whose events are none of its doing."""
    found = []
    for event in events:
        if event.kind == "round":
            break
        if not is_of_court(event):
            found.append(event)
    return found


def deeds(scene: Scene, voice: Voice, *, whole: bool) -> Iterator[Deed]:
    """Newest first. Unless it is `whole`, the field's housekeeping is left out."""
    decreed = {id(event) for events in voice.aftermaths.values() for event in events}

    def historic(event: Event) -> bool:
        if is_of_court(event):
            return chronicle.is_historic(event) or (whole and event.rule == "R4.1")
        return id(event) not in decreed and (whole or event.kind.startswith(_MOMENTOUS))

    state = state_of(scene.match.engine)
    founding = state.field.phase == "found"
    return chronicle.deeds(scene, voice.reader, historic, 0 if founding else state.month)


def _history(scene: Scene) -> tuple[str, Voice, list[tuple[str, list[Deed]]]]:
    voice = Voice(scene, SPECTATOR)
    told = list(deeds(scene, voice, whole=False))[::-1]
    heading = f"The Chronicle of {listed(map(voice.who, scene.setup.seats))}"
    return heading, voice, chronicle.months(told)


def printable(scene: Scene) -> Response:
    heading, voice, months = _history(scene)
    return page("regency/history.html", scene=scene, heading=heading, voice=voice, months=months)


def markdown(scene: Scene) -> Response:
    heading, voice, months = _history(scene)
    return exports.download(heading, exports.in_markdown(months, voice, "##"), CREDIT)
