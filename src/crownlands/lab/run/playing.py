"""Plays one game of a plan, and records what a playtest needs of it."""

import signal
import sys
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import lru_cache
from random import Random
from typing import Any, Literal, NoReturn

import msgspec

from crownlands import catalog, setups
from crownlands.bots import Bot
from crownlands.catalog import named_bots
from crownlands.core.game import Engine
from crownlands.core.match import Match, Seen
from crownlands.core.records.dice import new_secret
from crownlands.core.records.record import read_record, write_setup
from crownlands.core.records.replay import replay
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.lab.analysis.lead_changes import LeadChanges, leads
from crownlands.lab.run.plan import PlaytestPlan

MAX_MOVES = 20_000
"""A game that has not ended by then is cut off."""
MOVE_SECONDS = 60
"""CPU seconds for one move of a user's bot, where the system can count them."""

Status = Literal["finished", "cut off", "crashed"]


class GameCrashed(Exception):
    """A bot or the engine failed in a game that had to be sound."""


class GameResult(msgspec.Struct, frozen=True):
    """What happened in one game between bots. Its lists are by seat, in turn order."""

    number: int
    status: Status
    map: str | None
    entrants: list[str]
    """The bots as the plan names them."""
    bots: list[str]
    """The same, with each `mixed` drawn."""
    wins: list[float]
    """Seats that win together share the win."""
    moves: int
    length: int
    leads: LeadChanges | None
    uses: list[dict[str, int]]
    fates: list[dict[str, bool]]
    chances: list[list[float]]
    """Of winning, as each period began and at the end."""
    error: str | None
    plan: bytes
    played: bytes
    """The moves and dice, compressed. Few records are ever wanted."""

    @property
    def first_bot_seat(self) -> int:
        """Where the plan's first bot sat in this game."""
        return self.number % len(self.wins)

    @property
    def record(self) -> Json:
        start = _start(*_decoded(self.plan), self.number)
        return {**write_setup(start.setup), **msgspec.json.decode(zlib.decompress(self.played))}

    def uncrashed(self) -> "GameResult":
        """This result. Raises GameCrashed if the game crashed."""
        if self.error:
            raise GameCrashed(f"Game {self.number + 1} crashed. {self.error}")
        return self

    def turns(self) -> Iterator[Engine[Any]]:
        """Replay the game, pausing where each seat is first awaited in each round or month.

        The engine is changed in place.
        """
        record = read_record(self.record)
        match, seen = setups.reopen(record), set()
        metrics = catalog.metrics(match.setup.game)
        for _ in replay(match, record):
            for seat in match.engine.awaiting[:1]:
                turn = metrics.period(match.engine), seat
                if seat != DICE and turn not in seen:
                    seen.add(turn)
                    yield match.engine


def play_batch(packed: tuple[bytes, ...], numbers: range) -> list[list[GameResult]]:
    """A worker's task: for each number, play that game of every plan.

    What bots print goes to standard error, so that it cannot spoil `--json`.
    """
    with redirect_stdout(sys.stderr):
        return [[_play(each, n) for each in packed] for n in numbers]


def play(plan: PlaytestPlan, number: int) -> GameResult:
    return play_batch((msgspec.json.encode(plan),), range(number, number + 1))[0][0]


@lru_cache(maxsize=32)
def _decoded(packed: bytes) -> tuple[PlaytestPlan, list[Match]]:
    plan = msgspec.json.decode(packed, type=PlaytestPlan)
    return plan, [plan.begin(map) for map in range(len(plan.maps))]


