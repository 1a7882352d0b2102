"""A table's log. Entries are only ever added; an undo is an entry that points back."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from crownlands.core.events import Event
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.tables.log.notes import Note
from crownlands.tables.log.orders import OrdersLog, OrdersReader, OrdersWritten, Writing
from crownlands.tables.options import Options

TAKEN_BACK = 500
"""How many moves that were taken back are remembered, to be returned as drafts."""

NOBODY = ""
"""In an entry's `only`, a role that no visitor has."""

_CHANGES_HANDS = {"claim", "join", "offer", "take", "leave", "reissue", "vacate"}
_ANSWERS = {"agree", "refuse", "withdraw"}


class RewindRequest(msgspec.Struct, frozen=True, omit_defaults=True):
    """A rewind that waits for agreement. Anything else that is done in public ends it."""

    step: int
    """The first public step that it takes back."""
    asked: list[str]
    """The places that have yet to agree."""
    corrects: bool = False
    """Whether it is the Watcher's, to enter a roll again."""
    id: int = 0
    """The index of the note that made it."""

    def waits_for(self, places: Iterable[str]) -> bool:
        return any(place in self.asked for place in places)


class PreparedMove(msgspec.Struct, frozen=True, omit_defaults=True):
    """A move that the game master keeps for later. With no `move`, it is dropped."""

    id: str
    move: Json | None = None


