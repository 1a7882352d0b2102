"""Time the PettingZoo environments beside PettingZoo's own Connect Four.

Needs `pip install -e ".[bench]"`. The exit code is 1 if Colonise is slower than `connect_four_v3`.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import Any

import crownlands.envs

try:
    import pygame  # noqa: F401
    from pettingzoo.classic.connect_four import connect_four
except ImportError:
    sys.exit('This benchmark needs PettingZoo and pygame: pip install -e ".[bench]"')

SLICE = 0.1
BATCH = 20


def random_play(env: Any) -> Iterator[None]:
    """Yields after each action. Resets and the last steps of agents cost time, but do not count."""
    rng = Random(0)
    for seed in count():
        env.reset(seed=seed)
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(seen["action_mask"].nonzero()[0].tolist()))
                yield


def race(envs: dict[str, Any], laps: int) -> dict[str, float]:
    """Steps a CPU second. Each gets a slice in turn, so that a busy computer slows all alike."""
    plays = {name: random_play(env) for name, env in envs.items()}
    seconds, steps = dict.fromkeys(envs, 0.0), dict.fromkeys(envs, 0)
    for _ in range(laps):
        for name, play in plays.items():
            started = time.process_time()
            while time.process_time() - started < SLICE:
                steps[name] += len(list(islice(play, BATCH)))
            seconds[name] += time.process_time() - started
    return {name: steps[name] / seconds[name] for name in envs}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=20, help="tenths of a second for each")
    envs = {
        "connect_four_v3": connect_four.env(),
        "connect_four_v3, unwrapped": connect_four.raw_env(),
        **{game: crownlands.envs.env(game) for game in ("colonise", "nanoregent", "regency")},
    }
    rates = race(envs, parser.parse_args().laps)
    print("| Environment | Steps a CPU second | Against `connect_four_v3` |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:,.0f} | {rate / rates['connect_four_v3']:.2f} |")
    return int(rates["colonise"] < rates["connect_four_v3"])


if __name__ == "__main__":
    sys.exit(main())
