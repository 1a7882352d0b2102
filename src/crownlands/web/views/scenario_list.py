"""The shipped scenarios as one browser sees them: what it has done, and what comes next."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby, pairwise
from typing import NamedTuple

from crownlands import catalog
from crownlands.catalog import challenge, scenarios
from crownlands.catalog.results import MOST_STARS, Result
from crownlands.catalog.scenarios import Kind, Shipped
from crownlands.core.game import Game
from crownlands.storage.queries.progress import BestResult
from crownlands.tables import progress
from crownlands.tables.service import TableService

HEADINGS: dict[Kind, tuple[str, str]] = {
    "lessons": ("Lessons", "Lesson"),
    "campaign": ("Campaign", "Chapter"),
    "settings": ("Settings", "Setting"),
    "puzzles": ("Puzzles", "Puzzle"),
}
"""What each kind is called, and what one of them is."""
_DAILY, _DAILY_SUMMARY = "Challenge of the day", "One island and the same dice, for everyone."
_GRADE = " · "
"""A puzzle's summary has its grade before this."""


class Listed(NamedTuple):
    """One scenario in a list, with how the browser has done in it."""

    name: str
    game: Game
    title: str
    summary: str
    best: BestResult | None
    under_way: bool
    number: int = 0
    """Its place among those of its kind, from 1."""
    label: str = ""
    """Such as "Lesson 2 of 6"."""
    grade: str = ""

    @property
    def done(self) -> bool:
        return bool(self.best and self.best.stars)

    @property
    def stars(self) -> list[bool]:
        """Whether each star has been earned."""
        return [bool(self.best and self.best.stars > n) for n in range(MOST_STARS)]

    @property
    def status(self) -> str:
        if self.under_way:
            return "Under way"
        if self.best is None:
            return ""
        period = catalog.metrics(self.game).PERIOD
        won = Result(True, False, self.best.round, period, self.best.stars)
        return won.told if self.done else "Not yet won"

    @property
    def verb(self) -> str:
        """What its button says."""
        if self.under_way:
            return "Go on"
        return "Play again" if self.done else "Try again" if self.best else "Play"


class Shelf(NamedTuple):
    """The scenarios of one kind, in the order in which they are meant to be played."""

    kind: Kind
    title: str
    listed: list[Listed]

    @property
    def done(self) -> int:
        return sum(each.done for each in self.listed)

    @property
    def by_grade(self) -> list[tuple[str, list[Listed]]]:
        return [(grade, [*same]) for grade, same in groupby(self.listed, lambda each: each.grade)]


class Overview(NamedTuple):
    """All that Home and the list of scenarios say of one browser's progress."""

    shelves: dict[Kind, Shelf]
    next: Listed | None
    """The first that is not yet won, from the one that was played last."""
    begun: bool
    """Whether it has ever started one."""
    challenge: Listed
    day: date


def overview(service: TableService, cookie: str | None) -> Overview:
    played = progress.played(service.store, cookie) if cookie else {}
    under_way = service.under_way(cookie) if cookie and played else {}
    shelves = {}
    for kind, same in groupby(scenarios.shipped(), lambda each: each.kind):
        every, (title, noun) = [*same], HEADINGS[kind]
        listed = [
            _listed(each, played.get(each.name), each.name in under_way)._replace(
                number=number, label=f"{noun} {number} of {len(every)}"
            )
            for number, each in enumerate(every, 1)
        ]
        shelves[kind] = Shelf(kind, title, listed)
    in_order = [each for shelf in shelves.values() for each in shelf.listed]
    today = challenge.today()
    game = next(game for game in map(catalog.game, catalog.game_names()) if game.challenge)
    daily = Listed(today, game, _DAILY, _DAILY_SUMMARY, played.get(today), today in under_way)
    day = date.fromisoformat(today.removeprefix(challenge.PREFIX))
    return Overview(shelves, _next(in_order, [*played]), bool(played), daily, day)


def _listed(shipped: Shipped, best: BestResult | None, under_way: bool) -> Listed:
    grade, summary = "", shipped.summary
    if shipped.kind == "puzzles":
        grade, _, summary = summary.partition(_GRADE)
        summary = summary[:1].upper() + summary[1:]
    game = catalog.game(shipped.game)
    return Listed(shipped.name, game, shipped.title, summary, best, under_way, grade=grade)


def _next(in_order: Sequence[Listed], latest_first: Sequence[str]) -> Listed | None:
    places = {each.name: place for place, each in enumerate(in_order)}
    last = next((places[name] for name in latest_first if name in places), 0)
    return next((each for each in (*in_order[last:], *in_order[:last]) if not each.done), None)


def after(name: str | None) -> Shipped | None:
    """What to offer once this scenario is won: the next of its kind, or else of the next kind."""
    return next((then for first, then in pairwise(scenarios.shipped()) if first.name == name), None)
