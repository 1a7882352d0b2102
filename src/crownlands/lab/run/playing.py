"""Plays one game of a plan, and records what a playtest needs of it."""

import signal
import sys
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cached_property, lru_cache
from itertools import compress
from random import Random
from typing import Any, Literal, NoReturn

import msgspec

from crownlands import catalog, setups
from crownlands.bots import Bot
from crownlands.catalog import named_bots
from crownlands.core.game import Engine
from crownlands.core.match import Match, Seen
from crownlands.core.metrics import Tally, tallies_of
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.records.record import read_record, write_setup
from crownlands.core.records.replay import replay
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.lab.analysis.lead_changes import LeadChanges, leads
from crownlands.lab.analysis.sides import Sides, by_side, lineup, side_of, sides_of
from crownlands.lab.run.passing import PASSING, PassingBot
from crownlands.lab.run.plan import PlaytestPlan
from crownlands.lab.run.recorder import Recorder

MAX_MOVES = 20_000
"""A game that has not ended by then is cut off."""
MOVE_SECONDS = 60
"""CPU seconds for one move of a user's bot, where the system can count them."""

Status = Literal["finished", "cut off", "crashed"]
Task = tuple[tuple[bytes, ...], int]
"""Some plans as JSON, and the number of the game to play of each."""


class GameCrashed(Exception):
    """A bot or the engine failed in a game that had to be sound."""


class RealmResult(msgspec.Struct, frozen=True):
    """What `RealmMetrics` says of a finished game. Its lists are by seat, or empty."""

    victory: str = ""
    factions: list[str] = []
    half_time: list[int] = []
    """The land that each seat held then."""
    barred: list[str] = []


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
    """Sides that draw share the win, and a team's seats share its part."""
    moves: int
    length: int
    leads: LeadChanges | None
    uses: list[dict[str, int]]
    fates: list[dict[str, bool]]
    chances: list[list[float]]
    """Of winning, as each period began and at the end."""
    error: str | None
    culprit: str | None
    """The entrant on whose move it crashed."""
    plan: bytes
    played: bytes
    """The moves and dice, compressed. Few records are ever wanted."""
    sides: Sides
    lineup: list[int]
    """The index of each seat's bot among the plan's."""
    realms: RealmResult
    tallies: dict[str, Tally] = {}

    @property
    def first_bot_seat(self) -> int:
        """Where the plan's first bot sat in this game."""
        return self.lineup.index(0)

    @property
    def in_teams(self) -> bool:
        return len(self.sides) < len(self.wins)

    @property
    def side_wins(self) -> list[float]:
        """Each side's share of the win."""
        return _side_wins(self.wins, self.sides)

    @property
    def drawn(self) -> bool:
        return max(self.side_wins) < 1

    def win_of(self, seat: int) -> float:
        """The share of the win that went to the seat's side."""
        return self.side_wins[side_of(seat, self.sides)]

    @property
    def record(self) -> Json:
        record: Json = msgspec.json.decode(self.record_json())
        return record | {"moves": [{"by": move["by"], **move} for move in record["moves"]]}

    def record_json(self) -> bytes:
        """The record on one line. Its two halves are joined as they are, which is quick."""
        setup = _start(self.plan, self.number).setup_json
        return setup[:-1] + b"," + zlib.decompress(self.played)[1:]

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


def play_batch(tasks: list[Task]) -> list[list[GameResult]]:
    """A worker's job. What bots print goes to standard error, so that it cannot spoil `--json`."""
    with redirect_stdout(sys.stderr):
        return [[_play(packed, number) for packed in plans] for plans, number in tasks]


def play(plan: PlaytestPlan, number: int) -> GameResult:
    return play_batch([((msgspec.json.encode(plan),), number)])[0][0]


