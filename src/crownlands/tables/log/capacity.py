"""How much a table may hold, and how much of that one role may use up."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import msgspec

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.records import annotations
from crownlands.core.records.scenario import MAX_ANNOTATIONS, MAX_TEXT
from crownlands.core.seats import DICE
from crownlands.tables.log.history import History, LogEntry

MAX_ENTRIES = 50_000
UNIT = 1_600
"""The bytes of an ordinary entry with its snapshot. A larger one weighs more than 1."""
MAX_BYTES = MAX_ENTRIES * UNIT

OWN_SHARE = 2_000
"""The weight that a role may add whatever the others do."""
LEAD = 5
"""What it may add besides, for each unit of the others' public moves."""
CHANGES = 100
"""Notes about one place, beyond which only the host may add more."""
WRITING = 300
"""The weight that a role may add in annotations and prepared moves before anyone has moved."""
WRITING_LEAD = 1
"""What it may add besides, for each unit of the others' public moves."""
ORDERING = 500
"""The weight that a seat may add in orders before anyone has moved."""
ORDERING_LEAD = 2
"""What it may add besides, for each unit of public moves."""

HOST_RESERVE = 6_000
"""The weight that a full table still takes for running it."""
ROLE_RESERVE = 600
"""The weight that it still takes from each role, to end the game."""
MAX_IMPORTED = 1.25
"""An import may be this many full tables, so that one which used its reserves comes back."""

START_BYTES = 32_000
PROVINCE_BYTES = 500
POSITION_BYTES = 2_000_000
REFUSALS = 5_000
"""Refused requests whose answers a table keeps for their repeats."""


SizedEntry = tuple[LogEntry, int]
"""An entry, and the bytes that it and its snapshot take in the database."""


class Usage(NamedTuple):
    """What a table's log takes up. Weights are by role, and under None for running the table."""

    entries: int = 0
    bytes: int = 0
    spent: Mapping[str | None, float] = {}
    public: Mapping[str | None, float] = {}
    reserved: Mapping[str | None, float] = {}
    """What has been drawn from the reserves, since the table became full."""
    ending: bool = False
    """Whether someone has asked to end the game since then."""
    written: Mapping[str, float] = {}
    """By writer, the weight of annotations and prepared moves."""
    ordered: Mapping[str, float] = {}
    """By seat, the weight of orders."""

    @property
    def full(self) -> bool:
        return _is_full(self.entries, self.bytes)

    def after(self, log: Iterable[SizedEntry], game: Game) -> "Usage":
        entries, size, ending = self.entries, self.bytes, self.ending
        spent, public, reserved = dict(self.spent), dict(self.public), dict(self.reserved)
        written, ordered = self.written, self.ordered
        for entry, added in log:
            role, weight = _payer(entry), max(1, added / UNIT)
            if entry.writer is not None:
                written = {**written, entry.writer: written.get(entry.writer, 0) + weight}
            if entry.orders:
                ordered = {**ordered, entry.orders.seat: ordered.get(entry.orders.seat, 0) + weight}
            spent[role] = spent.get(role, 0) + weight
            if entry.only is None:
                public[role] = public.get(role, 0) + weight
            if _is_full(entries, size):
                ending = ending or _ends(entry, game)
                # Other moves got in under an earlier, higher limit, and must not use up a reserve.
                if ending or role is None:
                    reserved[role] = reserved.get(role, 0) + weight
            entries, size = entries + 1, size + added
        return Usage(entries, size, spent, public, reserved, ending, written, ordered)


def check_room(used: Usage, entry: LogEntry, game: Game) -> None:
    """Raise IllegalMove if a full table cannot take the request that begins with this entry."""
    if not used.full:
        return
    role = _payer(entry)
    limit = f"{MAX_ENTRIES:,} entries" if used.entries > MAX_ENTRIES else _megabytes(MAX_BYTES)
    if used.reserved.get(role, 0) >= (HOST_RESERVE if role is None else ROLE_RESERVE):
        raise IllegalMove(f"This table has passed its limit of {limit}. You can still download it.")
    # A vote to finish counts only once the month is played out, and a roll may have to come first.
    if not (role in (None, DICE) or used.ending or _ends(entry, game)):
        raise IllegalMove(
            f"This table has reached its limit of {limit}. You can still end the game or "
            "download it, and What if goes on at a new table."
        )


