"""Entries on their way into a table's log."""

from crownlands.core.events import Event
from crownlands.core.match import Match
from crownlands.core.moves import Move, plain
from crownlands.core.seats import DICE
from crownlands.tables.history import Entry, audience
from crownlands.tables.options import Options
from crownlands.tables.steward import steward_of
from crownlands.tables.store import Written


class Draft:
    """It plays on a match of its own, so that nothing shows until the log has been saved."""

    def __init__(self, match: Match, seq: int, thrown: int) -> None:
        self.match = match
        self.log: list[Written] = []
        self._seq = seq
        self._thrown = thrown

    def play(self, move: Move, *, verified: bool = False) -> None:
        self.note_move(move, verified, self.match.advance(move, verified=verified))

    def roll(self) -> None:
        self.play(self.match.next_roll(), verified=True)

    def roll_what_is_due(self, options: Options) -> None:
        steward = steward_of(self.match.setup, options)
        people = [seat for seat in self.match.seats if seat not in options.bots]
        while options.dice == "auto" and self.match.awaiting == [DICE]:
            if steward is not None and steward.holds_dice(self.match, people):
                return
            self.roll()

    def note_start(self) -> None:
        self._note(Entry(self._seq))

    def note_move(self, move: Move, verified: bool, events: list[Event]) -> None:
        given = plain(move)
        if move.by == DICE:
            self._thrown += len(given["faces"])
        self._note(
            Entry(self._seq, move.by, given, events, verified, self._thrown, only=audience(events))
        )

    def note_undo(self, undone: Entry, back_to: Entry) -> None:
        self._note(Entry(self._seq, undone.by, back_to=back_to.seq, only=undone.only))

    def note_options(self, options: Options) -> None:
        self._note(Entry(self._seq, options=options))

    def _note(self, entry: Entry) -> None:
        self.log.append(Written.of(entry, self.match.engine.snapshot()))
        self._seq += 1
