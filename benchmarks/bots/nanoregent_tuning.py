"""Tune the weights of NanoRegent's `normal` bot by self-play against a pool of rivals.

Every trial bot multiplies or divides each weight by a fixed factor, by lot. After a round of games,
each weight moves towards the side that won more. Paste the last line into `bots/style.py`, and
confirm it on other seeds with `nanoregent_bots.py`.
"""

import argparse
import math
from dataclasses import asdict
from random import Random
from statistics import fmean
from typing import ClassVar

from crownlands.games.nanoregent.bots import NormalBot
from crownlands.games.nanoregent.bots.style import DUEL, TABLE, Style, Weights
from crownlands.lab.run.executor import GameExecutor, results
from crownlands.lab.run.plan import plan_for

SPREAD = 0.5
"""The logarithm of the factor."""
PACE = 6.0
TRIAL = f"{__name__}:Trial"
POOLS = {
    2: [[TRIAL, TRIAL]] * 3 + [[TRIAL, "mixed"]] * 2 + [[TRIAL, "invader"], [TRIAL, "farmer"]],
    4: [
        [TRIAL] * 4,
        [TRIAL, TRIAL, "mixed", "mixed"],
        [TRIAL, "invader", TRIAL, "farmer"],
        [TRIAL, "invader", "invader", "invader"],
    ],
}


class Trial(NormalBot):
    centre: ClassVar[dict[str, float]] = {}
    seated: ClassVar[list[dict[str, int]]] = []
    """The lots drawn for the game being played, in seat order."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        rng = Random(seed)
        lots = {name: rng.choice((-1, 1)) for name in self.centre}
        weights = Weights(**{k: v * math.exp(SPREAD * lots[k]) for k, v in self.centre.items()})
        self.style = Style(weights, weights)
        self.seated.append(lots)


def slopes(seats: int, games: int, seed: int) -> dict[str, float]:
    """By how much raising each weight beat the mean, as a share of wins."""
    samples = []
    for index, bots in enumerate(POOLS[seats]):
        plan = plan_for("nanoregent", bots=bots, seed=seed * len(POOLS[seats]) + index)
        trials = []
        for (game,) in results([plan], games // len(POOLS[seats]), GameExecutor()):
            if game.error:
                raise SystemExit(game.error)
            wins = [won for won, bot in zip(game.wins, game.bots, strict=True) if bot == TRIAL]
            trials += zip(Trial.seated, wins, strict=True)
            Trial.seated.clear()
        mean = fmean(won for _, won in trials)
        samples += [(lots, won - mean) for lots, won in trials]
    return {name: fmean(lots[name] * edge for lots, edge in samples) for name in Trial.centre}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, choices=POOLS, default=2)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--games", type=int, default=280, help="in each round")
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    if args.games < len(POOLS[args.seats]):
        parser.error(f"--games must be {len(POOLS[args.seats])} or more")
    Trial.centre.update(asdict(DUEL if args.seats == 2 else TABLE))
    for number in range(args.rounds):
        for name, slope in slopes(args.seats, args.games, args.seed + number).items():
            Trial.centre[name] *= math.exp(PACE * slope)
        print(", ".join(f"{name}={value:.2f}" for name, value in Trial.centre.items()), flush=True)


if __name__ == "__main__":
    main()
