"""Playing a record's moves, and checking its dice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Throw
from crownlands.core.match import Match
from crownlands.core.moves import Move, MoveFromFile, as_dict
from crownlands.core.records.dice import DiceSource, commitment
from crownlands.core.records.record import Record
from crownlands.core.seats import DICE


class IllegalRecordedMove(InvalidRecord, IllegalMove):
    """A record holds an illegal move, which makes it both kinds of error."""


class ReplayedMove(NamedTuple):
    """One move of a record, once it has been played."""

    move: Move
    verified: bool
    """Whether it is a roll that the record says came from its secret."""
    events: list[Event]


def replay(match: Match, record: Record) -> Iterator[ReplayedMove]:
    """Play the record's moves on its new match, pausing after each."""
    unverified = _unverified(record)
    for number, given in enumerate(record.moves, 1):
        verified = number not in unverified
        try:
            move = match.engine.read(given)
            events = match.advance(move, verified=verified)
        except (IllegalMove, InvalidRecord):
            move, events = _retry(match, record, number, verified)
        yield ReplayedMove(move, verified and move.by == DICE, events)


def play_through(match: Match, record: Record) -> None:
    """Play all the record's moves on its new match. It is quicker than `replay`."""
    match.table = record.table
    unverified, read = _unverified(record), match.engine.read
    for number, given in enumerate(record.moves, 1):
        try:
            match.advance(read(given), verified=number not in unverified)
        except (IllegalMove, InvalidRecord):
            _retry(match, record, number, number not in unverified)


def _unverified(record: Record) -> set[int]:
    """The numbers of the moves whose dice, if any, did not come from the secret."""
    return set(record.dice.unverified if record.dice else range(1, len(record.moves) + 1))


def _retry(match: Match, record: Record, number: int, verified: bool) -> tuple[Move, list[Event]]:
    """Play a refused move again, forgiving the letter case of its keys.

    Every move is tried as written first, since that is quicker and nearly always right.
    """
    given, rules = record.moves[number - 1], match.setup.rules
    if isinstance(given, dict):
        given = MoveFromFile(given, [rules] + [rules[base.name] for base in match.setup.game.bases])
    try:
        move = match.engine.read(given)
        return move, match.advance(move, verified=verified)
    except (IllegalMove, InvalidRecord) as error:
        raise IllegalRecordedMove(f"move {number}: {error}{_drift(match, record)}") from None


def _drift(match: Match, record: Record) -> str:
    ours = match.setup.game.revision
    if record.revision in (None, ours):
        return ""
    return f" The game was played under revision {record.revision} of the rules; this is {ours}."


class RecordedRoll(NamedTuple):
    """One roll in a record."""

    number: int
    """Of the move, from 1."""
    throw: Throw
    faces: list[int]
    verified: bool


def rolls(match: Match, record: Record) -> Iterator[RecordedRoll]:
    return rolls_in(match, replay(match, record))


def rolls_in(match: Match, steps: Iterable[ReplayedMove]) -> Iterator[RecordedRoll]:
    """The rolls among the steps of a `replay` on this match, which has not yet begun."""
    throw = match.engine.throw() if match.awaiting == [DICE] else None
    for number, step in enumerate(steps, 1):
        if throw is not None and step.move.by == DICE:
            yield RecordedRoll(number, throw, as_dict(step.move)["faces"], step.verified)
        throw = match.engine.throw() if match.awaiting == [DICE] else None


class DiceCounts(NamedTuple):
    """How many of a record's rolls its secret proves, and how many it does not."""

    verified: int
    unverified: int


def verify(match: Match, record: Record) -> DiceCounts:
    """Count the rolls that the record's secret proves. Raises InvalidRecord if it is false."""
    return verify_rolls(record, rolls(match, record))


def verify_rolls(record: Record, found: Iterable[RecordedRoll]) -> DiceCounts:
    """`verify`, for a caller that replays the record anyway."""
    if record.dice is None:
        raise InvalidRecord("The record has no dice proof.")
    dice_source = DiceSource.of(record.dice)
    if dice_source.secret is None:
        raise InvalidRecord("The record has no dice secret: that is revealed when the game ends.")
    if commitment(dice_source.secret) != record.dice.hash:
        raise InvalidRecord("The dice secret does not match the hash that was published.")
    verified = unverified = 0
    for number, throw, shown, claimed in found:
        if claimed and shown != (proved := dice_source.faces(throw)):
            raise InvalidRecord(
                f"move {number}: the dice show {shown}, but the secret gives {proved}."
            )
        verified += claimed
        unverified += not claimed
        dice_source = dice_source.after(throw)
    return DiceCounts(verified, unverified)
