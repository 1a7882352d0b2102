"""The process in which live bots think, and the messages that it exchanges with the server."""

import faulthandler
import io
import os
import pickle
import signal
import sys
import traceback
from dataclasses import replace
from functools import lru_cache
from typing import IO, Any, NamedTuple

import cloudpickle
import msgspec

from crownlands import catalog
from crownlands.core.board import Board
from crownlands.core.dice import Cup
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.match import Match
from crownlands.core.shapes import Json

NICENESS = 5
ADVISOR = ""
"""The level of a mind that is the game's advisor, and no bot."""


class Mind(NamedTuple):
    """One bot. A process that is asked for the same mind again still has its plans."""

    seat: str
    level: str
    seed: int
    serial: int


class Puzzle(NamedTuple):
    mind: Mind
    awaited: bool
    """Whether a move is due. If not, the bot may react."""
    seconds: float
    setup: Setup
    engine: Engine[Any]


class Thought(msgspec.Struct, frozen=True):
    move: Json | None = None
    reacts: bool = True
    fault: str | None = None
    what: str = ""
    why: str = ""


def pose(mind: Mind, match: Match, seconds: float, *, awaited: bool) -> bytes:
    """A puzzle, which holds neither the dice nor a rival's secrets."""
    setup, engine = replace(match.setup, position=None), match.engine.imagine(mind.seat, 0)
    packed = io.BytesIO()
    _Pickler(packed).dump(Puzzle(mind, awaited, seconds, setup, engine))
    return packed.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Unlike Python's own, it takes an engine whose rules hold lambdas."""

    def reducer_override(self, part: object) -> object:
        if isinstance(part, Game):
            return catalog.game, (part.name,)
        if isinstance(part, Board):
            return _unpacked, (_packed(part),)
        return super().reducer_override(part)


@lru_cache(maxsize=32)
def _packed(board: Board) -> bytes:
    return pickle.dumps((board.borders, board.name, board.geometry))


@lru_cache(maxsize=32)
def _unpacked(board: bytes) -> Board:
    """The same object each time, so that a bot can tell that its plan still fits."""
    return Board(*pickle.loads(board))


@lru_cache(maxsize=64)
def _bot(game: Game, mind: Mind) -> Any:
    return catalog.bot_class(game, mind.level)(seed=mind.seed)


def _solve(puzzle: Puzzle) -> bytes:
    try:
        seen = Match(puzzle.setup, puzzle.engine, Cup(None)).seen_by(puzzle.mind.seat)
        if puzzle.mind.level == ADVISOR:
            advice = catalog.part(puzzle.setup.game.advisor)(seen)
            return msgspec.json.encode(Thought(advice.move, what=advice.what, why=advice.why))
        bot = _bot(puzzle.setup.game, puzzle.mind)
        react = getattr(bot, "react", None)
        move = bot.choose(seen) if puzzle.awaited else react and react(seen)
        return msgspec.json.encode(Thought(dict(move) if move else None, react is not None))
    except Exception:
        fault = traceback.format_exc().encode(errors="backslashreplace").decode()
        return msgspec.json.encode(Thought(fault=fault))


def _private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """What a bot prints goes to the server's log, and it has nothing to read."""
    puzzles, thoughts = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return puzzles, thoughts


def serve() -> None:
    """Answer each puzzle with a line of JSON, until the server goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    puzzles, thoughts = _private_pipes()
    polite = not hasattr(os, "nice")
    while True:
        try:
            puzzle: Puzzle = pickle.load(puzzles)
            # This shows where a bot is stuck and ends the process, even once the server is gone.
            faulthandler.dump_traceback_later(puzzle.seconds, exit=True)
            thought = _solve(puzzle)
            faulthandler.cancel_dump_traceback_later()
            thoughts.write(thought + b"\n")
            thoughts.flush()
        except (EOFError, pickle.UnpicklingError, OSError):
            os._exit(0)
        if not polite:  # Not before now, as a player may be waiting for the imports.
            os.nice(NICENESS)
            polite = True
