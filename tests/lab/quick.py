"""Real games that take a few milliseconds."""

import csv
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from crownlands.cli import app
from crownlands.lab.playtest import PlaytestJob, Variant, run_playtest, write_report
from crownlands.lab.run.executor import GameExecutor
from crownlands.lab.run.plan import plan_for

ROOT = Path(__file__).parents[2]
UNRULY = "tests.lab.unruly"
QUICK = ["nanoregent", "--set", "end.months=2", "--bots", "random"]


def quick(months=2, bots=("random",), **options):
    return plan_for("nanoregent", bots=bots, rules={"end": {"months": months}}, **options)


def run_plans(folder, *plans, games, executor=None, link=None, **options):
    job = PlaytestJob(tuple(Variant(f"plan {n}", plan) for n, plan in enumerate(plans, 1)), games)
    figures = run_playtest(job.checked(), folder, executor or GameExecutor(), **options)
    write_report(figures, folder, link)
    return figures


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def script(path, *arguments, jobs=1):
    """Run one of the repository's scripts, and give the cells of each row of its tables."""
    command = [sys.executable, ROOT / path, *map(str, arguments), "--jobs", str(jobs)]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return [line[2:-2].split(" | ") for line in printed.splitlines() if line.startswith("| ")]


def command(*arguments):
    """In this process, which saves starting Python."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
