"""A change to a table: who makes it, how it is worked out, and what is then saved and answered."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

import msgspec

from crownlands import setups
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.game import Engine
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.storage.rows import Grant, NewTable, TableWrite
from crownlands.tables import progress
from crownlands.tables.access.grants import Access, Credentials, grant_of
from crownlands.tables.errors import Stale
from crownlands.tables.flow import orders
from crownlands.tables.log import capacity
from crownlands.tables.log.history import LogEntry
from crownlands.tables.log.notes import Note
from crownlands.tables.log.pending import PendingEntries
from crownlands.tables.options import Options
from crownlands.tables.serialising import packed_options, packed_setup
from crownlands.tables.state import TableState, deadlines

if TYPE_CHECKING:
    from crownlands.tables.table import Table


class Actor(NamedTuple):
    """Who makes a change."""

    role: str = SPECTATOR
    """The role that they move for. Whoever only runs the table moves for none."""
    credentials: Credentials | None = None
    """What a visitor has shown. With none, the caller vouches for the actor."""
    kind: Literal["person", "bot", "server"] = "person"


SERVER = Actor(kind="server")
"""The actor of what a table does by itself, such as ending a turn whose time has run out."""


class WriteResult(TypedDict):
    """The answer to a change. It is stored in this form, for a repeat of the request."""

    outcome: Literal["done", "illegal", "stale"]
    body: Json


Planner = Callable[["Change"], None]
"""Adds a change's entries, or refuses by raising IllegalMove, Stale or Forbidden.

It is called again whenever the table turns out to have moved on, so it may have no other effect.
"""


class Change(PendingEntries):
    """One attempt at changing a table, from its state `before`. Nothing shows until it is saved."""

    def __init__(self, table: "Table", before: TableState, by: Actor) -> None:
        """Raises Forbidden if the actor's credentials do not cover their role."""
        self.table, self.before, self.by = table, before, by
        self.access = before.admit(by.credentials) if by.credentials else Access()
        if by.credentials and by.role != SPECTATOR:
            self.access.mover({"by": by.role})
        self.grants: list[Grant] = []
        self.next_table: NewTable | None = None
        """A table to be made in the same commit. Its id is then the answer."""
        history = before.history
        # The secret came out when the game ended, so a game that has reopened cannot use it.
        self._secret = None if history.reopened else table.dice_secret
        super().__init__(before.match, history.options, history.last + 1, not history.reopened)
        self._go_on_from(before.match.engine.copy(), history.line[-1])

    def note(
        self,
        note: Note | None = None,
        options: Options | None = None,
        *,
        revokes: Sequence[str] = (),
    ) -> None:
        """Add an entry that is no move: it may say what was done, and change the options."""
        self.options = options or self.options
        self.add(LogEntry(self.seq, options=self.options, note=note, revokes=list(revokes)))

    def grant(self, grant: Grant) -> None:
        """Issue a grant, which outlasts whatever the next entry revokes."""
        self.grants.append(grant._replace(seq=self.seq))

    def go_back(self, entry: LogEntry) -> None:
        """Drop any entries, and go on from the game as it stood after an earlier entry."""
        self._go_on_from(self.table.match_at(self.before.history, entry.seq).engine, entry)

    def restart(self, seats: tuple[str, ...]) -> None:
        """Drop any entries, and start the game afresh with other names for its seats."""
        try:
            match = setups.begin(replace(self.table.setup, seats=seats), DiceSource(self._secret))
        except InvalidRecord as error:
            raise IllegalMove(str(error)) from None
        self.start_from(match, thrown=0)

    def preview(self) -> TableState:
        """The table with the entries so far."""
        return TableState(self.before.history.after(self.entries), self.match, self.before.used)

    def attempt(
        self, plan: Planner, question: str | None, request: str | None
    ) -> tuple[TableState, TableWrite]:
        """Run the plan, and give the table after it and what to save. A refusal adds no entries."""
        id, role = self.table.id, self.by.role
        try:
            if question is not None and question != self.before.question(role):
                raise Stale
            plan(self)
            after = self._admitted() if self.entries else self.before
        except (IllegalMove, Stale) as error:
            outcome = "stale" if isinstance(error, Stale) else "illegal"
            refusal = {"outcome": outcome, "body": {"detail": str(error)}}
            # Everyone asks for the next table under one key, which a refusal must leave free.
            return self.before, TableWrite(id, None if self.next_table else request, refusal)
        rows = self.rows()
        sizes = zip(self.entries, (row.size for row in rows), strict=True)
        after = after._replace(used=after.used.after(sizes, self.match.setup.game))
        body: Json = {"version": after.history.version(role), "question": after.question(role)}
        if self.next_table:
            body = {"id": self.next_table.row.id}
        revoked = [grant_of(right)._replace(seq=e.seq) for e in self.entries for right in e.revokes]
        answer, columns = {"outcome": "done", "body": body}, self._columns(after)
        results = [] if self.before.match.over else progress.earned(after, self.table.creator)
        write = TableWrite(
            id, request, answer, rows, columns, revoked, self.grants, self.next_table, results
        )
        return after, write

    def _go_on_from(self, engine: Engine[Any], entry: LogEntry) -> None:
        dice = DiceSource(self._secret, entry.thrown)
        self.start_from(Match(self.table.setup, engine, dice), entry.thrown)

    def _admitted(self) -> TableState:
        """The table after the entries, with any new deadlines. Raises IllegalMove if it is full."""
        before, after = self.before, self.preview()
        # Orders have an allowance of their own, and their entries carry nothing that is public.
        if not (others := [at for at, entry in enumerate(self.entries) if not entry.orders]):
            return after
        # A skip is the host's doing, whatever moves it begins with.
        first = next((entry for entry in self.entries if entry.note), self.entries[others[0]])
        capacity.check_room(before.used, first, self.match.setup.game)
        # Whatever a role has used up, it can pass the turn on, so that the others are not held up.
        passes_on = first.by in before.match.awaiting and first.by not in self.match.awaiting
        if not (passes_on and first.move) and first.by not in (*before.history.options.bots, DICE):
            capacity.check_share(before.used, first)
        if (due := deadlines(before, after)) == before.history.due:
            return after
        self.entries[others[-1]] = msgspec.structs.replace(self.entries[others[-1]], due=due)
        return after._replace(history=replace(after.history, due=due))

    def _columns(self, after: TableState) -> dict[str, object]:
        """What the entries change in the table's row, which is read without its log."""
        columns: dict[str, object] = {}
        for entry in self.entries:
            if entry.options is not None:
                columns["options"] = packed_options(entry.options)
            if entry.restarts:
                columns["setup"] = packed_setup(self.match.setup)
        if (due := orders.next_due(after)) != orders.next_due(self.before):
            columns["due"] = due
        return columns
