"""One saved game. It checks a move, rolls what is due, commits, and only then answers."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypedDict, cast

import msgspec

from crownlands import catalog, setups
from crownlands.core.dice import DiceSource, commitment
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.game import Engine, Setup
from crownlands.core.match import Match
from crownlands.core.record import read_record, write_setup
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.core.slow import slow
from crownlands.core.text import distinct_names
from crownlands.storage.store import NewTable, Store, TableRow, TableWrite
from crownlands.storage.writer import BatchWriter
from crownlands.tables import capacity
from crownlands.tables.access.grants import Access, Credentials, Grant
from crownlands.tables.capacity import Sized, Usage
from crownlands.tables.errors import Damaged, NoSuchTable, Stale, WriteConflict
from crownlands.tables.flow.steward import HELD, dice_are_held
from crownlands.tables.history import History, LogEntry
from crownlands.tables.lifecycle import exporting
from crownlands.tables.options import Options, places
from crownlands.tables.pending import PendingEntries
from crownlands.tables.snapshots import Snapshots


class WriteResult(TypedDict):
    outcome: Literal["done", "illegal", "stale"]
    body: Json


class TableState(NamedTuple):
    """A table at one instant. Nobody plays on its match."""

    history: History
    match: Match
    used: Usage = Usage()

    def question(self, role: str) -> str | None:
        """It changes with the role's own moves and with rewinds, so no answer comes too late."""
        asked = self.match.engine.question(role)
        return asked and f"{asked}.{self.history.made_by(role) + self.history.rewinds}"

    @property
    def places(self) -> tuple[str, ...]:
        return places(self.match.engine, self.match.seats, self.history.options)

    @property
    def awaited(self) -> list[str]:
        """The roles for which a person must move."""
        options = self.history.options
        left = (*options.bots, DICE) if options.rolls_itself else options.bots
        return [] if options.gathering else [r for r in self.match.awaiting if r not in left]

    def honours(self, grant: Grant) -> bool:
        return grant.seq >= self.history.revoked.get(grant.right, 0)

    def access(self, credentials: Credentials) -> Access | None:
        valid = credentials._replace(grants=tuple(filter(self.honours, credentials.grants)))
        return valid.access(self.match.engine, self.match.seats, self.history.options)

    def why_no_undo(self, seat: str) -> str | None:
        return "The game is over." if self.match.over else self.history.why_no_undo(seat)


Planner = Callable[[TableState], PendingEntries]
"""A change to a table. It is worked out again if another process writes first."""


def stored_setup(row: TableRow) -> Setup:
    """Raises Damaged, or InvalidRecord if the table's game is not installed."""
    try:
        record = read_record(msgspec.json.decode(row.setup))
    except (msgspec.DecodeError, InvalidRecord) as error:
        raise Damaged(row.id, "its seats, rules and map are unreadable") from error
    catalog.game(record.game)
    try:
        return setups.recorded(record)
    except InvalidRecord as error:
        raise Damaged(row.id, "its rules or its map are unreadable") from error


def packed_setup(setup: Setup) -> str:
    return msgspec.json.encode(write_setup(setup)).decode()


def stored_options(row: TableRow) -> Options:
    try:
        return msgspec.json.decode(row.options, type=Options)
    except msgspec.DecodeError as error:
        raise Damaged(row.id, "its options are unreadable") from error


