"""Time the PettingZoo environments beside PettingZoo's own Connect Four.

Needs `pip install ".[bench]"`. The exit code is 1 if any of ours is under twice the rate of
`connect_four_v3`, which the compiled build should reach.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random
from typing import Any

import crownlands.envs
from crownlands.lab.scripting import race

try:
    import pygame  # noqa: F401
    from pettingzoo.classic.connect_four import connect_four
except ImportError:
    sys.exit('This benchmark needs PettingZoo and pygame: pip install ".[bench]"')

BATCH = 20
GAMES = ("colonise", "nanoregent", "regency")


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


def playing(env: Any) -> Callable[[], int]:
    steps = random_play(env)
    return lambda: len(list(islice(steps, BATCH)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=20, help="tenths of a second for each")
    envs = {
        "connect_four_v3": connect_four.env(),
        "connect_four_v3, unwrapped": connect_four.raw_env(),
        **{game: crownlands.envs.env(game) for game in GAMES},
    }
    rates = race({name: playing(env) for name, env in envs.items()}, parser.parse_args().laps)
    print("| Environment | Steps a CPU second | Against `connect_four_v3` |\n|---|---|---|")
    for name, (_, rate) in rates.items():
        print(f"| {name} | {rate:,.0f} | {rate / rates['connect_four_v3'].steps:.2f} |")
    return int(min(rates[game].steps for game in GAMES) < 2 * rates["connect_four_v3"].steps)


if __name__ == "__main__":
    sys.exit(main())
