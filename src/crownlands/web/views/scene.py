"""One moment of a table, as one visitor may see it. Pages are built from this alone."""

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple

import msgspec
from starlette.datastructures import QueryParams

from crownlands import catalog
from crownlands.core.events import Event
from crownlands.core.game import Engine
from crownlands.core.match import Match, Seen
from crownlands.core.prose import Sentence
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.tables.access.grants import Access
from crownlands.tables.flow import rewinding
from crownlands.tables.flow.sealed_cards import Fate, fate, taken_back
from crownlands.tables.flow.steward import routine_move
from crownlands.tables.history import LogEntry, TakenBack
from crownlands.tables.options import arms_of
from crownlands.tables.reader import Reader
from crownlands.tables.table import Table
from crownlands.web.views.heraldry import ARMS, Arms

CHART_POINTS = 120


class FaceCounts(NamedTuple):
    """How often each face fell, against what fair dice would show."""

    fell: dict[int, int]
    expected: float
    unverified: int


class LogLine(NamedTuple):
    """One entry of the log, or a heading if it has no sentence."""

    seat: str | None
    sentence: Sentence | None
    rule: str
    heading: str | None = None


Hold = Callable[[list[Event], bool], int]
"""Milliseconds for which a move is shown, given its events and whether the visitor made it.
With 0, the page passes over it."""


Fields = Annotated[dict[str, str], msgspec.Meta(max_length=1000)]


class PageQuery(msgspec.Struct, frozen=True):
    """What a page asks to be shown. With no step, it is the present."""

    choice: Annotated[str, msgspec.Meta(max_length=100_000)] = ""
    """What the visitor has selected, as a query string. The game gives it meaning."""
    step: Annotated[int, msgspec.Meta(ge=0)] | None = None
    after: Annotated[int, msgspec.Meta(ge=0)] | None = None
    """Show the next step that is worth showing after this one."""
    replay: bool = False
    drafts: Annotated[dict[str, Fields], msgspec.Meta(max_length=100)] = {}
    """What has been entered in each form."""


