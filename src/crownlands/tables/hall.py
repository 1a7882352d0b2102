"""All the tables of one database: making, finding, listing and deleting them."""

import secrets
import threading
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from crownlands import catalog, setups
from crownlands.core.dice import Cup, new_secret
from crownlands.core.errors import InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup
from crownlands.core.match import Match
from crownlands.core.record import Record, read_record
from crownlands.core.replay import replay, verify
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.tables import seating, talk
from crownlands.tables.access import Access, Grant, Papers, digest, new_token
from crownlands.tables.bots.advisers import Advisers
from crownlands.tables.bots.runner import BotRunner
from crownlands.tables.commits import Commits
from crownlands.tables.draft import Draft
from crownlands.tables.errors import NoSuchTable
from crownlands.tables.history import History
from crownlands.tables.memory import Memory
from crownlands.tables.options import Options, TableOrder, arms_of, options_for
from crownlands.tables.presence import Presence
from crownlands.tables.store import Store, TableRow
from crownlands.tables.table import (
    MAX_ENTRIES,
    Standing,
    Table,
    deadlines,
    packed_setup,
    stored_options,
    stored_setup,
)
from crownlands.tables.timers import Timekeeper

TICK = 1.0
"""Seconds between rounds of tidying up."""

Topic = Literal["game", "company", "talk"]
"""What has changed at a table: its log, who is present, or what has been said."""


class Opened(NamedTuple):
    """A new table. Its tokens are known only here."""

    id: str
    tokens: dict[str, str]
    host_token: str


class Glance(NamedTuple):
    """Enough of a table to list it, without reading its whole log."""

    id: str
    setup: Setup
    options: Options
    engine: Engine[Any]
    news: list[Event]
    at: float
    access: Access


