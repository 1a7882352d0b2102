"""All the tables of one database: making, finding, listing and deleting them."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from crownlands import catalog, setups
from crownlands.core.dice import Cup, new_secret
from crownlands.core.errors import InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup
from crownlands.core.match import Match
from crownlands.core.record import Record, read_record, write_setup
from crownlands.core.replay import replay, verify
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.tables.access import Access, digest, new_token
from crownlands.tables.botrunner import BotRunner
from crownlands.tables.draft import Draft
from crownlands.tables.errors import NoSuchTable
from crownlands.tables.options import Options, TableOrder, arms_of, options_for
from crownlands.tables.store import Grant, Store, TableRow
from crownlands.tables.table import MAX_ENTRIES, Table, stored_options, stored_setup

KEPT_OPEN = 64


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


class Hall:
    def __init__(self, store: Store, changed: Callable[[str], None] = lambda _: None) -> None:
        """`changed` is told a table's id after each commit, on the thread that made it."""
        self.store = store
        self._announce = changed
        self._bots = BotRunner()
        self._open: OrderedDict[str, Table] = OrderedDict()
        self._lock = threading.Lock()

    def close(self) -> None:
        self._bots.close()
        self.store.close()

    def create(self, order: TableOrder, keeper: str | None, after: Table | None = None) -> Opened:
        """A new table, which may be the episode `after` another."""
        names = [seat.name for seat in order.seats]
        setup = setups.arrange(order.game, names, order.rules, order.map, order.position)
        options = options_for(order, setup)
        if after is not None:
            arms = arms_of(after.setup.seats, after.options)
            options = replace(options, arms=arms, episode=after.options.episode + 1)
        return self.start(setup, options, keeper, after.campaign if after else None)

    def start(
        self, setup: Setup, options: Options, keeper: str | None, campaign: str | None = None
    ) -> Opened:
        secret = new_secret()
        draft = _first_draft(setups.begin(setup, Cup(secret)))
        return self._add(draft, options, secret, keeper, campaign)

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
        table = self._open.get(id)
        if table is None:
            table = Table(self.store, self.store.table(id), self._changed)
        with self._lock:
            table = self._open.setdefault(id, table)
            self._open.move_to_end(id)
            if len(self._open) > KEPT_OPEN:
                self._open.popitem(last=False)
        table.refresh()
        self._bots.wake(table)
        return table

    def delete(self, id: str) -> None:
        self.store.delete_table(id)
        with self._lock:
            self._open.pop(id, None)
        self._announce(id)

    def token_access(self, table: Table, token: str) -> Access | None:
        grant = self.store.grant(table.id, digest(token))
        if grant is None:
            return None
        roles = () if grant.role == SPECTATOR else (grant.role,)
        return Access.of(grant.digest, roles, table.options, host=grant.host)

    def keeper_access(self, table: Table, visitor: str) -> Access | None:
        """The browser that made a table moves for everyone at its screen."""
        if visitor != table.keeper and not self.store.is_owner(visitor):
            return None
        roles = _roles(table.now.match, table.options)
        people = [role for role in roles if role not in table.options.bots]
        return Access.of(visitor, people, table.options, host=True)

    def shelf(self, visitor: str, skip: int, most: int) -> list[Glance]:
        keeper = None if self.store.is_owner(visitor) else visitor
        return [self._glance(*found) for found in self.store.latest(keeper, skip, most)]

    def _glance(self, row: TableRow, seq: int, at: float) -> Glance:
        setup = stored_setup(row)
        [snapshot] = self.store.snapshots(row.id, [seq])
        [last, *_] = self.store.entries_from(row.id, seq)
        news = [event for event in last.events if event.only is None]
        engine = setup.game.restore(setup, snapshot, ())
        return Glance(row.id, setup, stored_options(row), engine, news, at)

    def _add(
        self,
        draft: Draft,
        options: Options,
        secret: bytes,
        keeper: str | None,
        campaign: str | None,
    ) -> Opened:
        draft.roll_what_is_due(options)
        roles = (*_roles(draft.match, options), SPECTATOR)
        opened = Opened(secrets.token_hex(8), {role: new_token() for role in roles}, new_token())
        grants = [Grant(digest(token), role, False) for role, token in opened.tokens.items()]
        grants.append(Grant(digest(opened.host_token), SPECTATOR, True))
        setup = msgspec.json.encode(write_setup(draft.match.setup)).decode()
        row = TableRow(
            opened.id, setup, msgspec.json.encode(options).decode(), secret, keeper, campaign
        )
        self.store.add_table(row, grants, draft.log)
        self.open(opened.id)
        return opened

    def _changed(self, table: Table) -> None:
        self._announce(table.id)
        self._bots.wake(table)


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