def check_share(used: Usage, entry: LogEntry) -> None:
    """Raise IllegalMove if the entry's role has added far more than all the others."""
    role = _payer(entry)
    if role is None or used.spent.get(role, 0) < OWN_SHARE:
        return
    # Secret entries are left out, so that a refusal says nothing of them.
    others = sum(weight for each, weight in used.public.items() if each not in (role, None))
    if used.spent[role] >= OWN_SHARE + LEAD * others:
        raise IllegalMove(
            "You have made far more moves than the others at this table. "
            "Until they have played, you can only finish your turn."
        )


def check_writing(used: Usage, entry: LogEntry) -> None:
    """Raise IllegalMove if the entry's writer has written far more than the table has played."""
    if used.full:
        raise IllegalMove("This table is full, so nothing more can be written at it.")
    played = sum(weight for each, weight in used.public.items() if each not in (entry.writer, None))
    if used.written.get(entry.writer or "", 0) >= WRITING + WRITING_LEAD * played:
        raise IllegalMove(
            "You have written a great deal at this table. There is room for more as play goes on."
        )


def check_names(standing: Mapping[str, str], new: Mapping[str, str], seat: str, seats: int) -> None:
    """Raise IllegalMove if the seat would take more than its share of a table's annotations."""
    had, has = (
        [text for key, text in texts.items() if annotations.seat_of(key) == seat]
        for texts in (standing, annotations.overlaid(standing, new))
    )
    # One share is left for the host or the game master.
    names, letters = MAX_ANNOTATIONS // (seats + 1), MAX_TEXT // (seats + 1)
    if len(has) > max(names, len(had)) or len("".join(has)) > max(letters, len("".join(had))):
        raise IllegalMove(
            f"A seat at this table keeps {names:,} names at most, of {letters:,} characters in "
            "all. Remove some first."
        )


def check_ordering(used: Usage, seat: str) -> None:
    """Raise IllegalMove if the seat has changed its orders far more than the table has played."""
    if used.full:
        raise IllegalMove("This table is full, so it takes no more orders.")
    played = sum(weight for each, weight in used.public.items() if each is not None)
    if used.ordered.get(seat, 0) >= ORDERING + ORDERING_LEAD * played:
        raise IllegalMove(
            "You have changed your orders very often. There is room for more as play goes on."
        )


def check_changes(history: History, place: str) -> None:
    """Raise IllegalMove if a place has been changed too often for any but the host to do so."""
    if sum(e.note is not None and e.note.role == place for e in history.notes) >= CHANGES:
        raise IllegalMove(f"That place has changed {CHANGES} times. Ask the host to do it.")


def check_unnoted(history: History) -> None:
    """Raise IllegalMove if players have changed too often what leaves no note, such as arms."""
    if history.unnoted >= CHANGES:
        raise IllegalMove(
            f"That has been changed {CHANGES} times at this table, which is the limit."
        )


def state_bytes(engine: Engine[Any]) -> int:
    return len(msgspec.json.encode(engine.snapshot()))


def check_start(setup: Setup, engine: Engine[Any], inherited: int = 0) -> None:
    """Raise InvalidRecord if a new table would be too large from its first move.

    `inherited` is the size of the episode before, so that no campaign is cut short.
    """
    if len(msgspec.json.encode(setup.position)) > POSITION_BYTES:
        raise InvalidRecord(
            f"The position is over {_megabytes(POSITION_BYTES)}, which is the limit."
        )
    provinces = len(setup.board.provinces) if setup.board else 0
    most = START_BYTES + PROVINCE_BYTES * provinces + inherited
    if (size := state_bytes(engine)) > most:
        raise InvalidRecord(
            f"The starting position is too large for a table, which saves it after every move: "
            f"it takes {size // 1000:,} KB, and the limit is {most // 1000:,} KB."
        )


def check_import(moves: int, size: int) -> None:
    """Raise InvalidRecord if a record of so many moves and stored bytes is too large."""
    if moves > (most := int(MAX_IMPORTED * MAX_ENTRIES)):
        raise InvalidRecord(f"The record has {moves:,} moves; a table takes {most:,} at most.")
    if size > (most := int(MAX_IMPORTED * MAX_BYTES)):
        raise InvalidRecord(f"As a table, this record would take over {_megabytes(most)}.")


def _is_full(entries: int, size: int) -> bool:
    # Entry 0 is the start, which is no move.
    return entries > MAX_ENTRIES or size >= MAX_BYTES


def _payer(entry: LogEntry) -> str | None:
    """Whose share the entry counts against. A skip is the host's doing, not the absent role's."""
    if entry.orders:
        return entry.orders.seat
    return None if entry.note else entry.by


def _ends(entry: LogEntry, game: Game) -> bool:
    return entry.move is not None and entry.move["do"] in game.endings


def _megabytes(size: int) -> str:
    return f"{size / 10**6:g} MB"
