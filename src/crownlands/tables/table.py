"""One saved game. It checks a move, rolls what is due, commits, and only then answers."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypedDict, cast

import msgspec

from crownlands import setups
from crownlands.core.dice import Cup, commitment
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.game import Engine, Setup
from crownlands.core.match import Match
from crownlands.core.record import read_record, write_record, write_setup
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.access import Access, Grant, Papers
from crownlands.tables.commits import Commits
from crownlands.tables.draft import Draft
from crownlands.tables.errors import Clash, NoSuchTable, Stale
from crownlands.tables.history import Entry, History
from crownlands.tables.options import Options, places
from crownlands.tables.store import Change, Store, TableRow

MAX_ENTRIES = 50_000


class Answer(TypedDict):
    outcome: Literal["done", "illegal", "stale"]
    body: Json


class Standing(NamedTuple):
    """A table at one instant. Nobody plays on its match."""

    history: History
    match: Match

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

    def access(self, papers: Papers) -> Access | None:
        valid = papers._replace(grants=tuple(filter(self.honours, papers.grants)))
        return valid.access(self.match.engine, self.match.seats, self.history.options)

    def why_no_undo(self, seat: str) -> str | None:
        return "The game is over." if self.match.over else self.history.why_no_undo(seat)


Plan = Callable[[Standing], Draft]
"""A change to a table. It is worked out again if another process writes first."""


def stored_setup(row: TableRow) -> Setup:
    return setups.recorded(read_record(msgspec.json.decode(row.setup)))


def packed_setup(setup: Setup) -> str:
    return msgspec.json.encode(write_setup(setup)).decode()


def stored_options(row: TableRow) -> Options:
    return msgspec.json.decode(row.options, type=Options)


class Table:
    def __init__(self, store: Store, row: TableRow, changed: Callable[["Table"], None]) -> None:
        self.id = row.id
        self.keeper = row.keeper
        self.setup = stored_setup(row)
        self.campaign = row.campaign or row.id
        self.dice_hash = commitment(row.secret)
        self._secret = row.secret
        self._store = store
        self._changed = changed
        self._lock = threading.RLock()
        self._turning = threading.Lock()
        """Held only to replace `now`, and never while waiting for the database."""
        self.known: dict[tuple[bool, str], Papers] = {}
        """Papers that were shown here and that only the log can revoke, by kind and holder."""
        self.now = self._resume(History(stored_options(row)).after(store.entries_from(self.id, 0)))

    @property
    def options(self) -> Options:
        return self.now.history.options

    def refresh(self) -> Standing:
        """Take in whatever another process has written."""
        with self._lock:
            history = self.now.history
            found = self._store.entries_from(self.id, history.last)
            if not found:
                raise NoSuchTable
            if any(entry.restarts for entry in found[1:]):
                self.setup = stored_setup(self._store.table(self.id))
            if len(found) > 1:
                self._turn_to(self._resume(history.after(found[1:])))
            return self.now

    def submit(
        self, seat: str, move: Json, question: str | None = None, request: str | None = None
    ) -> Answer:
        return self.change(seat, lambda now: self.played(now, seat, move), question, request)

    async def venture(
        self,
        commits: Commits,
        now: Standing,
        seat: str,
        move: Json,
        question: str | None,
        request: str | None,
    ) -> Answer | None:
        """Submit with no query before the commit. None means that `submit` must decide.

        The move is saved only as the very next entry after `now`, and only if the request is new.
        So whatever was checked against `now` still held. A refusal by `now` proves nothing.
        """
        try:
            _check_open(now, seat, question)
            draft = self.played(now, seat, move)
        except (IllegalMove, Stale):
            return None
        after = _timed(now, draft)
        answer = _done(after, seat)

        def saved() -> None:
            self._turn_to(after)
            self._changed(self)

        change = Change(draft.log, (), None, request, dict(answer))
        return answer if await commits.add(self.id, change, saved) else None

    def played(self, now: Standing, seat: str, move: Json) -> Draft:
        if now.history.options.gathering:
            raise IllegalMove("The game has not begun: the host is waiting for guests.")
        draft = self.draft(now)
        draft.answer(seat, move)
        draft.roll_what_is_due(now.history.options)
        return draft

    def undo(self, seat: str, question: str | None = None, request: str | None = None) -> Answer:
        def take_back(now: Standing) -> Draft:
            if reason := now.why_no_undo(seat):
                raise IllegalMove(reason)
            before, undone = now.history.line[-2:]
            draft = self.draft(now, before)
            draft.note_undo(undone, before)
            return draft

        return self.change(seat, take_back, question, request)

    def rearrange(self, role: str, change: Callable[[Standing], Options]) -> Answer:
        """Change how the table is run. `change` may refuse with IllegalMove."""

        def note(now: Standing) -> Draft:
            draft = self.draft(now)
            draft.note_options(change(now))
            return draft

        return self.change(role, note)

    def match_at(self, history: History, seq: int) -> Match:
        """The game as it stood after one entry of the line, to look at."""
        return Match(self.setup, self._engine_at(history, seq), Cup(None))

    def grants(self) -> list[Grant]:
        return self._store.grants(self.id)

    def snapshots(self, entries: list[Entry]) -> list[Json]:
        return self._store.snapshots(self.id, [entry.seq for entry in entries])

    def record(self, now: Standing) -> Json:
        moves = [(entry.move, entry.verified) for entry in now.history.line if entry.move]
        proof = Cup(self._secret).proof(moves, reveal=now.match.over)
        return write_record(self.drawn(), [move for move, _ in moves], proof)

    def drawn(self) -> Setup:
        """The setup, with a layout for its map. That is saved, so the map never changes shape."""
        board = self.setup.board
        if board is not None and board.geometry is None:
            from crownlands.atlas.layout import MAX_DRAWN, lay_out

            # A drawing of very many crossings would make a record too large to open again.
            if len(board.provinces) <= MAX_DRAWN and len(board.borders) <= 10 * MAX_DRAWN:
                setup = replace(self.setup, board=lay_out(board))
                # Seats may be renamed while guests gather, and an older setup must not win.
                if not self.options.gathering:
                    self._store.replace_setup(self.id, packed_setup(setup))
                    self.setup = setup
                return setup
        return self.setup

    def change(
        self, seat: str, plan: Plan, question: str | None = None, request: str | None = None
    ) -> Answer:
        with self._lock:
            while True:
                now = self.refresh()
                if request and (first := self._store.answer(self.id, request)):
                    return cast(Answer, first)
                draft, after = None, now
                try:
                    _check_open(now, seat, question)
                    draft = plan(now)
                    after = _timed(now, draft)
                    answer = _done(after, seat)
                except (IllegalMove, Stale) as refusal:
                    outcome: Any = "stale" if isinstance(refusal, Stale) else "illegal"
                    answer = Answer(outcome=outcome, body={"detail": str(refusal)})
                log, grants = (draft.log, draft.grants) if draft else ([], [])
                restarts = any(each.entry.restarts for each in log)
                setup = packed_setup(after.match.setup) if restarts else None
                try:
                    if log or request:
                        change = Change(log, grants, setup, request, dict(answer))
                        self._store.append(self.id, change)
                except Clash:
                    continue
                self.setup = after.match.setup if restarts else self.setup
                self._turn_to(after)
                break
        if log:
            self._changed(self)
        return answer

    def draft(self, now: Standing, back_to: Entry | None = None) -> Draft:
        """A draft that goes on from now, or from an earlier entry of the line."""
        engine = self._engine_at(now.history, back_to.seq) if back_to else now.match.engine.copy()
        thrown = (back_to or now.history.line[-1]).thrown
        match = Match(self.setup, engine, Cup(self._secret, thrown))
        return Draft(match, now.history.last + 1, thrown)

    def restart(self, now: Standing, seats: tuple[str, ...]) -> Draft:
        """A draft in which the game starts afresh, with other names for its seats."""
        try:
            match = setups.begin(replace(self.setup, seats=seats), Cup(self._secret))
        except InvalidRecord as error:
            raise IllegalMove(str(error)) from None
        return Draft(match, now.history.last + 1, 0)

    def _turn_to(self, after: Standing) -> None:
        with self._turning:
            if after.history.last > self.now.history.last:
                self.now = after

    def _resume(self, history: History) -> Standing:
        # From the snapshot and not by replaying, so that a game outlives a fix to the rules.
        return Standing(history, self.match_at(history, history.last))

    def _engine_at(self, history: History, seq: int) -> Engine[Any]:
        [snapshot] = self._store.snapshots(self.id, [seq])
        return self.setup.game.restore(self.setup, snapshot, history.events(seq))


def deadlines(before: Standing | None, after: Standing) -> dict[str, float]:
    """A role's time runs for as long as it is asked the same question."""
    timer, asked = after.history.options.timer, after.match.engine.question
    if not timer:
        return {}
    due = dict.fromkeys(after.awaited, time.time() + timer)
    if before is not None and before.history.options.timer == timer:
        for role in due.keys() & before.history.due.keys():
            if asked(role) == before.match.engine.question(role):
                due[role] = before.history.due[role]
    return due


def _timed(now: Standing, draft: Draft) -> Standing:
    """The table after the draft, which is given any new deadlines."""
    after = Standing(now.history.after(each.entry for each in draft.log), draft.match)
    if draft.log and (due := deadlines(now, after)) != now.history.due:
        draft.amend(due=due)
        return after._replace(history=replace(after.history, due=due))
    return after


def _done(after: Standing, seat: str) -> Answer:
    body = {"version": after.history.version(seat), "question": after.question(seat)}
    return Answer(outcome="done", body=body)


def _check_open(now: Standing, seat: str, question: str | None) -> None:
    if question is not None and question != now.question(seat):
        raise Stale
    if now.history.last >= MAX_ENTRIES:
        raise IllegalMove(f"This table has reached its limit of {MAX_ENTRIES} moves.")
