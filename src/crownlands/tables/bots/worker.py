"""What the server asks of a bot's process, and how that process answers."""

import time
import traceback
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from crownlands import catalog
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource
from crownlands.core.shapes import Json
from crownlands.workers.pickling import pack
from crownlands.workers.process import Worker, outcome

SECONDS = 15.0
"""By the clock, for one move."""


class BotSpec(NamedTuple):
    """One bot. A process that is asked for the same spec again still has its plans."""

    seat: str
    level: str
    seed: int
    serial: int


class BotRequest(NamedTuple):
    """The game as a bot's seat may imagine it, and what is wanted of the bot."""

    spec: BotSpec
    awaited: bool
    """Whether a move is due. If not, the bot may react."""
    setup: Setup
    engine: Engine[Any]


class BotReply(msgspec.Struct, frozen=True):
    """A bot's move, or the traceback of its fault."""

    move: Json | None = None
    reacts: bool = True
    fault: str | None = None
    seconds: float = 0
    """The CPU time that it took."""


class BotWorker(Worker):
    """A worker process that bots think in."""

    def think(self, spec: BotSpec, match: Match, *, awaited: bool) -> BotReply:
        answer = self.call(pack_request(spec, match, awaited=awaited), SECONDS)
        return msgspec.json.decode(outcome(answer), type=BotReply)


def pack_request(spec: BotSpec, match: Match, *, awaited: bool) -> bytes:
    """A call for a worker, which holds neither the dice nor a rival's secrets."""
    setup = replace(match.setup, position=None, scenario=None)
    engine = match.engine.imagine(spec.seat, 0)
    return pack((_answer, (BotRequest(spec, awaited, setup, engine),)))


@lru_cache(maxsize=64)
def _bot(game: Game, spec: BotSpec) -> Any:
    return catalog.bot_class(game, spec.level)(seed=spec.seed)


def _answer(request: BotRequest) -> bytes:
    """Run the bot. It replies in JSON, so that the server never unpickles what a bot made."""
    try:
        seen = Match(request.setup, request.engine, DiceSource(None)).seen_by(request.spec.seat)
        bot = _bot(request.setup.game, request.spec)
        react, start = getattr(bot, "react", None), time.process_time()
        move = bot.choose(seen) if request.awaited else react and react(seen)
        move, seconds = dict(move) if move else None, time.process_time() - start
        return msgspec.json.encode(BotReply(move, react is not None, seconds=seconds))
    except Exception:
        fault = traceback.format_exc().encode(errors="backslashreplace").decode()
        return msgspec.json.encode(BotReply(fault=fault))
