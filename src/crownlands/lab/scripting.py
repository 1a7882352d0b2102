"""What the scripts in `studies/` and `benchmarks/` share: options, timing and Markdown tables."""

import argparse
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from crownlands import catalog, files
from crownlands.core.errors import InvalidRecord
from crownlands.core.support.extras import MissingExtra
from crownlands.lab.analysis.stats import Estimate
from crownlands.lab.run.executor import GameExecutor, WorkerFailed, local_executor
from crownlands.lab.run.plan import PlaytestPlan, plan_for, read_maps
from crownlands.lab.run.playing import GameCrashed

SLICE = 0.1
"""CPU seconds for which each work runs in its turn of a `race`."""


def positive(text: str) -> int:
    """An option's value that must be a whole number from 1 up."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def options(
    about: str | None, *, games: int | None = None, seed: int = 0
) -> argparse.ArgumentParser:
    """A parser with `--seed` and `--jobs`, and with `--games` if that has a default."""
    parser = argparse.ArgumentParser(description=about)
    if games:
        parser.add_argument("--games", type=positive, default=games, help=f"by default {games}")
    parser.add_argument("--seed", type=int, default=seed)
    parser.add_argument("--jobs", type=positive, help="processes; by default one for each core")
    return parser


def add_plan_options(parser: argparse.ArgumentParser) -> None:
    """Let the user choose any game, and its players, rules and maps. `plan_from` reads them."""
    parser.add_argument("game", choices=catalog.game_names())
    parser.add_argument("--players", type=positive, default=2)
    parser.add_argument("--rules", help="a preset or a file")
    parser.add_argument("--map", help="names or files, parted by commas; by default every island")


def plan_from(given: argparse.Namespace, *bots: str) -> PlaytestPlan:
    """The plan that the options describe. Raises InvalidRecord."""
    maps = read_maps(given.map or ("all" if catalog.game(given.game).has_map else None))
    rules = given.rules and files.fetch(given.rules, "ruleset")
    return plan_for(
        given.game, seats=given.players, bots=bots, rules=rules, maps=maps, seed=given.seed
    )


@contextmanager
def running(parser: argparse.ArgumentParser) -> Iterator[tuple[argparse.Namespace, GameExecutor]]:
    """Read the command line and start the workers. A refusal or a crash ends the script."""
    given = parser.parse_args()
    try:
        with local_executor(given.jobs) as executor:
            yield given, executor
    except (InvalidRecord, MissingExtra, WorkerFailed, GameCrashed) as error:
        raise SystemExit(str(error)) from None


class Rate(NamedTuple):
    """What one work got done in a CPU second: its calls, and the steps that they counted."""

    pieces: float
    steps: float


def race(works: Mapping[str, Callable[[], int]], laps: int) -> dict[str, Rate]:
    """Give each work a slice of CPU time in turn, so that a busy computer slows all alike."""
    seconds, pieces, steps = (dict.fromkeys(works, 0.0) for _ in range(3))
    for _ in range(laps):
        for name, work in works.items():
            started = time.process_time()
            while time.process_time() - started < SLICE:
                steps[name] += work()
                pieces[name] += 1
            seconds[name] += time.process_time() - started
    return {
        name: Rate(pieces[name] / spent, steps[name] / spent) for name, spent in seconds.items()
    }


def heading(title: str, *columns: str) -> None:
    """Print a table's title and the names of its columns."""
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def in_percent(estimate: Estimate, places: int = 0) -> str:
    """A share, or a difference of shares, with its interval: "52 (46 to 59)"."""
    value, low, high = (f"{100 * max(-1, min(1, each)):z.{places}f}" for each in estimate)
    return f"{value} ({low} to {high})"
