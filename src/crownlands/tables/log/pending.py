"""Log entries that have been worked out and not yet saved."""

import msgspec
from msgspec.structs import replace

from crownlands.core.events import Event
from crownlands.core.match import Match
from crownlands.core.moves import Move, as_dict
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.storage.rows import EntryRow
from crownlands.tables.flow.steward import steward_of
from crownlands.tables.log.history import LogEntry, audience
from crownlands.tables.log.snapshots import snapshot_of
from crownlands.tables.options import Options


class PendingEntries:
    """Plays moves on a match of its own, and collects an entry and a snapshot for each."""

    def __init__(self, match: Match, options: Options, first: int = 0, proven: bool = True) -> None:
        """Entries are numbered from `first`. `proven` dice come from the table's secret."""
        self.options = options
        self._first, self._proven = first, proven
        self.start_from(match, thrown=0)

    def start_from(self, match: Match, thrown: int) -> None:
        """Drop any entries, and go on from a game in which so many dice have been `thrown`."""
        self.match, self._thrown = match, thrown
        self.entries: list[LogEntry] = []
        self._snapshots: list[bytes] = []

    @property
    def seq(self) -> int:
        """The number of the next entry."""
        return self._first + len(self.entries)

    def play(self, role: str, move: Json) -> None:
        """Make a move, or raise IllegalMove. A roll without `faces` uses the table's own dice."""
        if role == DICE and move.get("do") == "roll" and move.keys() <= {"by", "do"}:
            read, verified = self.match.next_roll(), self._proven
        else:
            read, verified = self.match.engine.read({**move, "by": role}), False
        self.add_move(read, verified, self.match.advance(read, verified=verified))

    def play_joined(self, role: str, move: Json) -> None:
        """Make a move that one Undo takes back together with any made here before it."""
        joined = any(entry.move for entry in self.entries)
        self.play(role, move)
        if joined:
            self.amend(joined=True)

    def roll_what_is_due(self) -> None:
        """Roll for as long as the game awaits dice that need no person."""
        options = self.options
        while options.rolls_itself and not options.gathering and self.match.awaiting == [DICE]:
            steward = steward_of(self.match.setup, options)
            people = [seat for seat in self.match.seats if seat not in options.bots]
            if options.dice == "auto" and steward and steward.holds_dice(self.match, people):
                return
            self.play(DICE, {"do": "roll"})

    def add_move(self, move: Move, verified: bool, events: list[Event]) -> None:
        """Add the entry for a move that has just been made on the match."""
        given, only = as_dict(move), audience(events)
        if move.by == DICE:
            self._thrown += len(given["faces"])
        self.add(LogEntry(self.seq, move.by, given, events, verified, self._thrown, only=only))

    def add(self, entry: LogEntry) -> None:
        self.entries.append(entry)
        self._snapshots.append(snapshot_of(self.match.engine))

    def amend(self, **fields: object) -> None:
        """Set fields of the last entry."""
        self.entries[-1] = replace(self.entries[-1], **fields)

    def last_size(self) -> int:
        """The bytes that the last entry will take when it is stored."""
        return self.last_entry_size() + len(self._snapshots[-1])

    def last_entry_size(self) -> int:
        """The same, without its snapshot."""
        return len(msgspec.json.encode(self.entries[-1]))

    def rows(self) -> list[EntryRow]:
        """The entries as they are stored."""
        pairs = zip(self.entries, self._snapshots, strict=True)
        return [EntryRow(entry.seq, msgspec.json.encode(entry), packed) for entry, packed in pairs]
