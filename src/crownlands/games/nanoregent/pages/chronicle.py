"""The chronicle: each settled edict with its dice and its story, and what else made history."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, quoted
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.ending import score
from crownlands.games.nanoregent.engine.entries import Entry
from crownlands.games.nanoregent.history.lands import Names
from crownlands.games.nanoregent.pages.annals import names_of
from crownlands.games.nanoregent.pages.contest import Contest, settles
from crownlands.games.nanoregent.presentation.words import Voice
from crownlands.web.views.table.scene import Scene

_HISTORIC = ("founded", "claimed", "adjusted", "cities_lost", "struck", "ended")


class ChronicleLine(NamedTuple):
    """A settled edict, or with no `contest`, some other event in a sentence."""

    month: int
    seat: str | None
    rule: str
    sentence: Sentence | None = None
    contest: Contest | None = None
    number: int = 0
    entry: Entry | None = None

    @property
    def story(self) -> str:
        return quoted(self.entry.story) if self.entry and self.entry.story else ""

    @property
    def speaks_for_itself(self) -> bool:
        """Whether what the edict changed already says what it was for."""
        facts = self.contest and self.contest.settled
        if not facts or "target" in facts["entry"]["edict"]:
            return False
        return any(change for _, _, change in facts["changes"])


Months = list[tuple[str, list[ChronicleLine]]]
"""Lines under the heading of their month."""


def by_month(lines: Iterable[ChronicleLine]) -> Months:
    return [
        (f"Month {month}" if month else "The founding", list(group))
        for month, group in groupby(lines, lambda line: line.month)
    ]


def unshown(scene: Scene, kind: str) -> list[Event]:
    """Events of the visitor's own moves that the page, still showing others', has yet to reach."""
    later = [] if scene.replay else scene.steps[scene.step + 1 :]
    own = (entry for entry in later if entry.by in scene.access.roles)
    return [event for entry in own for event in entry.events if event.kind == kind]


class Chronicle:
    """One episode's history up to the move on show, as it is told to one reader."""

    founding_kinds: tuple[str, ...] = ("founded",)
    """The kinds of event that belong before the first month."""

    def __init__(self, scene: Scene, reader: str) -> None:
        self.scene, self.reader, self.state = scene, reader, court_of(scene.match.engine)

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.state.names(), self.reader, self.scene.names)

    @cached_property
    def entries(self) -> list[Entry]:
        """The settled edicts. The visitor's own stories are there as soon as they are saved."""
        settled = list(self.state.chronicle)
        for event in unshown(self.scene, "narrated"):
            if (index := event.facts["index"]) < len(settled):
                settled[index] = replace(settled[index], story=event.facts["text"])
        return settled

    @cached_property
    def names(self) -> Names:
        return names_of(self.scene)

    def last_month(self) -> int:
        return self.state.month - (self.state.phase == "over")

    def includes(self, event: Event) -> bool:
        """Whether an event that settles no edict has a line."""
        return event.kind in _HISTORIC

    def lines(self) -> Iterator[ChronicleLine]:
        """The history, newest first. Founding is month 0."""
        scene, month = self.scene, self.last_month()
        for step in range(scene.step, 0, -1):
            events = scene.steps[step].events
            for event in reversed(events):
                seat, rule = event.seat, event.rule
                if event.kind == "month":
                    month = event.facts["month"] - 1
                elif settles(event):
                    entry = self.entries[index := event.facts["index"]]
                    month = entry.month
                    yield ChronicleLine(month, seat, rule, None, Contest(events), index, entry)
                elif self.includes(event) and event.shown_to(scene.viewer):
                    when = 0 if event.kind in self.founding_kinds else max(1, month)
                    if told := scene.words.tell(scene.options.named(event), self.reader):
                        yield ChronicleLine(when, seat, rule, told)

    def months(self) -> Months:
        """The whole history, oldest first."""
        return by_month(list(self.lines())[::-1])

    def standings(self) -> list[tuple[str, int]]:
        """Each seat that has a country, with its score, from the top down."""
        scores = {
            seat: score(self.state.rules, each) for seat, each in self.state.countries.items()
        }
        return sorted(scores.items(), key=lambda each: -each[1])
