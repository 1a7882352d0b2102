"""Measures how hard a scenario is, by letting bots of each level play its first person's seat."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from statistics import median_low

import msgspec
from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.prose import counted
from crownlands.core.records.record import Record
from crownlands.core.shapes import Json
from crownlands.lab.playtest import CANCELLED, FIGURES, GAMES, RECORDS
from crownlands.lab.report.games_csv import games_csv
from crownlands.lab.run.executor import GameExecutor, WorkerFailed, results
from crownlands.lab.run.passing import PASSING
from crownlands.lab.run.plan import PlaytestPlan, bounded, with_scenario_bots
from crownlands.lab.run.playing import GameResult

QUICK_HARD = "hard/200"
"""`hard` with so little time to think that a game takes about a second."""
STAGES = (
    ({"Passing every turn": PASSING, "Easy": "easy", "Normal": "normal"}, 10, 20, 1.5),
    ({"Hard, in a hurry": QUICK_HARD}, 2, 10, 1.5),
)
"""The levels that play side by side, the fewest and most games of each, and their seconds."""
OFTEN, SOMETIMES = 0.6, 0.25


class DifficultyJob(msgspec.Struct, frozen=True):
    """A scenario whose difficulty is to be measured, as it waits in the Workshop's queue."""

    plan: PlaytestPlan
    player: str
    """The seat that each level plays."""

    @property
    def total(self) -> int:
        """The most games that it plays."""
        return sum(len(levels) * games for levels, _, games, _ in STAGES)

    def plan_for(self, bot: str) -> PlaytestPlan:
        seats = zip(self.plan.seats, self.plan.bots, strict=True)
        return replace(self.plan, bots=tuple(bot if s == self.player else b for s, b in seats))


def difficulty_job(record: Record) -> DifficultyJob:
    """The job for a scenario with no moves. Raises InvalidRecord."""
    scenario, game = record.scenario, catalog.game(record.game)
    if scenario is None or not (people := scenario.people(record.seats)):
        raise InvalidRecord("The computer plays every seat. Leave one to a person first.")
    rules, seats = bounded(game, record.rules), tuple(record.seats)
    plan = PlaytestPlan(game.name, seats, (), rules, (record.map,), position=record.position)
    plan = with_scenario_bots(plan, scenario)
    bots = tuple(QUICK_HARD if bot == "hard" else bot for bot in plan.bots)
    return DifficultyJob(replace(plan, bots=bots, dice=scenario.seed).checked(), people[0])


def run_difficulty(
    job: DifficultyJob,
    folder: Path,
    executor: GameExecutor,
    *,
    progress: Callable[[int, int], None] = lambda done, total: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Json:
    """As `run_playtest`. Each level plays its fewest games, and then as many as time allows."""
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    played: dict[str, list[GameResult]] = {}
    stopped = None
    with games_csv(folder / GAMES, [job.plan]) as rows:
        try:
            for done, (label, game) in enumerate(_games(job, executor, cancelled), 1):
                played.setdefault(label, []).append(game)
                rows.add(label, job.plan.seats, game)
                progress(done, job.total)
        except WorkerFailed as failure:
            stopped = str(failure)
    seat = job.plan.seats.index(job.player)
    levels = {label: _level(games, seat) for label, games in played.items()}
    stopped = stopped or (CANCELLED if cancelled() else None)
    period = catalog.metrics(catalog.game(job.plan.game)).PERIOD
    verdict = ("No verdict", "It stopped too soon.") if stopped else verdict_of(levels)
    figures = {
        "game": job.plan.game,
        "player": job.player,
        "period": period,
        "levels": levels,
        "verdict": verdict[0],
        "reason": verdict[1],
        "warnings": list(_warnings(played, seat)),
        "hurried": QUICK_HARD in job.plan.bots,
        "fixed_dice": bool(job.plan.dice),
        "findings": [{"tone": "finding", "headline": ". ".join(verdict)}],
        "stopped": stopped,
    }
    (folder / FIGURES).write_text(json.dumps(figures) + "\n", "utf-8")
    return figures


def verdict_of(levels: Mapping[str, Json]) -> tuple[str, str]:
    """A word or two and its reason, from the wins of each level, weakest first."""
    idle, easy, normal, hard = (each["wins"] / each["games"] for each in levels.values())
    if easy > normal:  # With so few games, that is mostly luck.
        easy = normal = (easy + normal) / 2
    if idle >= OFTEN:
        return "It wins itself", "A player who does nothing usually wins."
    if easy >= OFTEN:
        return "Easy", "Even the easy bot usually wins."
    if normal >= OFTEN:
        return "Moderate", "The normal bot usually wins, and the easy one does not."
    if normal >= SOMETIMES:
        return "Challenging", "The normal bot wins some games, but not most."
    if hard >= SOMETIMES:
        return "Hard", "The normal bot seldom wins. It takes the hard one."
    if idle or easy or normal or hard:
        return "Very hard", "The bots win only now and then."
    return "Perhaps impossible", "No bot won. Win it yourself before you share it."


def _games(
    job: DifficultyJob, executor: GameExecutor, cancelled: Callable[[], bool]
) -> Iterator[tuple[str, GameResult]]:
    for levels, fewest, most, seconds in STAGES:
        plans, deadline = list(map(job.plan_for, levels.values())), time.monotonic() + seconds
        # A game under way cannot be called back, so few are handed out at a time.
        for first in range(0, most, executor.size):
            if cancelled() or (first >= fewest and time.monotonic() > deadline):
                break
            seeded = [replace(plan, seed=first) for plan in plans]
            for games in results(seeded, min(executor.size, most - first), executor, cancelled):
                yield from zip(levels, games, strict=True)


def _level(games: list[GameResult], seat: int) -> Json:
    lengths = [game.length for game in games if game.win_of(seat)]
    return {"games": len(games), "wins": len(lengths), "by": lengths and median_low(lengths)}


def _warnings(played: Mapping[str, list[GameResult]], seat: int) -> Iterator[str]:
    every = [game for games in played.values() for game in games]
    idle = [game for game in every if game.bots[seat] == PASSING]
    if wins := sum(bool(game.win_of(seat)) for game in idle):
        yield f"Passing every turn won {wins} of {counted(len(idle), 'game')}."
    if endless := sum(game.status == "cut off" for game in every):
        yield f"{counted(endless, 'game')} never ended. Give the scenario a limit."
    if every and all(game.status == "finished" and not any(game.wins) for game in every):
        yield "Nobody won any game: under these rules it is not scored."
    for error in [game.error for game in every if game.error][:1]:
        yield f"A game crashed. {error}"