def _start(plan: PlaytestPlan, starts: list[Match], number: int) -> Match:
    return starts[number // len(plan.seats) % len(starts)]


def _play(packed: bytes, number: int) -> GameResult:
    plan, starts = _decoded(packed)
    rng, count = Random(f"playtest {plan.seed} {number}"), len(plan.seats)
    match = _start(plan, starts, number).branch(new_secret(rng.getrandbits(64)))
    game, board = match.setup.game, match.setup.board
    entrants = [plan.bots[(seat - number) % count] for seat in range(count)]
    seeds = [rng.getrandbits(32) for _ in entrants]
    names = [named_bots.drawn(game, name, rng) for name in entrants]
    recorder, error = _Recorder(match), None
    try:
        recorder.play_out(
            {
                seat: _new_bot(match, name, seed)
                for seat, name, seed in zip(plan.seats, names, seeds, strict=True)
            }
        )
    except (Exception, SystemExit) as failure:
        who = dict(zip(plan.seats, names, strict=True)).get(recorder.mover)
        place = f", by {recorder.mover} ({who})" if who else ""
        error = f"Move {len(plan.opening) + recorder.moves + 1}{place}: {_error_text(failure)}"
    status: Status = "crashed" if error else "finished" if match.over else "cut off"
    winners = match.winners if status == "finished" else []
    record = match.record()
    return GameResult(
        number,
        status,
        board.name if board else None,
        entrants,
        names,
        [(seat in winners) / max(1, len(winners)) for seat in plan.seats],
        recorder.moves,
        recorder.length,
        leads(recorder.standings, winners),
        [dict(recorder.uses[seat]) for seat in plan.seats],
        [recorder.metrics.fates(recorder.health[seat]) for seat in plan.seats],
        [[round(each.get(seat, 0), 2) for each in recorder.standings] for seat in plan.seats],
        error,
        packed,
        zlib.compress(msgspec.json.encode({key: record[key] for key in ("moves", "dice")}), 1),
    )


def _error_text(failure: BaseException) -> str:
    return f"{type(failure).__name__}: {failure}"[:500].encode(errors="backslashreplace").decode()


class _Recorder:
    """Plays a match to its end, and notes the standings and what each seat uses."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.metrics = catalog.metrics(match.setup.game)
        self.mover = ""
        self.moves = 0
        self.length = self.metrics.period(match.engine)
        self.standings = [self.metrics.standing(match.engine)]
        self.uses: dict[str | None, Counter[str]] = {seat: Counter() for seat in match.seats}
        self.health: dict[str, list[int]] = {seat: [] for seat in match.seats}

    def play_out(self, bots: dict[str, Bot]) -> None:
        match, metrics, uses = self.match, self.metrics, self.uses
        last = metrics.cut_off(match.engine)
        while (awaited := match.engine.awaiting) and self.moves < MAX_MOVES:
            self.mover = seat = awaited[0]
            if seat == DICE:
                events = match.advance(match.next_roll(), verified=True)
            else:
                move = match.engine.read(bots[seat].choose(match.seen_by(seat)))
                if move.by != seat:
                    raise ValueError(f"The bot moved for {move.by}.")
                events = match.advance(move)
            self.moves += 1
            for event in events:
                for item, count in metrics.used(event):
                    uses[event.seat][item] += count
            if (period := metrics.period(match.engine)) != self.length and not match.over:
                self._note_period()
                if period > last:
                    return
                self.length = period
        self._note_period()

    def _note_period(self) -> None:
        self.standings.append(self.metrics.standing(self.match.engine))
        for seat, health in self.health.items():
            health.append(self.metrics.health(self.match.engine, seat))


def _new_bot(match: Match, name: str, seed: int) -> Bot:
    bot: Bot = named_bots.new_bot(match.setup.game, name, seed)
    timed = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    return _TimeLimitedBot(bot) if timed and named_bots.is_own(name) else bot


class _TimeLimitedBot:
    """Wraps a user's bot, so that one which never answers crashes its game."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def choose(self, seen: Seen) -> Json:
        with _alarm():
            return self._bot.choose(seen)


@contextmanager
def _alarm() -> Iterator[None]:
    def time_out(*_: object) -> NoReturn:
        raise TimeoutError(f"The bot thought for more than {MOVE_SECONDS} seconds.")

    signal.signal(signal.SIGPROF, time_out)
    signal.setitimer(signal.ITIMER_PROF, MOVE_SECONDS, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
