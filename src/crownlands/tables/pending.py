"""Entries on their way into a table's log."""

from collections.abc import Sequence

from msgspec.structs import replace

from crownlands.core.events import Event
from crownlands.core.match import Match
from crownlands.core.moves import Move, plain
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.storage.store import Written
from crownlands.tables.access.grants import Grant
from crownlands.tables.flow.steward import steward_of
from crownlands.tables.history import LogEntry, audience
from crownlands.tables.notes import Note
from crownlands.tables.options import Options


class PendingEntries:
    """It plays on a match of its own, so that nothing shows until the log has been saved."""

    def __init__(self, match: Match, seq: int, thrown: int, *, proven: bool = True) -> None:
        """`proven` says whether the match's dice come from the table's secret."""
        self.match = match
        self._proven = proven
        self.log: list[Written] = []
        self.grants: list[Grant] = []
        self.seq = seq
        """The number of the next entry."""
        self._thrown = thrown

    def play(self, move: Move, *, verified: bool = False) -> None:
        self.note_move(move, verified, self.match.advance(move, verified=verified))

    def answer(self, role: str, move: Json) -> None:
        """A roll without `faces` is made with the table's own dice."""
        if role == DICE and move.get("do") == "roll" and move.keys() <= {"by", "do"}:
            self.roll()
        else:
            self.play(self.match.engine.read({**move, "by": role}))

    def roll(self) -> None:
        self.play(self.match.next_roll(), verified=self._proven)

    def roll_what_is_due(self, options: Options) -> None:
        steward = steward_of(self.match.setup, options)
        people = [seat for seat in self.match.seats if seat not in options.bots]
        while options.rolls_itself and not options.gathering and self.match.awaiting == [DICE]:
            if options.dice == "auto" and steward and steward.holds_dice(self.match, people):
                return
            self.roll()

    def note_start(self) -> None:
        self._note(LogEntry(self.seq))

    def note_move(self, move: Move, verified: bool, events: list[Event]) -> None:
        given = plain(move)
        if move.by == DICE:
            self._thrown += len(given["faces"])
        self._note(
            LogEntry(
                self.seq, move.by, given, events, verified, self._thrown, only=audience(events)
            )
        )

    def note_undo(self, undone: LogEntry, back_to: LogEntry) -> None:
        self._note(LogEntry(self.seq, undone.by, back_to=back_to.seq, only=undone.only))

    def note_options(
        self,
        options: Options,
        *,
        note: Note | None = None,
        revokes: Sequence[str] = (),
        restarts: bool = False,
        back_to: int | None = None,
    ) -> None:
        entry = LogEntry(self.seq, options=options, note=note, back_to=back_to, restarts=restarts)
        self._note(replace(entry, revokes=list(revokes)))

    def amend(self, **fields: object) -> None:
        """Add to the last entry."""
        last = self.log[-1]
        self.log[-1] = last._replace(entry=replace(last.entry, **fields))

    def _note(self, entry: LogEntry) -> None:
        self.log.append(Written.of(entry, self.match.engine.snapshot()))
        self.seq += 1