class Table:
    """One saved game: checks a change, stores it, and then tells whoever made the `Table`."""

    def __init__(
        self, store: Store, row: TableRow, changed: Callable[["Table"], None] = lambda _: None
    ) -> None:
        """Raises Damaged."""
        self.id = row.id
        self.keeper = row.keeper
        self.setup = stored_setup(row)
        self.campaign = row.campaign or row.id
        self.dice_hash = commitment(row.secret)
        self._secret = row.secret
        self._store = store
        self._snapshots = Snapshots(store, row.id)
        self._changed = changed
        self._lock = threading.RLock()
        self._turning = threading.Lock()
        """Held only to replace `now`, and never while waiting for the database."""
        self.known: dict[tuple[bool, str], Credentials] = {}
        """Papers that were shown here and that only the log can revoke, by kind and holder."""
        if not (log := store.log_from(self.id, 0)):
            store.table(self.id)  # It may just have been deleted.
            raise Damaged(self.id, "its log is missing")
        self.now = self._resume(History(stored_options(row)), Usage(), log)

    @property
    def rebuilt(self) -> bool:
        """Whether a damaged snapshot has been met and mended."""
        return self._snapshots.rebuilt > 0

    @property
    def options(self) -> Options:
        return self.now.history.options

    def refresh(self) -> TableState:
        """Take in whatever another process has written."""
        with self._lock:
            now = self.now
            found = self._store.log_from(self.id, now.history.last)
            if not found:
                raise NoSuchTable
            if any(each.entry.restarts for each in found[1:]):
                self.setup = stored_setup(self._store.table(self.id))
            if len(found) > 1:
                self._turn_to(self._resume(now.history, now.used, found[1:]))
            return self.now

    def submit(
        self, seat: str, move: Json, question: str | None = None, request: str | None = None
    ) -> WriteResult:
        return self.change(seat, lambda now: self.played(now, seat, move), question, request)

    def submit_all(
        self,
        seat: str,
        moves: Sequence[Json],
        question: str | None = None,
        request: str | None = None,
    ) -> WriteResult:
        """Make all the moves or none, as one press that one undo takes back."""
        return self.change(seat, lambda now: self.played(now, seat, *moves), question, request)

    async def venture(
        self,
        commits: BatchWriter,
        now: TableState,
        seat: str,
        move: Json,
        question: str | None,
        request: str | None,
    ) -> WriteResult | None:
        """Submit with no query before the commit. None means that `submit` must decide.

        The move is saved only as the very next entry after `now`, and only if the request is new.
        So whatever was checked against `now` still held. A refusal by `now` proves nothing.
        """
        try:
            _check_asked(now, seat, question)
            draft = self.played(now, seat, move)
            after = _admitted(now, draft)
        except (IllegalMove, Stale):
            return None
        answer = _done(after, seat)

        def saved() -> None:
            self._turn_to(after)
            self._changed(self)

        change = TableWrite(draft.log, (), None, request, dict(answer))
        return answer if await commits.add(self.id, change, saved) else None

    def played(self, now: TableState, seat: str, *moves: Json) -> PendingEntries:
        if now.history.options.gathering:
            raise IllegalMove("The game has not begun: the host is waiting for guests.")
        draft = self.draft(now)
        for move in moves:
            joined = bool(draft.log)
            draft.answer(seat, move)
            if joined:
                draft.amend(joined=True)
            draft.roll_what_is_due(now.history.options)
        distinct_names.check_founded(self.setup.game, now.match.engine, draft.match.engine)
        return draft

    def undo(
        self, seat: str, question: str | None = None, request: str | None = None
    ) -> WriteResult:
        def take_back(now: TableState) -> PendingEntries:
            if reason := now.why_no_undo(seat):
                raise IllegalMove(reason)
            line = now.history.line
            while line[-1].joined and not replace(now.history, line=line[:-1]).why_no_undo(seat):
                line = line[:-1]
            before, undone = line[-2:]
            draft = self.draft(now, before)
            draft.note_undo(undone, before)
            return draft

        return self.change(seat, take_back, question, request)

    def rearrange(self, role: str, change: Callable[[TableState], Options]) -> WriteResult:
        """Change how the table is run. `change` may refuse with IllegalMove."""

        def note(now: TableState) -> PendingEntries:
            draft = self.draft(now)
            if role != SPECTATOR:
                capacity.check_rearranging(
                    now.history, (*self.setup.seats, *now.match.engine.officials, DICE)
                )
            draft.note_options(change(now))
            return draft

        return self.change(role, note)

    def match_at(self, history: History, seq: int) -> Match:
        """The game as it stood after one entry of the line, to look at."""
        return Match(self.setup, self._engine_at(history, seq), DiceSource(None))

    def grants(self) -> list[Grant]:
        return self._store.grants(self.id)

    def snapshots(self, entries: list[LogEntry]) -> list[Json]:
        return self._snapshots.read(self.setup, self.now.history, [e.seq for e in entries])

    def record(self, now: TableState, viewer: str = SPECTATOR) -> Json:
        """Without the secrets that were never revealed, unless they are the viewer's to know."""
        return exporting.record(self, now, viewer, DiceSource(self._secret))

    def drawn(self) -> Setup:
        """The setup, with a layout for its map. That is saved, so the map never changes shape."""
        board = self.setup.board
        if board is not None and board.geometry is None:
            from crownlands.atlas.layout.lay_out import MAX_DRAWN, lay_out

            # A drawing of very many crossings would make a record too large to open again.
            if len(board.provinces) <= MAX_DRAWN and len(board.borders) <= 10 * MAX_DRAWN:
                setup = replace(self.setup, board=slow(lay_out, board))
                # Seats may be renamed while guests gather, and an older setup must not win.
                if not self.options.gathering:
                    self._store.replace_setup(self.id, packed_setup(setup))
                    self.setup = setup
                return setup
        return self.setup

    def change(
        self,
        seat: str,
        plan: Planner,
        question: str | None = None,
        request: str | None = None,
        opens: NewTable | None = None,
    ) -> WriteResult:
        """Save what the plan drafts. A table that it `opens` is saved too, and is the answer."""
        with self._lock:
            while True:
                now = self.refresh()
                if request and (first := self._store.answer(self.id, request)):
                    return cast(WriteResult, first)
                try:
                    _check_asked(now, seat, question)
                    draft = plan(now)
                    after = _admitted(now, draft)
                    answer = _done(after, seat)
                except (IllegalMove, Stale) as refusal:
                    outcome: Any = "stale" if isinstance(refusal, Stale) else "illegal"
                    answer = WriteResult(outcome=outcome, body={"detail": str(refusal)})
                    if opens is not None:
                        return answer
                    draft, after = self.draft(now), now
                if opens is not None:
                    answer["body"] = {"id": opens.row.id}
                log, grants = draft.log, draft.grants
                restarts = any(each.entry.restarts for each in log)
                setup = packed_setup(after.match.setup) if restarts else None
                try:
                    if log or opens or (request and self._keeps_answers(now)):
                        change = TableWrite(log, grants, setup, request, dict(answer), opens)
                        self._store.append(self.id, change)
                except WriteConflict:
                    continue
                self.setup = after.match.setup if restarts else self.setup
                self._turn_to(after)
                break
        if log:
            self._changed(self)
        return answer

    def draft(self, now: TableState, back_to: LogEntry | None = None) -> PendingEntries:
        """A draft that goes on from now, or from an earlier entry of the line."""
        engine = self._engine_at(now.history, back_to.seq) if back_to else now.match.engine.copy()
        thrown = (back_to or now.history.line[-1]).thrown
        # The secret came out when the game ended, so a game that has reopened cannot use it.
        proven = not now.history.reopened
        match = Match(self.setup, engine, DiceSource(self._secret if proven else None, thrown))
        return PendingEntries(match, now.history.last + 1, thrown, proven=proven)

    def restart(self, now: TableState, seats: tuple[str, ...]) -> PendingEntries:
        """A draft in which the game starts afresh, with other names for its seats."""
        try:
            match = setups.begin(replace(self.setup, seats=seats), DiceSource(self._secret))
        except InvalidRecord as error:
            raise IllegalMove(str(error)) from None
        return PendingEntries(match, now.history.last + 1, 0)

    def _keeps_answers(self, now: TableState) -> bool:
        """Whether there is room to remember a request that changed nothing."""
        return self._store.count_answers(self.id) < now.history.last + capacity.REFUSALS

    def _turn_to(self, after: TableState) -> None:
        with self._turning:
            if after.history.last > self.now.history.last:
                self.now = after

    def _resume(self, before: History, used: Usage, log: list[Sized]) -> TableState:
        # From the snapshot and not by replaying, so that a game outlives a fix to the rules.
        history = before.after(each.entry for each in log)
        match = self.match_at(history, history.last)
        return TableState(history, match, used.after(log, self.setup.game))

    def _engine_at(self, history: History, seq: int) -> Engine[Any]:
        return self._snapshots.engine(self.setup, history, seq)


