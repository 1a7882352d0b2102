"""One moment of a table, as one visitor may see it. Pages are built from this alone."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from starlette.datastructures import QueryParams

from crownlands import catalog
from crownlands.core.match import Match, Seen
from crownlands.core.prose import Sentence
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.access import Access
from crownlands.tables.history import Entry
from crownlands.tables.table import Table
from crownlands.web.heraldry import ARMS, Arms


class Line(NamedTuple):
    """One entry of the log, or a heading if it has no sentence."""

    seat: str | None
    sentence: Sentence | None
    rule: str
    heading: str | None = None


class Scene:
    def __init__(
        self,
        table: Table,
        access: Access,
        choice: QueryParams,
        *,
        step: int | None = None,
        after: int | None = None,
        replay: bool = False,
    ) -> None:
        """Shows `step`; or the next one worth showing `after` a step; or else the latest."""
        self._table = table
        self._now = table.now
        self.id = table.id
        self.setup = table.drawn()
        self.options = table.options
        self.dice_hash = table.dice_hash
        self.access = access
        self.choice = choice
        """What the visitor has selected on the page. The game gives it meaning."""
        self.replay = replay
        self.viewer = choice["seat"] if choice.get("seat") in access.roles else access.viewer
        self.words = catalog.words(self.setup.game)
        self.version = self._now.history.version(self.viewer)
        self._steps = self._now.history.steps(self.viewer)
        self.last = len(self._steps) - 1
        if after is not None:
            step = after + 1
            while step < self.last and not replay and self._steps[step].by in access.roles:
                step += 1
        self.step = self.last if step is None else min(step, self.last)

    @property
    def live(self) -> bool:
        """Whether this is the present, in which moves can be made."""
        return self.step == self.last and not self.replay

    @property
    def entry(self) -> Entry:
        """The move that led here."""
        return self._steps[self.step]

    @property
    def steps(self) -> list[Entry]:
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
        return dict(zip(self.setup.seats, ARMS, strict=False))

    def acts(self, role: str) -> bool:
        return self.live and role in self.access.roles and role in self.match.awaiting

    @property
    def questions(self) -> dict[str, str | None]:
        return {role: self._now.question(role) for role in self.access.roles if self.live}

    @property
    def undoing(self) -> str:
        """Whose move the Undo button would take back."""
        by = self.entry.by
        return by if by in self.people else next(iter(self.people), DICE)

    @property
    def why_no_undo(self) -> str | None:
        return self._now.why_no_undo(self.undoing)

    def lines(self, entry: Entry) -> Iterator[Line]:
        for event in entry.events:
            if event.shown_to(self.viewer):
                told, heading = self.words.tell(event, self.reader), self.words.chapter(event)
                if told or heading:
                    yield Line(event.seat, told, event.rule, heading)

    def log(self, most: int) -> list[Line]:
        """The latest lines, newest first. Each heading comes above the lines that it covers."""
        shown: list[Line] = []
        chapter: list[Line] = []
        for entry in reversed(self._steps[: self.step + 1]):
            for line in reversed(list(self.lines(entry))):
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

    def views(self, steps: list[int]) -> list[Json]:
        """The viewer's views at these steps, without what only the events can tell."""
        snapshots = self._table.snapshots([self._steps[step] for step in steps])
        restore = self.setup.game.restore
        return [restore(self.setup, each, ()).view(self.viewer) for each in snapshots]