class _Start:
    """Where a plan's games begin on one of its maps."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.sides = sides_of(match)
        self.opening: list[Json] = match.record()["moves"]

    @cached_property
    def setup_json(self) -> bytes:
        return msgspec.json.encode(write_setup(self.match.setup))


@lru_cache(maxsize=32)
def _decoded(packed: bytes) -> tuple[PlaytestPlan, list[_Start]]:
    plan = msgspec.json.decode(packed, type=PlaytestPlan)
    # A tournament has hundreds of plans, which differ only in their bots and seeds.
    return plan, _starts(plan.start_json())


@lru_cache(maxsize=32)
def _starts(packed: bytes) -> list[_Start]:
    plan = msgspec.json.decode(packed, type=PlaytestPlan)
    return [_Start(plan.begin(map)) for map in range(len(plan.maps))]


def _start(packed: bytes, number: int) -> _Start:
    plan, starts = _decoded(packed)
    return starts[number // len(plan.seats) % len(starts)]


def _play(packed: bytes, number: int) -> GameResult:
    plan, start = _decoded(packed)[0], _start(packed, number)
    rng, sides = Random(f"playtest {plan.seed} {number}"), start.sides
    secret = new_secret(plan.dice or rng.getrandbits(64))
    match = start.match.branch(secret)
    game, board = match.setup.game, match.setup.board
    seating = list(range(len(plan.bots))) if plan.pinned else lineup(plan.bots, sides, number)
    entrants = [plan.bots[index] for index in seating]
    seeds = [rng.getrandbits(32) for _ in entrants]
    names = [named_bots.drawn(game, name, rng) for name in entrants]
    recorder, error, culprit = Recorder(match), None, None
    try:
        bots = {}
        for seat, name, seed in zip(plan.seats, names, seeds, strict=True):
            recorder.mover = seat
            bots[seat] = _new_bot(match, name, seed)
        recorder.play_out(bots, MAX_MOVES)
    except (Exception, SystemExit) as failure:
        place = ""
        if recorder.mover in plan.seats:
            at = plan.seats.index(recorder.mover)
            culprit, place = entrants[at], f", by {recorder.mover} ({names[at]})"
        error = f"Move {len(plan.opening) + len(recorder.moves) + 1}{place}: {_error_text(failure)}"
    status: Status = "crashed" if error else "finished" if match.over else "cut off"
    winners = match.winners if status == "finished" else []
    won = _side_wins([seat in winners for seat in plan.seats], sides)
    wins = [won[n] / len(sides[n]) for n in (side_of(seat, sides) for seat in range(len(names)))]
    # Only the opening can have rolls that did not come from the secret.
    opening = [(move, False) for move in start.opening]
    proof = DiceSource(secret).proof(opening, reveal=status == "finished")
    played = {"moves": [*start.opening, *recorder.moves], "dice": proof}
    return GameResult(
        number,
        status,
        board.name if board else None,
        entrants,
        names,
        wins,
        len(recorder.moves),
        recorder.length,
        _leads(recorder, sides, won),
        [recorder.uses[seat] for seat in plan.seats],
        [recorder.metrics.fates(recorder.health[seat]) for seat in plan.seats],
        [[round(each.get(seat, 0), 2) for each in recorder.standings] for seat in plan.seats],
        error,
        culprit,
        packed,
        zlib.compress(msgspec.json.encode(played), 1),
        sides,
        seating,
        _realms(recorder) if status == "finished" else RealmResult(),
        tallies_of(recorder.metrics, match.engine) if status == "finished" else {},
    )


def _side_wins(wins: Sequence[float], sides: Sides) -> list[float]:
    won = [bool(each) for each in by_side(wins, sides)]
    return [each / max(1, sum(won)) for each in won]


def _leads(recorder: Recorder, sides: Sides, won: list[float]) -> LeadChanges | None:
    seats = recorder.match.seats
    names = [seats[side[0]] for side in sides]
    totals = (
        by_side([each.get(s, 0) for s in seats], sides) for each in recorder.standings if each
    )
    standings = [dict(zip(names, each, strict=True)) for each in totals]
    return leads(standings, list(compress(names, won)))


def _realms(recorder: Recorder) -> RealmResult:
    if (metrics := recorder.realms) is None:
        return RealmResult()
    engine, seats = recorder.match.engine, recorder.match.seats
    taken, land = metrics.factions_taken(engine), recorder.land_at_half_time()
    return RealmResult(
        metrics.victory(engine),
        [taken.get(seat, "") for seat in seats if taken],
        [land[seat] for seat in seats if land],
        metrics.barred(engine),
    )


def _error_text(failure: BaseException) -> str:
    return f"{type(failure).__name__}: {failure}"[:500].encode(errors="backslashreplace").decode()


def _new_bot(match: Match, name: str, seed: int) -> Bot:
    if name == PASSING:
        return PassingBot(match.setup.game, seed)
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
