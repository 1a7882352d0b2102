"""What the server asks of a bot's process, and how that process answers."""

import time
import traceback
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from crownlands import catalog
from crownlands.core.dice import DiceSource
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.match import Match
from crownlands.core.shapes import Json
from crownlands.workers.pickling import pack


class BotSpec(NamedTuple):
    """One bot. A process that is asked for the same mind again still has its plans."""

    seat: str
    level: str
    seed: int
    serial: int


class BotRequest(NamedTuple):
    mind: BotSpec
    awaited: bool
    """Whether a move is due. If not, the bot may react."""
    setup: Setup
    engine: Engine[Any]


class BotReply(msgspec.Struct, frozen=True):
    move: Json | None = None
    reacts: bool = True
    fault: str | None = None
    seconds: float = 0
    """The CPU time that it took."""


def pose(mind: BotSpec, match: Match, *, awaited: bool) -> bytes:
    """A call for a worker, which holds neither the dice nor a rival's secrets."""
    setup, engine = replace(match.setup, position=None), match.engine.imagine(mind.seat, 0)
    return pack((_solve, (BotRequest(mind, awaited, setup, engine),)))


@lru_cache(maxsize=64)
def _bot(game: Game, mind: BotSpec) -> Any:
    return catalog.bot_class(game, mind.level)(seed=mind.seed)


def _solve(puzzle: BotRequest) -> bytes:
    """A thought as JSON, so that the server never unpickles what a user's bot made."""
    try:
        seen = Match(puzzle.setup, puzzle.engine, DiceSource(None)).seen_by(puzzle.mind.seat)
        bot = _bot(puzzle.setup.game, puzzle.mind)
        react, start = getattr(bot, "react", None), time.process_time()
        move = bot.choose(seen) if puzzle.awaited else react and react(seen)
        move, seconds = dict(move) if move else None, time.process_time() - start
        return msgspec.json.encode(BotReply(move, react is not None, seconds=seconds))
    except Exception:
        fault = traceback.format_exc().encode(errors="backslashreplace").decode()
        return msgspec.json.encode(BotReply(fault=fault))
