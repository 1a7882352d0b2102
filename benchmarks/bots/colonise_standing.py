"""Fit the weights of Colonise's `standing` to who won in bot playtests, and test the ones in use.

The fit is a conditional logit, by Newton's method. It needs NumPy.
"""

import argparse
from random import Random

import numpy as np
from colonise_tuning import POOL, WEIGHTS, nudged, positions

from crownlands.atlas.islands import NAMES
from crownlands.games.colonise.bots.evaluate import standing
from crownlands.games.colonise.bots.style import Style

LAST_ROUND = 60


def samples(seeds: range) -> list[tuple[np.ndarray, int]]:
    """For each turn of each game that ended: the realms' measures, and the winner's row."""
    found = []
    for seed in seeds:
        luck = Random(f"styles {seed}")
        styles = [
            nudged(luck.choice([*POOL[:3], Style()]), {n: luck.gauss(0, 1) for n in WEIGHTS}, 0.7)
            for _ in range(3 if seed % 7 == 0 else 2)
        ]
        turns = []
        for state in positions(styles, seed, NAMES[seed % len(NAMES)]):
            if state.round > LAST_ROUND:
                break
            if state.phase == "act":
                turns.append(standing.measures(state))
        for realms in turns if state.winners else []:
            found.append((np.array([*realms.values()]), list(realms).index(state.winners[0])))
    return found


def chances(realms: np.ndarray, weights: np.ndarray) -> np.ndarray:
    odds = np.exp((scores := realms @ weights) - scores.max())
    return odds / odds.sum()


def fit(data: list[tuple[np.ndarray, int]]) -> np.ndarray:
    weights = np.zeros(len(standing.WEIGHTS))
    for _ in range(7):
        # A little ridge keeps measures that move together from cancelling out.
        slope, curve = -2 * weights, 2 * np.eye(len(weights))
        for realms, winner in data:
            chance = chances(realms, weights)
            apart = realms - chance @ realms
            slope += apart[winner]
            curve += (apart.T * chance) @ apart
        weights += np.linalg.solve(curve, slope)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    args = parser.parse_args()
    data = samples(range(args.seed, args.seed + args.games))
    print("Fitted:", standing.Measures(*(round(float(weight), 2) for weight in fit(data[::3]))))
    leaders = [(chances(realms, np.array(standing.WEIGHTS)), winner) for realms, winner in data]
    print("| Leader's chance, with the weights in use | Turns | Said | Won |\n|---|---|---|---|")
    for low, high in ((0, 0.6), (0.6, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 0.97), (0.97, 1)):
        band = [(c.max(), c.argmax() == winner) for c, winner in leaders if low < c.max() <= high]
        said, won = np.mean(band, axis=0) if band else (0, 0)
        print(f"| {low:.0%} to {high:.0%} | {len(band)} | {said:.0%} | {won:.0%} |")


if __name__ == "__main__":
    main()
