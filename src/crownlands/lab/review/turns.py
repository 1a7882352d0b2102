"""Splits a record into one seat's turns, each with the game as the seat then knew it."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from crownlands import catalog, setups
from crownlands.core.errors import IllegalMove
from crownlands.core.game import Engine, Game
from crownlands.core.moves import Move
from crownlands.core.records.record import Record
from crownlands.core.records.replay import replay
from crownlands.core.review import Reviewable


class Turn(NamedTuple):
    """All that a seat did in answer to one question."""

    after: int
    """How many of the record's moves had been made when the question was first asked."""
    called: str
    start: Engine[Any]
    """The game before the seat's moves. It may hold rivals' secrets, so only `imagine` reads it."""
    moves: list[Move]


@dataclass
class _OpenTurn:
    """A turn whose question still stands."""

    question: str | None
    after: int
    start: Engine[Any]
    own: list[Move] = field(default_factory=list)
    others: list[Move] = field(default_factory=list)
    theirs: bool = True


def reviewable(game: Game) -> Reviewable:
    assert game.review is not None
    part: Reviewable = catalog.part(game.review)
    return part


def turns_of(record: Record, seat: str, played_for: Collection[int] = ()) -> Iterator[Turn]:
    """The turns that the seat finished, except any with a move whose index is in `played_for`."""
    match = setups.reopen(record)
    game, steps, turn = match.setup.game, replay(match, record), None
    for index in range(len(record.moves)):
        question = match.engine.question(seat)
        if turn is not None and turn.question != question:
            yield from _finished(game, turn)
            turn = None
        if turn is None and question is not None:
            turn = _OpenTurn(question, index, match.engine.copy())
        move = next(steps).move
        if turn is None:
            continue
        if _verb(move) in game.endings and match.over:
            return  # The turn was cut short, and any cards that it sealed stay secret.
        if move.by == seat:
            turn.own.append(move)
            turn.theirs &= index not in played_for
        else:
            turn.others.append(move)
    if turn is not None:
        yield from _finished(game, turn)


def _finished(game: Game, turn: _OpenTurn) -> Iterator[Turn]:
    called = reviewable(game).called(turn.start)
    if not (called and turn.own and turn.theirs):
        return
    # Where all write at once, the seat saw what rivals did openly, and never what they sealed.
    for move in _open_moves(game, turn.others):
        with suppress(IllegalMove):  # It may have built on one of the seat's own.
            turn.start.check(move)
            turn.start.apply(move)
    last_seal = [move for move in turn.own if _verb(move) in game.seals][-1:]
    if turn.own[0].by in turn.start.awaiting:
        yield Turn(turn.after, called, turn.start, _open_moves(game, turn.own) + last_seal)


def _open_moves(game: Game, moves: list[Move]) -> list[Move]:
    return [move for move in moves if _verb(move) not in (*game.seals, *game.endings)]


def _verb(move: Move) -> object:
    return move.__struct_config__.tag
