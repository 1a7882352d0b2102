"""A playtest's time, its gain from a second worker, and its memory at ten times the games."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

GAMES, SECONDS, GAIN, MEGABYTES, GROWTH = 1000, 5, 1.7, 47, 1.1


class Run(NamedTuple):
    """What one run of the command took."""

    seconds: float
    cpu: float
    megabytes: float
    """The most that any one process held."""
    figures: dict


def run(games: int, jobs: int) -> Run:
    """The whole command, from starting Python to the written report."""
    with tempfile.TemporaryDirectory() as name, Path(name, "figures.json").open("w+") as out:
        command = [sys.executable, "-m", "crownlands", "playtest", "colonise", "--bots", "normal"]
        command += ["--games", str(games), "--jobs", str(jobs), "--json"]
        command += ["--report", f"{name}/report.html"]
        began, memory, cpu = time.perf_counter(), 0, {}
        process = psutil.Popen(command, stdout=out, stderr=subprocess.PIPE, text=True)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                for each in (process, *process.children()):
                    memory = max(memory, each.memory_info().rss)
                    cpu[each.pid] = sum(each.cpu_times()[:2])
            time.sleep(0.1)
        seconds = time.perf_counter() - began
        if process.returncode:
            raise SystemExit(process.stderr.read())
        out.seek(0)
        return Run(seconds, sum(cpu.values()), memory / 2**20, json.load(out))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    games = parser.parse_args().games
    missed = []

    def tell(figure: str, target: str, met: bool) -> None:
        print(f"{figure}; the target is {target}{'' if met else ': missed'}", flush=True)
        missed.append(not met)

    two = run(games, 2)
    extra = (two.figures["edge_of_skill"] or {"games": 0})["games"]
    tell(
        f"{games} games and {extra} for the edge of skill, with the report, on two workers: "
        f"{two.seconds:.1f} s ({two.cpu:.1f} CPU s)",
        f"{SECONDS} s for {GAMES}",
        two.seconds <= SECONDS * games / GAMES,
    )
    one = run(games, 1)
    if one.figures != two.figures:
        raise SystemExit("One worker and two gave different figures.")
    gain = one.seconds / two.seconds
    tell(
        f"Two workers against one ({one.seconds:.1f} s): {gain:.2f} times", f"{GAIN}", gain >= GAIN
    )
    many = run(10 * games, 2)
    most, growth = max(each.megabytes for each in (one, two, many)), many.megabytes / two.megabytes
    tell(f"The largest process: {most:.0f} MB", f"under {MEGABYTES}", most < MEGABYTES)
    tell(
        f"Its size at {10 * games} games: {growth:.2f} times", f"at most {GROWTH}", growth <= GROWTH
    )
    raise SystemExit(any(missed))


if __name__ == "__main__":
    main()