class LogEntry(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """One entry of a log: a move, an undo, or a change to how the table is run. 0 is the start."""

    seq: int
    by: str | None = None
    move: Json | None = None
    events: list[Event] = []
    verified: bool = False
    thrown: int = 0
    """The dice thrown in the game up to and including this entry."""
    back_to: int | None = None
    joined: bool = False
    """Whether one press made this move and the one before it, so that one Undo takes back both."""
    prepared: PreparedMove | None = None
    orders: OrdersWritten | None = None
    answered: Literal["", "orders", "default"] = ""
    """How the table chose the move for an absent player. Only that player may be told."""
    writer: str | None = None
    """Whose allowance of writing the entry is charged to."""
    only: list[str] | None = None
    """The roles that may know of this entry; None for everyone.

    The store knows a secret entry by this being its last field, so one sets none of those below.
    """
    options: Options | None = None
    """How the table is run from here on."""
    note: Note | None = None
    revokes: list[str] = []
    """Rights that no token issued before this entry carries any longer."""
    due: dict[str, float] | None = None
    """When each awaited role's time runs out, from here on."""
    restarts: bool = False
    """Whether the game starts afresh here, because a seat has taken its guest's name."""
    request: RewindRequest | None = None
    annotations: dict[str, str] = {}
    """Those that are written here. An empty text removes one."""
    plays: str | None = None
    """The id of the prepared move that this one is."""

    def shown_to(self, role: str) -> bool:
        return self.only is None or role in self.only


def audience(events: list[Event]) -> list[str] | None:
    """The roles that may know of a move with these events, or None for everyone."""
    if not events or any(event.only is None for event in events):
        return None
    return sorted({role for event in events for role in event.only or ()})


class TakenBack(NamedTuple):
    """A move that a rewind or an undo removed from the line."""

    entry: LogEntry
    ordinal: int
    """How many public moves with its mover and its verb stood, up to and including it."""
    id: int
    """It is the same for moves that were taken back together."""


@dataclass(frozen=True)
class History:
    """What a log amounts to: the moves that stand, the notes and the options. It never changes."""

    options: Options
    line: tuple[LogEntry, ...] = ()
    """The start, and the moves that stand."""
    last: int = -1
    notes: tuple[LogEntry, ...] = ()
    """Every entry with a note, whether or not it still stands."""
    due: dict[str, float] = field(default_factory=dict)
    revoked: dict[str, int] = field(default_factory=dict)
    """The entry that last revoked each right."""
    _shown: dict[str | None, int] = field(default_factory=dict)
    _made: dict[str | None, int] = field(default_factory=dict)
    rewinds: int = 0
    marks: tuple[LogEntry, ...] = ()
    """The notes, and the public entries that point back. Pages count these to say what they saw."""
    taken_back: tuple[TakenBack, ...] = ()
    request: RewindRequest | None = None
    _standing: dict[tuple[str | None, str], int] = field(default_factory=dict)
    annotations: dict[str, str] = field(default_factory=dict)
    """What the log has written over the scenario's. Pages read `TableState.annotations`."""
    unnoted: int = 0
    """How often the options have been changed with no note, as by a choice of arms."""
    prepared: dict[str, LogEntry] = field(default_factory=dict)
    """By id, the entry that last wrote each prepared move, whoever was game master then."""
    orders: OrdersLog = field(default_factory=OrdersLog)
    """Read through `orders_of`, which keeps an earlier holder's from the next."""

    def after(self, entries: Iterable[LogEntry]) -> "History":
        """The history once these entries have been added."""
        line, last, options = list(self.line), self.last, self.options
        shown, made, standing = self._shown.copy(), self._made.copy(), self._standing.copy()
        notes, due, revoked, rewinds = list(self.notes), self.due, self.revoked, self.rewinds
        marks, request, gone = list(self.marks), self.request, list[TakenBack]()
        annotations, unnoted, prepared = self.annotations, self.unnoted, self.prepared
        orders = OrdersReader(self.orders)
        for entry in entries:
            last, public = entry.seq, entry.only is None
            for role in (None,) if entry.only is None else entry.only:
                shown[role] = shown.get(role, 0) + 1
            made[entry.by] = made.get(entry.by, 0) + 1
            due = due if entry.due is None else entry.due
            if public:
                if noted := _noted(entry, request):
                    notes += noted
                    marks += noted
                    rewinds += entry.note is not None and entry.note.kind in ("rewind", "correct")
                elif entry.back_to is not None:
                    marks.append(entry)
                request = entry.request
            options = entry.options or options
            unnoted += entry.options is not None and entry.note is None
            if entry.annotations:
                annotations = annotations | entry.annotations
            if entry.prepared:
                prepared = prepared | {entry.prepared.id: entry}
            if entry.orders:
                orders.add(entry.seq, entry.orders, joined=entry.joined)
            if entry.revokes:
                revoked = revoked | dict.fromkeys(entry.revokes, entry.seq)
            if entry.restarts:
                line.clear()
            if entry.move is not None or not line:
                line.append(entry)
                kind = _kind(entry)
                standing[kind] = standing.get(kind, 0) + public
            while entry.back_to is not None and line[-1].seq > entry.back_to:
                undone = line.pop()
                gone.append(TakenBack(undone, standing[_kind(undone)], len(marks)))
                standing[_kind(undone)] -= undone.only is None
                orders.go_back(undone.seq, entry.by)
        return History(
            options,
            tuple(line),
            last,
            tuple(notes),
            due,
            revoked,
            shown,
            made,
            rewinds,
            tuple(marks),
            _latest((*self.taken_back, *gone)) if gone else self.taken_back,
            request,
            standing,
            annotations,
            unnoted,
            prepared,
            orders.result(),
        )

    def orders_of(self, seat: str) -> Json:
        """The orders that the seat's present holder has given, by kind. The caller guards them."""
        latest = self._latest_orders(seat)
        return latest.orders if latest else {}

    def undoes_orders(self, seat: str) -> bool:
        """Whether the last thing that the seat did, with nothing after it, was to give orders."""
        latest = self._latest_orders(seat)
        return latest is not None and not latest.joined and latest.seq > self._last_shown(seat).seq

    def _latest_orders(self, seat: str) -> Writing | None:
        if seat not in self.orders.standing:
            return None
        return self.orders.latest(seat, self.moved_for_since(seat))

    def standing(self, role: str, verb: str) -> int:
        """How many of the role's public moves with that verb stand."""
        return self._standing.get((role, verb), 0)

    def options_at(self, seq: int) -> Options | None:
        """The options as of the last note up to that entry. Places change hands only at notes."""
        return next((e.options for e in reversed(self.notes) if e.seq <= seq and e.options), None)

    def held_since(self, place: str) -> int:
        """The entry at which the place last went to someone else, or 0."""
        changes = self.changes_of(place)
        return changes[-1].seq if changes else 0

    def moved_for_since(self, role: str) -> int:
        """The same for a role, which may go with the game master's place."""
        return self.held_since(GM if role in self.options.gm_runs else role)

    def changes_of(self, place: str) -> list[LogEntry]:
        """The entries at which the place went to someone else."""
        changes, lent = [], False
        for entry in self.notes:
            if entry.note and entry.options and entry.note.role == place:
                hosts = place not in (*entry.options.guests, *entry.options.free)
                # The host who takes their own seat back from the computer is no new holder.
                if entry.note.kind in _CHANGES_HANDS and not (lent and hosts):
                    changes.append(entry)
                lent = hosts and entry.note.kind == "bot"
        return changes

    def notes_on(self, place: str) -> list[Note]:
        """What has been said of the place since it last went to someone else."""
        since = self.held_since(place)
        return [e.note for e in self.notes if e.note and e.note.role == place and e.seq >= since]

    def hosts(self, place: str) -> bool:
        """Whether the place is the host's: from the start, or taken on any device."""
        if place not in self.options.guests:
            return self.options.is_held(place)
        return any(note.kind == "take" for note in self.notes_on(place)[:1])

    @property
    def reopened(self) -> bool:
        """Whether play went on after the end, when anyone could have read the dice secret."""
        return self.rewinds > 0 and any(e.note and e.note.kind == "reopen" for e in self.notes)

    @property
    def adopted_at(self) -> int | None:
        return next((e.seq for e in self.notes if e.note and e.note.kind == "adopt"), None)

    def version(self, role: str) -> int:
        """A counter of changes. It leaves out those hidden from the role, to give nothing away."""
        version = self._shown.get(None, 0) + self._shown.get(role, 0) - 1
        if role in self.orders.entries:
            # An earlier holder's orders are left out, or the next one could count them.
            version += self.orders.changes(role, self.moved_for_since(role))
        return version

    @property
    def activity(self) -> int:
        """A counter of changes that leaves out prepared moves and orders, at which no bot stirs."""
        return self.last - self._shown.get(NOBODY, 0)

    def made_by(self, role: str) -> int:
        return self._made.get(role, 0)

    def steps(self) -> list[LogEntry]:
        """The entries of the line that everyone may know of."""
        return [entry for entry in self.line if entry.only is None]

    def made_for(self, noted: LogEntry) -> list[LogEntry]:
        """The moves that were made for the role that this entry's note says was skipped."""
        if not noted.note or noted.note.kind not in ("skip", "timeout"):
            return []
        end = first = bisect_left(self.line, noted.seq, key=lambda entry: entry.seq)
        if end == len(self.line) or self.line[end].seq != noted.seq:
            return []
        while self.line[first].joined:
            first -= 1
        return [entry for entry in self.line[first : end + 1] if entry.by == noted.note.role]

    def events(self, up_to: int | None = None) -> Iterator[Event]:
        for entry in self.line:
            if up_to is not None and entry.seq > up_to:
                return
            yield from entry.events

    def why_no_undo(self, seat: str) -> str | None:
        last = self._last_shown(seat)
        if last.move is None or last.seq <= self.options.opening:
            return "There is nothing to undo."
        if last.by == DICE and not last.verified and self.options.dice == "watcher":
            return "Undo stops at the roll. If it was mistyped, the Watcher can correct it."
        if last.by == DICE:
            return "Undo stops at the roll: the dice stay as they fell."
        if last.note is not None:
            return "Undo stops at a skipped turn."
        if last.by != seat:
            return "Undo stops at another player’s move."
        if last is not self.line[-1] or any(event.reveals for event in last.events):
            return "Undo stops at a reveal, and while a rival’s cards are sealed."
        return None

    def _last_shown(self, seat: str) -> LogEntry:
        return next(entry for entry in reversed(self.line) if entry.shown_to(seat))


def _kind(entry: LogEntry) -> tuple[str | None, str]:
    return entry.by, entry.move["do"] if entry.move else ""


def _latest(gone: Iterable[TakenBack]) -> tuple[TakenBack, ...]:
    """Only the last version of each move, so that one seat's rewrites crowd out nobody's cards."""
    newest_first = sorted(gone, key=lambda taken: (taken.id, taken.entry.seq), reverse=True)
    kept: dict[object, TakenBack] = {}
    for taken in newest_first:
        kept.setdefault((_kind(taken.entry), taken.ordinal), taken)
    return tuple(kept.values())[:TAKEN_BACK][::-1]


def _noted(entry: LogEntry, request: RewindRequest | None) -> tuple[LogEntry, ...]:
    """The entry if it has a note, after a note of its own for any request that it lets lapse."""
    answers = entry.request or (entry.note and entry.note.kind in _ANSWERS)
    lapse = (replace(entry, note=Note("lapse")),) if request and not answers else ()
    return (*lapse, entry) if entry.note else lapse