class Scene:
    def __init__(
        self, service: Reader, table: Table, access: Access, wish: PageQuery, hold: Hold
    ) -> None:
        self._service, self._table, self._hold = service, table, hold
        self._now = table.now
        self.id = table.id
        self.setup = table.drawn()
        self.options = self._now.history.options
        self.dice_hash = table.dice_hash
        self.access = access
        # Hints suggest moves too, so they go with the advisor.
        self.choice = QueryParams(wish.choice + ("" if self.options.advisor else "&hints=0"))
        self.drafts = wish.drafts
        self.replay = wish.replay
        self.words = catalog.words(self.setup.game)
        self.version = self._now.history.version(access.viewer)
        self._steps = self._now.history.steps()
        self.last = len(self._steps) - 1
        step = wish.step
        if wish.after is not None:
            step = wish.after + 1
            while step < self.last and not self._held(self._steps[step]):
                step += 1
        self.step = self.last if step is None else min(step, self.last)

    @cached_property
    def viewer(self) -> str:
        """A role at a shared screen lifts the curtain for one question; then it falls again."""
        role = self.choice.get("seat", "")
        lifted = role in self.access.roles and self.choice.get("asked") == self.asked(role)
        return role if lifted else self.access.viewer

    def asked(self, role: str) -> str:
        """What a lifted curtain is good for. An official's falls when anyone is asked anew."""
        engine, rewinds = self._now.match.engine, self._now.history.rewinds
        roles = (*self.setup.seats, DICE) if role in engine.officials else (role,)
        questions = dict.fromkeys(filter(None, map(engine.question, roles)))
        return " ".join(questions) + (f".{rewinds}" if rewinds else "")

    @cached_property
    def names(self) -> dict[str, str]:
        return self.options.players

    def name(self, seat: str) -> str:
        """What a seat is called: its guest's own name, if they came after play had begun."""
        return self.options.name_of(seat)

    @property
    def hold(self) -> int:
        return self._held(self.entry)

    def _held(self, entry: LogEntry) -> int:
        return self._hold(entry.events, entry.by in self.access.roles and not self.replay)

    def episodes(self) -> list["Scene"]:
        """The tables of this campaign that the visitor may read, as a spectator sees them.

        Earlier episodes are this one's history. A later one takes a way into its own table.
        """
        if self.access.replay:
            return [self]
        scenes = (
            self
            if table.id == self.id
            else Scene(self._service, table, Access(), PageQuery(), self._hold)
            for table in self._service.episodes(self._table)
        )
        return [
            each
            for each in scenes
            if each.options.episode <= self.options.episode
            or self.access.host
            or self.may_open(each)
        ]

    def damaged_episodes(self, read: Sequence["Scene"]) -> list[int]:
        """The numbers of those that `episodes` could not read, with 0 for an unreadable number."""
        stored = [] if self.access.replay else self._service.store.episodes(self._table.campaign)
        lost = [each.number for each in stored if all(each.id != scene.id for scene in read)]
        return [number for number in lost if number <= self.options.episode or self.access.host]

    def may_open(self, other: "Scene") -> bool:
        """Whether the visitor has a way into another episode's table."""
        credentials = self._service.browser_credentials(
            other._table, other.options, self.access.holder
        )
        return other is self or other._now.access(credentials) is not None

    @property
    def live(self) -> bool:
        """Whether this is the present, in which moves can be made."""
        return self.step == self.last and not self.replay

    @property
    def entry(self) -> LogEntry:
        """The move that led here."""
        return self._steps[self.step]

    @property
    def steps(self) -> list[LogEntry]:
        return self._steps

    @cached_property
    def seen(self) -> Seen:
        if self.step == self.last:
            return self._now.match.seen_by(self.viewer)
        return self._table.match_at(self._now.history, self.entry.seq).seen_by(self.viewer)

    @cached_property
    def match(self) -> Match:
        """A match that fits the view. Its secrets are made up, so no page can leak them."""
        return self.seen.imagine(0)

    @cached_property
    def people(self) -> list[str]:
        """The seats played at this screen."""
        return [seat for seat in self.setup.seats if seat in self.access.roles]

    @property
    def reader(self) -> str:
        """The seat that is "you". With several at one screen, all go by their names."""
        return self.access.viewer

    @cached_property
    def arms(self) -> dict[str, Arms]:
        return {seat: ARMS[n] for seat, n in arms_of(self.setup.seats, self.options).items()}

    def acts(self, role: str) -> bool:
        return self.live and role in self.access.roles and role in self.match.awaiting

    def assisted(self, role: str) -> bool:
        """Whether the table is about to answer for a role, so that a button would come too late."""
        return routine_move(self.match, self.setup, self.options, role) is not None

    @property
    def questions(self) -> dict[str, str | None]:
        return {role: self._now.question(role) for role in (*self.access.roles, DICE) if self.live}

    @property
    def undoing(self) -> str:
        """Whose move the Undo button would take back."""
        by = self.entry.by
        return by if by in self.people else next(iter(self.people), DICE)

    @property
    def why_no_undo(self) -> str | None:
        return self._now.why_no_undo(self.undoing)

    @cached_property
    def correction(self) -> rewinding.Correction | None:
        """The typed roll that this visitor may take back."""
        return None if self.replay else rewinding.correction(self._table, self._now, self.access)

    def cards(self, seat: str) -> Fate | None:
        """Why the seat's cards are not as its player left them, if this page may show those."""
        return fate(self._now, seat) if self._writes(seat) else None

    def taken_back(self, role: str) -> list[TakenBack]:
        """The role's moves that a rewind or an undo removed, if this page may show those."""
        return taken_back(self._now, role) if self._writes(role) else []

    def _writes(self, role: str) -> bool:
        own = role == self.viewer or (self.viewer == GM and role in self.options.gm_runs)
        return own and role in self.access.roles and not self.replay

    def lines(self, entry: LogEntry) -> Iterator[LogLine]:
        for event in entry.events:
            if event.shown_to(self.viewer):
                told = self.words.tell(self.options.named(event), self.reader)
                heading = self.words.chapter(event)
                if told or heading:
                    yield LogLine(event.seat, told, event.rule, heading)

    @property
    def notes(self) -> int:
        """How many notes and undos there have been."""
        return len(self._now.history.marks)

    def last_standing(self, step: int, notes: int) -> int:
        """The last step that still stands, of those seen up to that step and that many notes."""
        cuts = [e.back_to for e in self._now.history.marks[notes:] if e.back_to is not None]
        if not cuts or step < 0:
            return step
        return min(step, bisect_right(self._steps, min(cuts), key=lambda entry: entry.seq) - 1)

    def told(self, step: int = -1, notes: int = 0) -> Iterator[LogLine]:
        """The lines after that step and that many notes, up to here. Newest first."""
        step = self.last_standing(step, notes)
        limit = self._now.history.last if self.step == self.last else self.entry.seq
        played = ((e.seq, 1, e) for e in reversed(self._steps[step + 1 : self.step + 1]))
        noted = ((e.seq, 0, e) for e in reversed(self._now.history.marks[notes:]) if e.seq <= limit)
        for _, is_move, entry in heapq.merge(played, noted, reverse=True):
            if is_move:
                yield from reversed(list(self.lines(entry)))
            elif entry.note is not None:
                yield LogLine(entry.note.role, entry.note.tell(), "")

    def log(self, most: int) -> list[LogLine]:
        """The latest lines, newest first. Each heading comes above the lines that it covers."""
        shown: list[LogLine] = []
        chapter: list[LogLine] = []
        for line in self.told():
            if line.heading is None:
                chapter.append(line)
                continue
            shown += [line, *chapter]
            chapter = []
            if len(shown) >= most:
                return shown
        return shown + chapter

    def chapter_steps(self) -> list[int]:
        """The steps at which a round or a month began."""
        return [
            step
            for step, entry in enumerate(self._steps)
            if any(map(self.words.chapter, entry.events))
        ]

    def history(self) -> list[Json]:
        """Views for a chart: as each round or month began, and now."""
        starts = self.chapter_steps()
        return self._views(
            sorted({*(starts[:: len(starts) // CHART_POINTS + 1] or [0]), self.step})
        )

    def tally(
        self, faces: Sequence[int], counts: Callable[[list[Event]], bool] = bool
    ) -> FaceCounts:
        """A game with two kinds of dice says which rolls it `counts`."""
        rolls = [entry for entry in self._steps if entry.by == DICE and counts(entry.events)]
        fell = Counter(face for entry in rolls if entry.move for face in entry.move["faces"])
        unverified = sum(not entry.verified for entry in rolls)
        return FaceCounts(
            {face: fell[face] for face in faces}, fell.total() / len(faces), unverified
        )

    def _views(self, steps: list[int]) -> list[Json]:
        """The viewer's views at these steps, without what only the events can tell."""
        return [engine.view(self.viewer) for engine in self.engines(steps)]

    def engines(self, steps: Sequence[int]) -> list[Engine[Any]]:
        """The game at these steps, secrets and all, so never for a template."""
        snapshots = self._table.snapshots([self._steps[step] for step in steps])
        return [self.setup.game.restore(self.setup, each, ()) for each in snapshots]
