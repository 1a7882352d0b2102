"""What Home says about each saved game."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.prose import Sentence, counted, listed
from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.storage.errors import Damaged
from crownlands.storage.queries.devices import Browser
from crownlands.storage.rows import TableRow
from crownlands.tables.access.grants import Access, Credentials
from crownlands.tables.flow.holds import held_at
from crownlands.tables.lifecycle import deleting
from crownlands.tables.lifecycle.listing import Heading, TableSummary, Unreadable, moved_since
from crownlands.tables.log.notes import ago
from crownlands.tables.options import Options
from crownlands.tables.serialising import stored_options
from crownlands.tables.service import TableService
from crownlands.tables.state import MONTH
from crownlands.web.game_pages import games, pages_of
from crownlands.web.views.expansions import title_played
from crownlands.web.views.heraldry import Arms, arms_by_seat

MOST_SEARCHED = 1000
"""The latest tables with guests or a time limit, among which Home finds those that wait."""


class Badge(NamedTuple):
    """What sets a table apart from an ordinary game."""

    icon: str
    text: str


class SavedGame(NamedTuple):
    """One saved game on Home."""

    id: str
    title: str
    facts: list[str]
    news: Sentence | str | None
    status: str
    deletable: bool
    badges: Sequence[Badge] = ()
    arms: Sequence[Arms] = ()
    awaited: bool = False
    downloadable: bool = False
    campaign_size: int = 0
    """The episodes of its campaign, if it can be deleted only with them all."""
    attended: bool = False
    """Whether it has guests or a time limit, and so goes on while this player is away."""
    deadline: float | None = None
    over: bool = False
    unwatched: bool = False

    @property
    def calls(self) -> bool:
        """Whether other people or a deadline wait for this player."""
        return self.awaited and self.attended


class Shelf(NamedTuple):
    """One page of a browser's games. The first also has all the older ones that call for it."""

    games: list[SavedGame]
    more: bool
    amid_scenarios: bool
    """Whether the game that was played last is a scenario."""


def saved_games(service: TableService, browser: Browser | None, skip: int, most: int) -> Shelf:
    if browser is None:
        return Shelf([], more=False, amid_scenarios=False)
    latest, lister = service.store.tables.latest, _Lister(service, browser)
    rows = latest(browser.lists, skip, most + 1)
    found = {row.id: lister.game(row, seq, at) for row, seq, at in rows[:most]}
    if rows[most:] and not skip:
        for row, seq, at in latest(browser.lists, 0, MOST_SEARCHED, attended=True):
            if row.id not in found and (game := lister.game(row, seq, at, seated=True)):
                found[row.id] = game if game.calls else None
    amid = any(_options(row).scenario for row, _, _ in rows[:1])
    return Shelf(sorted(filter(None, found.values()), key=_urgency), bool(rows[most:]), amid)


def _urgency(game: SavedGame) -> tuple[bool, float, bool, bool]:
    deadline = game.deadline if game.calls else None
    return not game.calls, deadline or math.inf, not game.unwatched, not game.awaited


class _Lister:
    """Describes tables for one browser."""

    def __init__(self, service: TableService, browser: Browser) -> None:
        self._service, self._browser = service, browser
        self._grants = service.store.tokens.grants_by_table(browser.visitor)
        self._looks = service.store.looks.of(browser.visitor)

    def game(self, row: TableRow, seq: int, at: float, *, seated: bool = False) -> SavedGame | None:
        """None if it is not to be listed. With `seated`, nor is one that the browser only hosts."""
        service, options = self._service, _options(row)
        held = service.credentials_with(row, options, self._browser, self._grants.get(row.id, ()))
        if seated and not (held.creator or held.grants):
            return None
        kept = _kept(row.id, hash(row), seq, at, held)
        if not kept or service.is_damaged(row.id):
            table = service.summary(row, seq, at)
            if isinstance(table, Unreadable):
                return _unreadable(table, held)
            if table is None or table.setup.game not in games():
                return None
            kept[:] = [_readable(service, table, held)]
        game = kept[0]._replace(facts=[*kept[0].facts, ago(at)])
        seen = self._looks.get(row.id, seq) if game.attended else seq
        # Notes follow the end, as when the next game opens, and are nothing to watch.
        if seen < seq and (not game.over or moved_since(service.store, row.id, seen)):
            status = "Watch the end" if game.over else game.status
            game = game._replace(unwatched=True, news=None, status=status)
        # Only a finished game leads to another episode.
        may_have_more = game.over or row.campaign
        episodes = service.store.tables.episodes(row.campaign or row.id) if may_have_more else []
        continued = game.over and deleting.is_continued(episodes, row.id)
        return game._replace(
            badges=_badges(options, in_campaign=len(episodes) > 1),
            campaign_size=len(episodes) if continued else 0,
        )