def deadlines(before: TableState | None, after: TableState) -> dict[str, float]:
    """A role's time runs for as long as it is asked the same question."""
    timer, asked = after.history.options.timer, after.match.engine.question
    held = dice_are_held(after.match, after.history.options)
    if not (held or timer):
        return {}
    due = {DICE: time.time() + HELD} if held else dict.fromkeys(after.awaited, time.time() + timer)
    if before is not None and (held or before.history.options.timer == timer):
        for role in due.keys() & before.history.due.keys():
            if asked(role) == before.match.engine.question(role):
                due[role] = before.history.due[role]
    return due


def _admitted(now: TableState, draft: PendingEntries) -> TableState:
    """The table after the draft, which is given any new deadlines. Raises IllegalMove if full."""
    game = draft.match.setup.game
    after = TableState(now.history.after(each.entry for each in draft.log), draft.match, now.used)
    if not draft.log:
        return after
    first = draft.log[0].entry
    capacity.check_room(now.used, first, game)
    # Whatever a role has used up, it can pass the turn on, so that the others are not held up.
    passes_on = first.by in now.match.awaiting and first.by not in draft.match.awaiting
    if not (passes_on and first.move) and first.by not in (*now.history.options.bots, DICE):
        capacity.check_share(now.used, first)
    if (due := deadlines(now, after)) != now.history.due:
        draft.amend(due=due)
        after = after._replace(history=replace(after.history, due=due))
    return after._replace(used=now.used.after(capacity.weighed(draft.log), game))


def _done(after: TableState, seat: str) -> WriteResult:
    body = {"version": after.history.version(seat), "question": after.question(seat)}
    return WriteResult(outcome="done", body=body)


def _check_asked(now: TableState, seat: str, question: str | None) -> None:
    if question is not None and question != now.question(seat):
        raise Stale
