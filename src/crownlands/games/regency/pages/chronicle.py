"""One chronicle of court and war: beside the map, as a page to print, and as Markdown."""

from functools import cached_property
from itertools import takewhile

from fastapi import Response

from crownlands.core.events import Event
from crownlands.core.prose import listed
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.pages import chronicle as court
from crownlands.games.nanoregent.pages import contest, exports
from crownlands.games.regency.engine.month import is_of_court
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation import words
from crownlands.web.views.rendering import page
from crownlands.web.views.table.scene import Scene

CREDIT = (
    "Played in Regency, Crownlands’ own joining of Colonise, by Chris Richardson, and NanoRegent, "
    "by T.W.Wombat, under [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)."
)
_MOMENTOUS = (
    *("founded", "settled", "battle_", "besieged", "siege_failed", "cut_down", "abandoned"),
    *("captured", "deserted", "claimed", "claim_lost", "resigned", "defeated", "won"),
)
"""The kinds of event in the field that belong in a history, by how they begin."""


class ChronicleVoice(words.Voice):
    """A voice that also says what each decree did on the map."""

    def __init__(self, scene: Scene, reader: str) -> None:
        super().__init__({}, reader, scene.names)
        self._scene = scene

    def effects(self, settled: Json) -> str:
        events = map(self._scene.options.named, self.aftermaths.get(settled["index"], ()))
        told = filter(None, (words.tell(event, self.reader) for event in events))
        return " ".join(map(exports.plain_text, told)) or super().effects(settled)

    @cached_property
    def aftermaths(self) -> dict[int, list[Event]]:
        """The map's events that each edict caused, by its number in the chronicle."""
        found = {}
        for entry in self._scene.steps[1 : self._scene.step + 1]:
            if settled := next(filter(contest.settles, entry.events), None):
                found[settled.facts["index"]] = _decreed(entry.events)
        return found


def _decreed(events: list[Event]) -> list[Event]:
    """The map's events among an edict's, short of the round that a month's last edict begins."""
    own = takewhile(lambda event: event.kind != "round", events)
    return [event for event in own if not is_of_court(event)]


class Chronicle(court.Chronicle):
    """The court's chronicle with all that happens in the field, for the panel beside the map."""

    founding_kinds = ("founded", "late_bonus")
    state: State

    @cached_property
    def voice(self) -> ChronicleVoice:
        return ChronicleVoice(self.scene, self.reader)

    @cached_property
    def _told_with_decree(self) -> set[int]:
        return {id(event) for events in self.voice.aftermaths.values() for event in events}

    def last_month(self) -> int:
        return 0 if self.state.field.phase == "found" else self.state.month

    def includes(self, event: Event) -> bool:
        if is_of_court(event):
            return super().includes(event) or event.rule == "R4.1"
        return id(event) not in self._told_with_decree


class AbridgedChronicle(Chronicle):
    """The chronicle to print or export, which leaves out the field's routine."""

    def includes(self, event: Event) -> bool:
        notable = event.rule != "R4.1" if is_of_court(event) else event.kind.startswith(_MOMENTOUS)
        return notable and super().includes(event)

    @property
    def heading(self) -> str:
        return f"The Chronicle of {listed(map(self.voice.who, self.scene.setup.seats))}"


def printable(scene: Scene) -> Response:
    whole = AbridgedChronicle(scene, SPECTATOR)
    return page("regency/history.html", scene=scene, heading=whole.heading, chronicle=whole)


def markdown(scene: Scene) -> Response:
    whole = AbridgedChronicle(scene, SPECTATOR)
    return exports.download(whole.heading, exports.in_markdown(whole, "##"), CREDIT)
