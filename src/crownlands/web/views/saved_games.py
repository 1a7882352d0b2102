"""What Home says about each saved game."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.prose import Sentence, counted, listed
from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.tables.access.grants import Access
from crownlands.tables.flow.holds import held_at
from crownlands.tables.lifecycle import deleting
from crownlands.tables.lifecycle.listing import Heading, TableSummary, Unreadable
from crownlands.tables.log.notes import ago
from crownlands.tables.options import Options
from crownlands.tables.service import TableService
from crownlands.web.game_pages import games, pages_of
from crownlands.web.views.expansions import title_played
from crownlands.web.views.heraldry import Arms, arms_by_seat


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


def saved_games(
    service: TableService, visitor: str, tables: Sequence[TableSummary | Unreadable]
) -> list[SavedGame]:
    return [
        _readable(service, visitor, table)
        if isinstance(table, TableSummary)
        else _unreadable(service, visitor, table)
        for table in tables
        if isinstance(table, Unreadable) or table.setup.game in games()
    ]


def _readable(service: TableService, visitor: str, table: TableSummary) -> SavedGame:
    row, setup, options, engine = table.row, table.setup, table.options, table.engine
    credentials = service.browser_credentials(row, options, visitor)
    access = credentials.access(engine, setup.seats, options) or Access()
    awaited = [role for role in _awaiting(table) if role in access.roles and not options.gathering]
    words = catalog.words(setup.game)
    episodes = service.store.tables.episodes(row.campaign or row.id)
    lines = (words.tell(options.named(event), access.viewer) for event in reversed(table.news))
    moment = pages_of(setup.game).moment(engine.view(SPECTATOR))
    island = setup.board and setup.board.name
    setting = setup.scenario and setup.scenario.title
    # Played alone, a scenario is known by its title sooner than by its seats.
    titled = setting if options.scenario and not options.online else None
    place = () if titled else (setting, island)
    continued = not engine.awaiting and deleting.is_continued(episodes, row.id)
    asked = table.request is not None and table.request.waits_for(access.places)
    return SavedGame(
        row.id,
        titled or _title(table),
        [fact for fact in (title_played(setup), *place, moment, ago(table.at)) if fact],
        next(filter(None, lines), None),
        "Asked to go back" if asked else _status(table, access.viewer, awaited),
        access.host,
        _badges(options, in_campaign=len(episodes) > 1),
        list(arms_by_seat(setup.seats, options).values()),
        asked or bool(awaited),
        not engine.keeps_secrets(),
        len(episodes) if continued else 0,
    )


def _unreadable(service: TableService, visitor: str, table: Unreadable) -> SavedGame:
    heading = Heading.of(table.row)
    return SavedGame(
        table.row.id,
        listed(heading.seats) if heading.seats else "A saved game",
        [heading.game, ago(table.at)],
        str(table.fault),
        "Damaged" if table.damaged else "Not installed",
        deleting.hosts(service.browser_credentials(table.row, Options(), visitor)),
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


def _status(table: TableSummary, reader: str, awaited: list[str]) -> str:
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
    mover = (awaited or _awaiting(table))[0]
    return "Your turn" if reader in awaited else f"Waiting for {options.title_of(mover)}"