class Hall:
    def __init__(
        self, store: Store, changed: Callable[[str, Topic], None] = lambda *_: None
    ) -> None:
        """`changed` is told a table's id after each commit, on the thread that made it."""
        self.store = store
        self._announce = changed
        self._bots = BotRunner()
        self.advisers = Advisers()
        self._memory = Memory()
        self.commits = Commits(store)
        self.presence = Presence(store, lambda id: changed(id, "company"))
        self._timers = Timekeeper(store, self.open)
        self._closed = threading.Event()
        self._tidier = threading.Thread(target=self._tidy, name="tidier", daemon=True)
        self._tidier.start()

    def close(self) -> None:
        self._closed.set()
        self._tidier.join()
        self.commits.close()
        self._timers.close()
        self._bots.close()
        self.advisers.close()
        self.presence.close()
        self.store.close()

    def create(self, order: TableOrder, keeper: str | None, after: Table | None = None) -> Opened:
        """A new table, which may be the episode `after` another."""
        names = [seat.name for seat in order.seats]
        setup = setups.arrange(order.game, names, order.rules, order.map, order.position)
        options = options_for(order, setup)
        if after is None:
            return self.start(setup, options, keeper)
        guests = {place: n for place, n in after.options.guests.items() if place in options.free}
        free = [place for place in options.free if place not in guests]
        options = replace(
            options,
            arms=arms_of(after.setup.seats, after.options),
            episode=after.options.episode + 1,
            guests=guests,
            free=free,
            gathering=bool(free),
        )
        return self._follow(after, setup, options, keeper, after.campaign)

    def rematch(self, table: Table, keeper: str | None) -> Opened:
        options = replace(table.options, episode=1, sequel=None)
        return self._follow(table, table.setup, options, keeper, None)

    def start(
        self,
        setup: Setup,
        options: Options,
        keeper: str | None,
        campaign: str | None = None,
        grants: Sequence[Grant] = (),
    ) -> Opened:
        secret = new_secret()
        draft = _first_draft(setups.begin(setup, Cup(secret)))
        draft.grants += grants
        return self._add(draft, options, secret, keeper, campaign)

    def _follow(
        self, table: Table, setup: Setup, options: Options, keeper: str | None, campaign: str | None
    ) -> Opened:
        """Browsers come along: to their places, or else to watch."""
        held = {*options.guests} | ({*setup.seats} - {*table.options.guests, *options.free})
        grants = [
            grant._replace(
                digest=digest(new_token()),
                role=grant.role if grant.role in held else SPECTATOR,
                seq=0,
            )
            for grant in self.store.grants(table.id)
            if grant.visitor and table.now.honours(grant)
        ]
        opened = self.start(setup, options, table.keeper or keeper, campaign, grants)
        if grants:
            table.change(SPECTATOR, seating.point_to(table, opened.id))
        return opened

    def episodes(self, table: Table) -> list[Table]:
        return [self.open(id) for id in self.store.episodes(table.campaign)]

    def import_record(self, data: object, bots: dict[str, str], keeper: str | None) -> Opened:
        """A table that goes on from a record, with automatic dice."""
        record = read_record(data)
        if len(record.moves) >= MAX_ENTRIES:
            raise InvalidRecord(f"A table holds fewer than {MAX_ENTRIES} moves.")
        secret = _proven_secret(record)
        draft = _first_draft(setups.reopen(record))
        for level in bots.values():
            catalog.bot_class(draft.match.setup.game, level)
        for move, verified, events in replay(draft.match, record):
            draft.note_move(move, verified and secret is not None, events)
        secret = secret or new_secret()
        cup = Cup(secret, draft.log[-1].entry.thrown)
        draft.match = Match(draft.match.setup, draft.match.engine, cup)
        seated = {seat: level for seat, level in bots.items() if seat in record.seats}
        return self._add(draft, Options(seated, assist="full"), secret, keeper, None)

    def open(self, id: str) -> Table:
        """The table as it is now. Looking at it wakes its bots, as after a restart."""
        if not (id.isascii() and id.isalnum()):
            raise NoSuchTable
        if table := self._memory.find(id):
            try:
                table.refresh()
            except NoSuchTable:
                self._memory.forget(id)
                raise
        else:
            table = Table(self.store, self.store.table(id), self._changed)
            if self._memory.keep(table) is not table:
                return self.open(id)
        self._memory.keep(table)
        self._bots.wake(table)
        return table

    def at_hand(self, id: str) -> Table | None:
        """The table if it is in memory. It may lack what another process has written."""
        return self._memory.find(id)

    def wake(self, id: str) -> None:
        """Keep the bots going at a table that someone is watching."""
        if table := self._memory.find(id):
            self._bots.wake(table)

    def delete(self, id: str) -> None:
        self.store.delete_table(id)
        self._memory.forget(id)
        self._announce(id, "game")

    def say(self, table: Table, message: talk.Message, request: str) -> None:
        talk.send(self.store, table.id, message, request)
        self._announce(table.id, "talk")

    def token_papers(self, table: Table, token: str) -> Papers:
        grant = self.store.grant(table.id, digest(token))
        return Papers(digest(token), () if grant is None else (grant,))

    def browser_papers(self, table: Table | TableRow, options: Options, visitor: str) -> Papers:
        """The server's owner hosts every table, but plays only at those that have no guests."""
        owner = visitor != table.keeper and self.store.is_owner(visitor)
        grants = tuple(self.store.grants(table.id, visitor))
        keeper = visitor == table.keeper or (owner and not (options.online or grants))
        return Papers(visitor, grants, keeper, owner)

    def shelf(self, visitor: str, skip: int, most: int) -> list[Glance]:
        keeper = None if self.store.is_owner(visitor) else visitor
        return [self._glance(visitor, *found) for found in self.store.latest(keeper, skip, most)]

    def _glance(self, visitor: str, row: TableRow, seq: int, at: float) -> Glance:
        setup, options = stored_setup(row), stored_options(row)
        [snapshot] = self.store.snapshots(row.id, [seq])
        [last, *_] = self.store.entries_from(row.id, seq)
        news = [event for event in last.events if event.only is None]
        engine = setup.game.restore(setup, snapshot, ())
        access = self.browser_papers(row, options, visitor).access(engine, setup.seats, options)
        return Glance(row.id, setup, options, engine, news, at, access or Access())

    def _add(
        self,
        draft: Draft,
        options: Options,
        secret: bytes,
        keeper: str | None,
        campaign: str | None,
    ) -> Opened:
        draft.roll_what_is_due(options)
        if due := deadlines(None, Standing(History(options), draft.match)):
            draft.amend(due=due)
        roles = (*_roles(draft.match, options), SPECTATOR)
        opened = Opened(secrets.token_hex(8), {role: new_token() for role in roles}, new_token())
        grants = [Grant(digest(token), role) for role, token in opened.tokens.items()]
        grants.append(Grant(digest(opened.host_token), SPECTATOR, host=True))
        setup = packed_setup(draft.match.setup)
        row = TableRow(
            opened.id, setup, msgspec.json.encode(options).decode(), secret, keeper, campaign
        )
        self.store.add_table(row, grants + draft.grants, draft.log)
        self.open(opened.id)
        return opened

    def _changed(self, table: Table) -> None:
        self._memory.keep(table)
        self._announce(table.id, "game")
        self._bots.changed(table)

    def _tidy(self) -> None:
        while not self._closed.wait(TICK):
            self._memory.tidy()
            self._bots.tidy()
            self.advisers.tidy()


def _first_draft(match: Match) -> Draft:
    draft = Draft(match, seq=0, thrown=0)
    draft.note_start()
    return draft


def _roles(match: Match, options: Options) -> tuple[str, ...]:
    watcher = (DICE,) if options.dice == "watcher" else ()
    return (*match.seats, *match.engine.officials, *watcher)


def _proven_secret(record: Record) -> bytes | None:
    """The secret of a finished game whose proof holds. Any other would foretell the dice."""
    match = setups.reopen(record)
    try:
        verify(match, record)
    except InvalidRecord:
        return None
    return Cup.of(record.dice).secret if match.over else None
