"""The chronicle: each settled edict with its dice and its story, and what else made history."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, quoted
from crownlands.games.nanoregent import words
from crownlands.games.nanoregent.engine.state import Entry
from crownlands.games.nanoregent.pages.bout import Bout, settled_by, settles
from crownlands.games.nanoregent.pages.reference import court_of
from crownlands.web.scene import Scene

_HISTORIC = ("founded", "claimed", "adjusted", "cities_lost", "struck", "ended")
_FOUNDING = ("founded", "late_bonus")


class Deed(NamedTuple):
    """A settled edict, or with no `bout`, some other event in a sentence."""

    month: int
    seat: str | None
    rule: str
    sentence: Sentence | None = None
    bout: Bout | None = None
    number: int = 0
    entry: Entry | None = None

    @property
    def story(self) -> str:
        return quoted(self.entry.story) if self.entry and self.entry.story else ""

    @property
    def speaks_for_itself(self) -> bool:
        """Whether what the edict changed already says what it was for."""
        facts = self.bout and self.bout.settled
        if not facts or "target" in facts["entry"]["edict"]:
            return False
        return any(change for _, _, change in facts["changes"])


def voice(scene: Scene, reader: str) -> words.Voice:
    countries = court_of(scene.match.engine).countries
    return words.Voice({seat: country.name for seat, country in countries.items()}, reader)


def is_historic(event: Event) -> bool:
    return event.kind in _HISTORIC


def deeds(
    scene: Scene,
    reader: str,
    historic: Callable[[Event], bool] = is_historic,
    latest: int | None = None,
) -> Iterator[Deed]:
    """Newest first, from the `latest` month back. Founding is month 0."""
    state = court_of(scene.match.engine)
    month = state.month - (state.phase == "over") if latest is None else latest
    for step in range(scene.step, 0, -1):
        events = scene.steps[step].events
        for event in reversed(events):
            if event.kind == "month":
                month = event.facts["month"] - 1
            elif settles(event):
                index = event.facts["index"]
                entry = state.chronicle[index]
                month = entry.month
                yield Deed(month, event.seat, event.rule, None, settled_by(events), index, entry)
            elif historic(event) and event.shown_to(scene.viewer):
                when = 0 if event.kind in _FOUNDING else max(1, month)
                if told := scene.words.tell(event, reader):
                    yield Deed(when, event.seat, event.rule, told)


def months(told: list[Deed]) -> list[tuple[str, list[Deed]]]:
    return [
        (f"Month {month}" if month else "The founding", list(group))
        for month, group in groupby(told, lambda deed: deed.month)
    ]
