"""One episode's chronicle: each month's telling, with the edicts, dice and stories behind it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.events import Event
from crownlands.core.prose import Sentence, quoted
from crownlands.core.records.annotations import EPILOGUE, OPENING, key_of
from crownlands.core.seats import SPECTATOR
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.entries import Entry
from crownlands.games.nanoregent.history.lands import Names
from crownlands.games.nanoregent.history.months import Happening, Month
from crownlands.games.nanoregent.history.telling import Historian, Memory
from crownlands.games.nanoregent.pages.annals import annals_of, memories_of, names_of
from crownlands.games.nanoregent.pages.contest import Contest
from crownlands.games.nanoregent.pages.picture import frames
from crownlands.games.nanoregent.pages.picture.frames import Frame, Picture, Site
from crownlands.games.nanoregent.pages.picture.island import Island, name_of
from crownlands.games.nanoregent.presentation.words import Voice, settles
from crownlands.web.views.table.scene import Scene


class ChronicleLine(NamedTuple):
    """A settled edict, by its number in the chronicle."""

    number: int
    entry: Entry
    contest: Contest
    rule: str

    @property
    def text(self) -> str:
        """Its story, word for word."""
        return self.entry.story or ""

    @property
    def story(self) -> str:
        return quoted(self.text) if self.text else ""

    @property
    def speaks_for_itself(self) -> bool:
        """Whether what the edict changed already says what it was for."""
        facts = self.contest.settled
        if not facts or "target" in facts["entry"]["edict"]:
            return False
        return any(change for _, _, change in facts["changes"])


class Paragraph(NamedTuple):
    """A sentence or a few, and the edicts that it tells of. With no sentence, they tell it."""

    seat: str | None
    sentence: Sentence | None
    lines: Sequence[ChronicleLine] = ()
    text: str = ""
    """The game master's own words, for an event."""
    routine: bool = False
    rule: str = ""
    title: Sentence | None = None
    """An event's title. Its `text` follows, and then the `sentence`."""


class Chapter(NamedTuple):
    """One month as a page shows it."""

    number: int
    heading: str
    headline: Sentence
    paragraphs: list[Paragraph]
    finished: bool

    @property
    def is_blank(self) -> bool:
        """Whether nothing is to be said yet. A month in which all passed still has its headline."""
        return not (self.paragraphs or (self.number and self.finished))


class Epilogue(NamedTuple):
    """What became of one country, with anything that its player or the game master wrote."""

    seat: str
    sentence: Sentence
    text: str


def unshown(scene: Scene, kind: str) -> list[Event]:
    """Events of the visitor's own moves that the page, still showing others', has yet to reach."""
    later = [] if scene.replay else scene.steps[scene.step + 1 :]
    own = (entry for entry in later if entry.by in scene.access.roles)
    return [event for entry in own for event in entry.events if event.kind == kind]


class Chronicle:
    """One episode's history up to the move on show. Months are asked for by index into `months`."""

    historian = Historian()
    credit = (
        "Played in Crownlands’ adaptation of NanoRegent, by T.W.Wombat, under "
        "[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)."
    )

    def __init__(self, scene: Scene, reader: str = SPECTATOR) -> None:
        self.scene, self.reader, self.state = scene, reader, court_of(scene.match.engine)

    def voice_for(self, reader: str) -> Voice:
        return Voice(self.state.names(), reader, self.scene.names)

    @cached_property
    def voice(self) -> Voice:
        return self.voice_for(self.reader)

    @cached_property
    def months(self) -> list[Month]:
        return annals_of(self.scene).months(self.state)

    @cached_property
    def names(self) -> Names:
        return names_of(self.scene)

    @property
    def over(self) -> bool:
        return self.scene.match.over

    @property
    def opening(self) -> str:
        return self.scene.annotations.get(OPENING, "")

    @property
    def last_words(self) -> str:
        """The game master's epilogue, once the episode is over."""
        return self.scene.annotations.get(EPILOGUE, "") if self.over else ""

    def heading(self, month: int) -> str:
        """What a month is called, by its number."""
        if month:
            return f"Month {month}"
        return "The founding" if self.scene.options.episode == 1 else "As the episode opened"

    def chapter(self, index: int) -> Chapter:
        month, memory = self.months[index], self._memories[index]
        voice, episode = self.voice_for(SPECTATOR), self.scene.options.episode
        told = self.historian.tell_month(memory, month, self.names, voice, episode)
        settled = (self.line(each) for each in month.happenings if settles(each.event))
        lines = {line.number: line for line in settled}
        paragraphs = [
            Paragraph(
                p.seat, p.sentence, [lines[n] for n in p.entries], p.text, p.routine, title=p.title
            )
            for p in told.passages
        ]
        return Chapter(
            month.number, self.heading(month.number), told.headline, paragraphs, month.finished
        )

    def line(self, settled: Happening) -> ChronicleLine:
        number = settled.event.facts["index"]
        contest = Contest(list(settled.among))
        return ChronicleLine(number, self.entries[number], contest, settled.event.rule)

    @cached_property
    def entries(self) -> list[Entry]:
        """The settled edicts. The visitor's own stories are there as soon as they are saved."""
        settled = list(self.state.chronicle)
        for event in unshown(self.scene, "narrated"):
            if (index := event.facts["index"]) < len(settled):
                settled[index] = replace(settled[index], story=event.facts["text"])
        return settled

    @cached_property
    def _memories(self) -> list[Memory]:
        return memories_of(self.scene, self.historian)

    def epilogues(self) -> list[Epilogue]:
        if not self.over:
            return []
        memory, last = self._memories[-1], self.months[-1]
        told = self.historian.epilogues(memory, last, self.names, self.voice_for(SPECTATOR))
        written = self.scene.annotations
        return [Epilogue(s, told[s], written.get(key_of(EPILOGUE, s), "")) for s in told]

    def standings(self) -> list[tuple[str, int]]:
        """Each seat that has a country, with its score, from the top down."""
        return sorted(self.months[-1].end.scores.items(), key=lambda each: -each[1])

    def drawing(self, earlier: Sequence["Chronicle"] = ()) -> Island | MapSvg:
        """The ground on which this episode's frames are drawn, and those of the `earlier` ones."""
        return frames.island_for(each.months[-1].end.lands for each in (*earlier, self))

    def frames(self, indices: Sequence[int]) -> list[Frame]:
        """The lands at the end of those months."""
        return [self._frame(self.months[index]) for index in indices]

    def _frame(self, month: Month) -> Frame:
        lands, names = month.end.lands, self.names
        moved = (t for each in month.happenings for t in each.transfers if t.giver)
        return Frame(
            self.heading(month.number),
            frames.holdings_of(lands, self.scene.annotations, self.scene.arms, self.voice.name),
            tuple(Site(names.name(land), name_of(land.plot)) for land in lands.waste()),
            frozenset(name_of(each.place.plot) for each in moved if each.place.kind == "land"),
        )

    def present(self) -> Picture:
        """The lands as they stand."""
        return Picture(self.drawing(), self.frames([len(self.months) - 1]))
