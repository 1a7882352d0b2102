"""The chronicle: each settled edict with its dice and its story, and what else made history."""

from collections.abc import Callable, Iterator
from itertools import dropwhile, groupby
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, quoted
from crownlands.games.nanoregent.engine.state import Entry
from crownlands.games.nanoregent.pages.bout import Bout, settled_by, settles
from crownlands.games.nanoregent.pages.stakes import whole
from crownlands.games.nanoregent.presentation import words
from crownlands.games.nanoregent.presentation.reference import court_of
from crownlands.web.views.scene import Scene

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
    names = {seat: country.name for seat, country in countries.items()}
    return words.Voice(names, reader, scene.names)


def is_historic(event: Event) -> bool:
    return event.kind in _HISTORIC


def unshown(scene: Scene, kind: str) -> list[Event]:
    """What the visitor has done that the page has yet to reach, as it is still showing others."""
    later = [] if scene.replay else scene.steps[scene.step + 1 :]
    own = (entry for entry in later if entry.by in scene.access.roles)
    return [event for entry in own for event in entry.events if event.kind == kind]


def entries(scene: Scene) -> list[Entry]:
    """The settled edicts. The visitor's own stories are there as soon as they are saved."""
    settled = list(court_of(scene.match.engine).chronicle)
    for event in unshown(scene, "narrated"):
        if (index := event.facts["index"]) < len(settled):
            settled[index] = replace(settled[index], story=event.facts["text"])
    return settled


def deeds(
    scene: Scene,
    reader: str,
    historic: Callable[[Event], bool] = is_historic,
    latest: int | None = None,
) -> Iterator[Deed]:
    """Newest first, from the `latest` month back. Founding is month 0."""
    state, settled = court_of(scene.match.engine), entries(scene)
    month = state.month - (state.phase == "over") if latest is None else latest
    for step in range(scene.step, 0, -1):
        events = scene.steps[step].events
        for event in reversed(events):
            if event.kind == "month":
                month = event.facts["month"] - 1
            elif settles(event):
                index = event.facts["index"]
                entry = settled[index]
                month = entry.month
                yield Deed(month, event.seat, event.rule, None, settled_by(events), index, entry)
            elif historic(event) and event.shown_to(scene.viewer):
                when = 0 if event.kind in _FOUNDING else max(1, month)
                if told := scene.words.tell(scene.options.named(event), reader):
                    yield Deed(when, event.seat, event.rule, told)


class Leafing:
    """Which part of the chronicle its panel shows: the latest, or from a chosen month back."""

    def __init__(self, scene: Scene) -> None:
        state = court_of(scene.match.engine)
        self.key = f"back{state.month}"
        """Of the chosen month, in a selection. So the choice lapses when a month begins."""
        self.months = sorted({entry.month for entry in state.chronicle}, reverse=True)
        self.chosen = whole(scene.choice, self.key) or None
        telling = whole(scene.choice, "tell", -1)
        self._telling = state.chronicle[telling] if 0 <= telling < len(state.chronicle) else None
        self.latest = f"{state.month} {len(state.chronicle)}"
        """It changes whenever there is something new to read."""
        self.cut = False
        """Whether the page leaves out an earlier edict."""

    def page(self, told: Iterator[Deed], least: int) -> list[Deed]:
        """About so many deeds, newest first, with every edict of the last month among them.

        If the entry whose story is being told lies further back, its month is shown instead.
        """
        telling, shown = self._telling, list[Deed]()
        newest = self.chosen and max(self.chosen, telling.month if telling else 0)
        for deed in dropwhile(lambda deed: newest and deed.month > newest, told):
            if len(shown) < least or (deed.entry and deed.month == shown[-1].month):
                shown.append(deed)
            elif telling and deed.month == telling.month != shown[-1].month:
                shown = [deed]
            elif deed.month < min(shown[-1].month, (telling or shown[-1]).month):
                break
        self.cut = bool(shown and self.months) and self.months[-1] < shown[-1].month
        return shown


def months(told: list[Deed]) -> list[tuple[str, list[Deed]]]:
    return [
        (f"Month {month}" if month else "The founding", list(group))
        for month, group in groupby(told, lambda deed: deed.month)
    ]