@lru_cache(maxsize=4 * MOST_SEARCHED)
def _kept(*key: Hashable) -> list[SavedGame]:
    """Room for what is said of a table until it changes, as reading its game is most of Home."""
    return []


def _options(row: TableRow) -> Options:
    with suppress(Damaged):
        return stored_options(row)
    return Options()


def _readable(service: TableService, table: TableSummary, credentials: Credentials) -> SavedGame:
    row, setup, options, engine = table.row, table.setup, table.options, table.engine
    access = credentials.access(engine, setup.seats, options) or Access()
    due = service.store.tables.deadlines(row.id) if options.timer or options.schedule else {}
    # While a month is open, a seat whose seal waits for the deadline has none of its own.
    awaiting = [role for role in _awaiting(table) if MONTH not in due or role in due]
    awaited = [role for role in awaiting if role in access.roles and not options.gathering]
    words = catalog.words(setup.game)
    lines = (words.tell(options.named(event), access.viewer) for event in reversed(table.news))
    moment = pages_of(setup.game).moment(engine.view(SPECTATOR))
    island = setup.board and setup.board.name
    setting = setup.scenario and setup.scenario.title
    # Played alone, a scenario is known by its title sooner than by its seats.
    titled = setting if (options.scenario or options.branch) and not options.online else None
    place = () if titled else (setting, island)
    asked = table.request is not None and table.request.waits_for(access.places)
    return SavedGame(
        row.id,
        titled or _title(table),
        [fact for fact in (title_played(setup), *place, moment) if fact],
        next(filter(None, lines), None),
        "Asked to go back" if asked else _status(table, access.viewer, awaited, awaiting),
        access.host,
        arms=list(arms_by_seat(setup.seats, options).values()),
        awaited=asked or bool(awaited),
        downloadable=not engine.keeps_secrets(),
        attended=options.expects_absence,
        deadline=min((due[role] for role in (*awaited, MONTH) if role in due), default=None),
        over=not engine.awaiting,
    )


def _unreadable(table: Unreadable, credentials: Credentials) -> SavedGame:
    heading = Heading.of(table.row)
    return SavedGame(
        table.row.id,
        listed(heading.seats) if heading.seats else "A saved game",
        [heading.game, ago(table.at)],
        str(table.fault),
        "Damaged" if table.damaged else "Not installed",
        deleting.hosts(credentials),
    )


def _title(table: TableSummary) -> str:
    """Who plays whom."""
    setup = table.setup
    if teams := setup.game.teams(table.engine):
        return " against ".join(listed(chain(*_players(table, team))) for team in teams)
    people, bots = _players(table, setup.seats)
    if people and bots:
        return f"{listed(people)} against {listed(bots)}"
    return " against ".join(people) if len(people) == 2 else listed(people or bots)


def _players(table: TableSummary, seats: Sequence[str]) -> tuple[list[str], list[str]]:
    """The people in these seats, and the bots with their levels."""
    setup, options = table.setup, table.options
    names = {seat: options.name_of(seat) for seat in seats}
    levels = {
        name: catalog.bot_in_play(setup.game, options.bots[seat])
        for seat, name in names.items()
        if seat in options.bots
    }
    people = [name for seat, name in names.items() if seat not in (*options.bots, *options.free)]
    if invited := len(names) - len(levels) - len(people):
        people.append(counted(invited, "guest"))
    if len(levels) == 1:
        bots = [f"{name} ({level} bot)" for name, level in levels.items()]
    else:
        bots = [counted(n, f"{level} bot") for level, n in Counter(levels.values()).items()]
    return people, bots


def _badges(options: Options, *, in_campaign: bool) -> list[Badge]:
    badges = []
    if options.branch is not None:
        badges.append(Badge("git-branch", f"What if, from {options.branch}"))
    if in_campaign or options.episode > 1:
        badges.append(Badge("scroll-text", f"Episode {options.episode}"))
    if options.online:
        badges.append(Badge("users", "Online"))
    return badges


def _awaiting(table: TableSummary) -> list[str]:
    held = held_at(table.setup.game, table.engine, table.options)
    return [GM] if held else table.engine.awaiting


def _status(table: TableSummary, reader: str, awaited: list[str], awaiting: list[str]) -> str:
    engine, options = table.engine, table.options
    if options.gathering:
        return "Gathering"
    if not engine.awaiting:
        if any(team == engine.winners for team in table.setup.game.teams(engine) if team[1:]):
            first = options.name_of(engine.winners[0])
            return "Your team won" if reader in engine.winners else f"{first}’s team won"
        others = [options.name_of(seat) for seat in engine.winners if seat != reader]
        winners = ["You", *others] if reader in engine.winners else others
        return f"{listed(winners)} won" if winners else "Finished"
    if awaited == [DICE]:
        return "Roll the dice"
    if not awaiting:
        return "All have sealed"
    mover = (awaited or awaiting)[0]
    return "Your turn" if reader in awaited else f"Waiting for {options.title_of(mover)}"
