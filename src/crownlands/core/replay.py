"""Playing a record's moves, and checking its dice."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from crownlands.core.dice import DiceSource, commitment
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Throw
from crownlands.core.match import Match
from crownlands.core.moves import Move, plain
from crownlands.core.record import Record
from crownlands.core.seats import DICE


class IllegalRecordedMove(InvalidRecord, IllegalMove):
    """A record holds an illegal move, which makes it both kinds of error."""


class Step(NamedTuple):
    move: Move
    verified: bool
    events: list[Event]


def replay(match: Match, record: Record) -> Iterator[Step]:
    """Play the record's moves on its new match, pausing after each."""
    typed = _typed(record)
    for number, given in enumerate(record.moves, 1):
        verified = number not in typed
        move, events = _play(match, record, number, given, verified)
        yield Step(move, verified and move.by == DICE, events)


def play_through(match: Match, record: Record) -> None:
    """As `replay`, without the pauses."""
    match.table = record.table
    typed, read, advance = _typed(record), match.engine.read, match.advance
    for number, given in enumerate(record.moves, 1):
        try:
            advance(read(given), verified=number not in typed)
        except (IllegalMove, InvalidRecord):
            _play(match, record, number, given, number not in typed)


def _typed(record: Record) -> Container[int]:
    """The numbers of the moves whose dice, if any, did not come from the secret."""
    return set(record.dice.unverified if record.dice else range(1, len(record.moves) + 1))


def _play(
    match: Match, record: Record, number: int, given: object, verified: bool
) -> tuple[Move, list[Event]]:
    try:
        try:
            move = match.engine.read(given)
            return move, match.advance(move, verified=verified)
        except IllegalMove:
            if not isinstance(given, dict):
                raise
            move = match.engine.read(match.engine.respell(given))
            return move, match.advance(move, verified=verified)
    except (IllegalMove, InvalidRecord) as error:
        raise IllegalRecordedMove(f"move {number}: {error}{_drift(match, record)}") from None


def _drift(match: Match, record: Record) -> str:
    ours = match.setup.game.revision
    if record.revision in (None, ours):
        return ""
    return f" The game was played under revision {record.revision} of the rules; this is {ours}."


class RecordedRoll(NamedTuple):
    number: int
    """Of the move, from 1."""
    throw: Throw
    faces: list[int]
    verified: bool


def rolls(match: Match, record: Record) -> Iterator[RecordedRoll]:
    throw = match.engine.throw() if match.awaiting == [DICE] else None
    for number, step in enumerate(replay(match, record), 1):
        if throw is not None and step.move.by == DICE:
            yield RecordedRoll(number, throw, plain(step.move)["faces"], step.verified)
        throw = match.engine.throw() if match.awaiting == [DICE] else None


class DiceCounts(NamedTuple):
    verified: int
    unverified: int


def verify(match: Match, record: Record) -> DiceCounts:
    """Count the rolls that the record's secret proves. Raises InvalidRecord if it is false."""
    if record.dice is None:
        raise InvalidRecord("The record has no dice proof.")
    dice_source = DiceSource.of(record.dice)
    if dice_source.secret is None:
        raise InvalidRecord("The record has no dice secret: that is revealed when the game ends.")
    if commitment(dice_source.secret) != record.dice.hash:
        raise InvalidRecord("The dice secret does not match the hash that was published.")
    verified = unverified = 0
    for number, throw, shown, claimed in rolls(match, record):
        if claimed and shown != (proved := dice_source.faces(throw)):
            raise InvalidRecord(
                f"move {number}: the dice show {shown}, but the secret gives {proved}."
            )
        verified += claimed
        unverified += not claimed
        dice_source = dice_source.after(throw)
    return DiceCounts(verified, unverified)
