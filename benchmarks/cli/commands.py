"""Times how soon commands answer. Run it as `python benchmarks/cli/commands.py`."""

import resource
import subprocess
import sys
import tempfile
import time
from statistics import median

RUNS = 9
TARGET = 0.3


def timed(*arguments):
    """Seconds by the clock, and of the processor, for one process with nothing to read."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(
        [sys.executable, *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=True
    )
    clock, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return clock, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    with tempfile.TemporaryDirectory() as folder:
        ours = ("-m", "crownlands")
        commands = {
            "import typer": ("-c", "import typer"),
            "--help": (*ours, "--help"),
            "--version": (*ours, "--version"),
            "play colonise": (*ours, "play", "colonise", "--db", f"sqlite:///{folder}/games.db"),
        }
        rounds = [{name: timed(*each) for name, each in commands.items()} for _ in range(RUNS)]
    bare = median(each["import typer"][1] for each in rounds)
    for name in commands:
        clock, used = (median(each[name][n] for each in rounds) for n in (0, 1))
        verdict = f"; target {TARGET} s {'met' if clock <= TARGET else 'MISSED'}" * ("--" in name)
        print(f"{name}: {clock:.2f} s, {used:.2f} CPU s, {used / bare:.1f} times typer{verdict}")


if __name__ == "__main__":
    main()
