"""One saved game in memory, and the one way to write to it."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVarTuple, cast

from crownlands.core.game import Setup
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource, commitment, new_secret
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.storage.errors import Damaged, NoSuchTable
from crownlands.storage.rows import EntryRow, Grant, TableRow, TableWrite
from crownlands.storage.store import Store
from crownlands.tables.access.grants import Credentials
from crownlands.tables.change import Actor, Change, Planner, WriteResult
from crownlands.tables.errors import Forbidden
from crownlands.tables.log import capacity
from crownlands.tables.log.capacity import SizedEntry, Usage
from crownlands.tables.log.history import History, LogEntry
from crownlands.tables.log.snapshots import Snapshots
from crownlands.tables.options import Options
from crownlands.tables.serialising import packed_setup, stored_entries, stored_options, stored_setup
from crownlands.tables.state import TableState

Args = TypeVarTuple("Args")


class Table:
    """One saved game: it holds the latest `state`, and checks, saves and announces changes."""

    def __init__(
        self,
        store: Store,
        row: TableRow,
        changed: Callable[["Table", Actor], None] = lambda *_: None,
        log: Sequence[EntryRow] = (),
    ) -> None:
        """Read a table, unless its whole `log` is at hand, as it is just made. Raises Damaged."""
        self.id = row.id
        self.creator = row.creator
        self.setup = stored_setup(row)
        self.campaign = row.campaign or row.id
        self.dice_secret, self.dice_hash = row.secret, commitment(row.secret)
        self.credentials: dict[tuple[bool, str], Credentials] = {}
        """Those shown here that only the log can revoke, by (is it a token, its digest)."""
        self._store, self._changed = store, changed
        self._snapshots = Snapshots(store, row.id)
        # Writers of a kind take turns, so that a slow one is not overtaken for ever.
        self._threads_turn, self._tasks_turn = threading.RLock(), asyncio.Lock()
        self._state_lock = threading.Lock()
        rows = [(seq, entry.decode(), len(snapshot)) for seq, entry, snapshot in log]
        if not (entries := stored_entries(self.id, 0, rows or store.entries.since(self.id, 0))):
            store.tables.get(self.id)  # It may just have been deleted.
            raise Damaged(self.id, "its log is missing")
        start = History(stored_options(row))
        self.state = self._resume(start, Usage(), entries, log[-1].snapshot if log else None)

    @property
    def options(self) -> Options:
        return self.state.history.options

    @property
    def seeded(self) -> bool:
        """Whether its dice come from its scenario's seed, and so are no secret."""
        seed = self.setup.scenario and self.setup.scenario.seed
        return bool(seed) and self.dice_secret == new_secret(seed)

    @property
    def rebuilt(self) -> bool:
        """Whether a damaged snapshot has been met and mended."""
        return self._snapshots.rebuilt

    def write(
        self,
        by: Actor,
        plan: Callable[[Change, *Args], None],
        *args: *Args,
        question: str | None = None,
        request: str | None = None,
    ) -> WriteResult:
        """Make the change that `plan(change, *args)` works out, and return once it is durable.

        It is refused as stale unless the actor is still asked the `question`. A repeat of the
        `request` gets the first answer. Raises Forbidden, NoSuchTable or StoreError.
        """
        append = partial(_in_place, self._store.writer.append)
        writing = self._write(by, lambda c: plan(c, *args), question, request, append, _in_place)
        # `_write` is a coroutine only so that `write_async` can share it. Given calls that are made
        # in place it never suspends, so one `send` runs it to its end without an event loop.
        try:
            with self._threads_turn:
                writing.send(None)
        except StopIteration as finished:
            return cast(WriteResult, finished.value)
        raise AssertionError("Calls that are made in place never suspend.")

    async def write_async(
        self,
        by: Actor,
        plan: Callable[[Change, *Args], None],
        *args: *Args,
        question: str | None = None,
        request: str | None = None,
    ) -> WriteResult:
        """`write` for the event loop, where the plan runs: it must be quick and make no query."""
        append, call = self._store.writer.append_soon, asyncio.to_thread
        async with self._tasks_turn:
            return await self._write(by, lambda c: plan(c, *args), question, request, append, call)

    async def _write(
        self,
        by: Actor,
        plan: Planner,
        question: str | None,
        request: str | None,
        append: Callable[[TableWrite, Callable[[], None]], Awaitable[bool]],
        call: Callable[..., Awaitable[Any]],
    ) -> WriteResult:
        """Check against memory, append as the very next entry, or else reload and check again.

        The store takes an entry only if its number and its request are free, which proves that
        memory was current. A refusal has no such proof, so it stands only after a reload.
        `append` and `call` decide how the database is waited for.
        """
        state, reloaded, first_answer = self.state, False, None
        while True:
            try:
                change = Change(self, state, by)
                if first_answer:
                    return cast(WriteResult, first_answer)
                after, write = change.attempt(plan, question, request)
            except Forbidden:
                if reloaded:
                    raise
            else:
                if write.log:
                    settled = await append(write, partial(self._saved, after, by))
                else:
                    settled = reloaded and await call(self._remember, write)
                if settled:
                    return cast(WriteResult, write.answer)
            state, reloaded = await call(self.refresh), True
            first_answer = request and await call(self._store.answers.get, self.id, request)

    def refresh(self) -> TableState:
        """Take in whatever another process has written. Raises NoSuchTable or Damaged."""
        with self._threads_turn:
            state = self.state
            last = state.history.last
            found = stored_entries(self.id, last, self._store.entries.since(self.id, last))
            if not found:
                raise NoSuchTable
            if any(entry.restarts for entry, _ in found[1:]):
                self.setup = stored_setup(self._store.tables.get(self.id))
            if found[1:]:
                self._advance(self._resume(state.history, state.used, found[1:]))
            return self.state

    def match_at(self, history: History, seq: int) -> Match:
        """The game as it stood after one entry of the line, with no dice."""
        return Match(self.setup, self._snapshots.engine(self.setup, history, seq), DiceSource(None))

    def snapshots(self, entries: list[LogEntry]) -> list[Json]:
        return self._snapshots.read(self.setup, self.state.history, [e.seq for e in entries])

    def grants(self) -> list[Grant]:
        return self._store.tokens.grants(self.id)

    def linked(self) -> dict[str, str]:
        """By cookie, the visitors of the linked devices that are at this table."""
        return self._store.devices.at(self.id, self.creator)

    def laid_out_setup(self) -> Setup:
        """The setup, with a layout for its map. That is saved, so the map never changes shape."""
        board = self.setup.board
        if board is not None and board.geometry is None:
            from crownlands.atlas.layout.lay_out import MAX_DRAWN, lay_out

            # A drawing of very many crossings would make a record too large to open again.
            if len(board.provinces) <= MAX_DRAWN and len(board.borders) <= 10 * MAX_DRAWN:
                setup = replace(self.setup, board=slow(lay_out, board))
                # Seats may be renamed while guests gather, and an older setup must not win.
                if not self.options.gathering:
                    self._store.tables.replace_setup(self.id, packed_setup(setup))
                    self.setup = setup
                return setup
        return self.setup

    def _saved(self, after: TableState, by: Actor) -> None:
        if after.match.setup.seats != self.setup.seats:
            self.setup = after.match.setup
        self._advance(after)
        self._changed(self, by)

    def _remember(self, write: TableWrite) -> bool:
        """Keep the answer to a request that changed nothing, room allowing. False on conflict."""
        room = self.state.history.last + capacity.REFUSALS
        if write.request and self._store.answers.count(self.id) < room:
            return self._store.writer.append(write, lambda: None)
        return True

    def _advance(self, after: TableState) -> None:
        with self._state_lock:
            if after.history.last > self.state.history.last:
                self.state = after

    def _resume(
        self, before: History, used: Usage, log: list[SizedEntry], snapshot: bytes | None = None
    ) -> TableState:
        # From the last snapshot and not by replaying, so that a game outlives a fix to the rules.
        history = before.after(entry for entry, _ in log)
        engine = self._snapshots.engine(self.setup, history, history.last, snapshot)
        match = Match(self.setup, engine, DiceSource(None))
        return TableState(history, match, used.after(log, self.setup.game))


async def _in_place(function: Callable[..., Any], *args: object) -> Any:
    """Like `asyncio.to_thread`, for a caller that may block."""
    return function(*args)
