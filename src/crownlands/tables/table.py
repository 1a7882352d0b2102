"""One saved game. It checks a move, rolls what is due, commits, and only then answers."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypedDict, cast

import msgspec

from crownlands import setups
from crownlands.core.dice import Cup, commitment
from crownlands.core.errors import IllegalMove
from crownlands.core.game import Engine, Setup
from crownlands.core.match import Match
from crownlands.core.record import read_record, write_record, write_setup
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.draft import Draft
from crownlands.tables.errors import Clash, NoSuchTable
from crownlands.tables.history import Entry, History
from crownlands.tables.options import Options
from crownlands.tables.store import Store, TableRow

MAX_ENTRIES = 50_000


class Answer(TypedDict):
    outcome: Literal["done", "illegal", "stale"]
    body: Json


class Standing(NamedTuple):
    """A table at one instant. Nobody plays on its match."""

    history: History
    match: Match

    def question(self, role: str) -> str | None:
        """It changes with each of the role's own moves, so that no answer is taken twice."""
        asked = self.match.engine.question(role)
        return asked and f"{asked}.{self.history.made_by(role)}"

    def why_no_undo(self, seat: str) -> str | None:
        return "The game is over." if self.match.over else self.history.why_no_undo(seat)


class _Stale(Exception):
    pass


def stored_setup(row: TableRow) -> Setup:
    return setups.recorded(read_record(msgspec.json.decode(row.setup)))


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
        self.now = self._resume(History(stored_options(row)).after(store.entries_from(self.id, 0)))

    @property
    def options(self) -> Options:
        return self.now.history.options

    def refresh(self) -> Standing:
        """Take in whatever another process has written."""
        with self._lock:
            found = self._store.entries_from(self.id, self.now.history.last)
            if not found:
                raise NoSuchTable
            if len(found) > 1:
                self.now = self._resume(self.now.history.after(found[1:]))
            return self.now

    def submit(
        self, seat: str, move: Json, question: str | None = None, request: str | None = None
    ) -> Answer:
        """Play the seat's move. A roll without `faces` is made with the table's own dice."""

        def play(now: Standing) -> Draft:
            engine = now.match.engine.copy()
            draft = self._draft(now, engine, now.history.line[-1])
            if seat == DICE and move.get("do") == "roll" and move.keys() <= {"by", "do"}:
                draft.roll()
            else:
                draft.play(engine.read({**move, "by": seat}))
            draft.roll_what_is_due(now.history.options)
            return draft

        return self._change(seat, play, question, request)

    def undo(self, seat: str, question: str | None = None, request: str | None = None) -> Answer:
        def take_back(now: Standing) -> Draft:
            if reason := now.why_no_undo(seat):
                raise IllegalMove(reason)
            before, undone = now.history.line[-2:]
            draft = self._draft(now, self._engine_at(now.history, before.seq), before)
            draft.note_undo(undone, before)
            return draft

        return self._change(seat, take_back, question, request)

    def rearrange(self, role: str, change: Callable[[Standing], Options]) -> Answer:
        """Change how the table is run. `change` may refuse with IllegalMove."""

        def note(now: Standing) -> Draft:
            draft = self._draft(now, now.match.engine.copy(), now.history.line[-1])
            draft.note_options(change(now))
            return draft

        return self._change(role, note, None, None)

    def match_at(self, history: History, seq: int) -> Match:
        """The game as it stood after one entry of the line, to look at."""
        return Match(self.setup, self._engine_at(history, seq), Cup(None))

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
                self._store.replace_setup(self.id, msgspec.json.encode(write_setup(setup)).decode())
                self.setup = setup
        return self.setup

    def _change(
        self,
        seat: str,
        plan: Callable[[Standing], Draft],
        question: str | None,
        request: str | None,
    ) -> Answer:
        with self._lock:
            while True:
                now = self.refresh()
                if request and (first := self._store.answer(self.id, request)):
                    return cast(Answer, first)
                log, after = [], now
                try:
                    _check_open(now, seat, question)
                    draft = plan(now)
                    log = draft.log
                    after = Standing(now.history.after(each.entry for each in log), draft.match)
                    body = {
                        "version": after.history.version(seat),
                        "question": after.question(seat),
                    }
                    answer = Answer(outcome="done", body=body)
                except (IllegalMove, _Stale) as refusal:
                    outcome: Any = "stale" if isinstance(refusal, _Stale) else "illegal"
                    answer = Answer(outcome=outcome, body={"detail": str(refusal)})
                try:
                    if log or request:
                        self._store.append(self.id, log, request, dict(answer))
                except Clash:
                    continue
                self.now = after
                break
        if log:
            self._changed(self)
        return answer

    def _draft(self, now: Standing, engine: Engine[Any], after: Entry) -> Draft:
        match = Match(self.setup, engine, Cup(self._secret, after.thrown))
        return Draft(match, now.history.last + 1, after.thrown)

    def _resume(self, history: History) -> Standing:
        # From the snapshot and not by replaying, so that a game outlives a fix to the rules.
        return Standing(history, self.match_at(history, history.last))

    def _engine_at(self, history: History, seq: int) -> Engine[Any]:
        [snapshot] = self._store.snapshots(self.id, [seq])
        return self.setup.game.restore(self.setup, snapshot, history.events(seq))


def _check_open(now: Standing, seat: str, question: str | None) -> None:
    if question is not None and question != now.question(seat):
        raise _Stale("The game has moved on since that was asked, so the move was not made.")
    if now.history.last >= MAX_ENTRIES:
        raise IllegalMove(f"This table has reached its limit of {MAX_ENTRIES} moves.")
