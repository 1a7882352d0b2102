"""Measure what Regency's bots should believe. It prints figures, to be copied in and confirmed.

`decrees` plays games among the styles and, each month, rehearses every decree on offer with and
without it. A decree whose lead for each unit of worth is above `rehearsing.LEAD` is underrated.
`weight` sets `normal` with one weight changed against the pool. `standing` fits the court's
weights by a conditional logit, and needs NumPy.
"""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import crownlands
from crownlands.atlas.islands import NAMES
from crownlands.games.colonise.bots.evaluate.standing import chances
from crownlands.games.regency import GAME
from crownlands.games.regency.bots import NormalBot
from crownlands.games.regency.bots.evaluate import standing
from crownlands.games.regency.bots.evaluate.appraising import Appraiser
from crownlands.games.regency.bots.search.simulation import Rehearsal
from crownlands.games.regency.engine import Regency

SEATS = ("red", "blue")
POOL = ("normal", *GAME.styles)
OPEN = 0.95
"""A game in which a seat's chance is above this teaches nothing."""


def months(seed: int, ours: NormalBot | None = None) -> Iterator[Regency]:
    """One game, changed in place, as each month begins and at its end. We sit by the seed."""
    match = crownlands.new_match("regency", SEATS, seed=seed, map=NAMES[seed // 2 % len(NAMES)])
    luck, month = Random(f"pool {seed}"), 0
    bots = {
        seat: crownlands.bot("regency", luck.choice(POOL), seed=luck.getrandbits(32))
        for seat in SEATS
    }
    if ours:
        bots[SEATS[seed % 2]] = ours
    while awaited := match.awaiting:
        if (court := match.engine.court).phase == "declare" and court.month > month:
            month = court.month
            yield match.engine
        if (seat := awaited[0]) == "dice":
            match.roll()
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
    yield match.engine


def decided(engine: Regency) -> bool:
    return max(standing.standing(engine).values()) > OPEN


def decrees(seeds: range) -> None:
    found = defaultdict(list)
    for seed in seeds:
        luck = Random(seed)
        for engine in months(seed):
            if decided(engine):
                break
            state, seat = engine.court, luck.choice(SEATS)
            offers = Appraiser(state, seat, NormalBot.style).offers()
            # These two are always on offer, and would take most of the time.
            common = ("windfall", "improve")
            offers = [each for each in offers if each.decree not in common or luck.random() < 0.4]
            gains = Rehearsal(state, seat, luck, rounds=5).gains(offers) if offers else []
            for offer, gain in zip(offers, gains, strict=True):
                for key in (offer.motive, "early" if state.month < 7 else "late"):
                    found[offer.decree, key].append((offer.worth, gain))
    print("| Decree | Motive or time | Offers | Worth | Lead | Error | Lead for each unit |")
    print("|---" * 7 + "|")
    for (decree, key), pairs in sorted(found.items()):
        worths, gains = zip(*pairs, strict=True)
        worth, gain = statistics.mean(worths), statistics.mean(gains)
        error = statistics.pstdev(gains) / len(gains) ** 0.5
        figures = " | ".join(f"{figure:.2f}" for figure in (worth, gain, error, gain / worth))
        print(f"| {decree} | {key} | {len(pairs)} | {figures} |")


def weight(seeds: range, changes: list[str]) -> None:
    for change in changes:
        values = dict(part.split("=") for part in change.split(",") if part)
        style = replace(NormalBot.style, **{key: float(value) for key, value in values.items()})
        bot, shares = type("Changed", (NormalBot,), {"style": style}), []
        for seed in seeds:
            for engine in months(seed, bot(seed)):
                if decided(engine):
                    break
            shares.append(standing.standing(engine)[SEATS[seed % 2]])
        error = statistics.pstdev(shares) / len(shares) ** 0.5
        print(f"{change or 'As it is'}: {statistics.mean(shares):.3f} ± {error:.3f}", flush=True)


def fit_standing(seeds: range) -> None:
    import numpy as np

    rows, won, said = [], [], []
    for seed in seeds:
        for engine in months(seed):
            if engine.winners:
                won += [(SEATS[0] in engine.winners) / len(engine.winners)] * (len(rows) - len(won))
                break
            first, second = map(np.array, standing.measures(engine.court).values())
            chance = np.clip(chances(engine.field)[SEATS[0]], 1e-6, 1 - 1e-6)
            rows.append([np.log(chance / (1 - chance)), *(first - second)])
            said.append(standing.standing(engine)[SEATS[0]])
    leads, won, said = np.array(rows), np.array(won), np.array(said)
    weights = np.zeros(leads.shape[1])
    for _ in range(8):
        chance = 1 / (1 + np.exp(-leads @ weights))
        curve = (leads.T * chance * (1 - chance)) @ leads + np.eye(len(weights))
        weights += np.linalg.solve(curve, leads.T @ (won - chance) - weights)
    print(f"Fitted: the map {weights[0]:.2f},", standing.Measures(*weights[1:].round(2).tolist()))
    print("| Leader's chance, with the weights in use | Months | Said | Won |\n|---|---|---|---|")
    won, said = np.where(said < 0.5, 1 - won, won), np.maximum(said, 1 - said)
    for low, high in ((0, 0.6), (0.6, 0.75), (0.75, 0.9), (0.9, 1)):
        if (band := (low < said) & (said <= high)).any():
            figures = f"{band.sum()} | {said[band].mean():.0%} | {won[band].mean():.0%}"
            print(f"| {low:.0%} to {high:.0%} | {figures} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("decrees", "weight", "standing"))
    parser.add_argument("changes", nargs="*", help="for `weight`: such as point=0.2,hoard=5")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    seeds = range(args.seed, args.seed + args.games)
    if args.task == "weight":
        weight(seeds, ["", *args.changes])
    else:
        (decrees if args.task == "decrees" else fit_standing)(seeds)


if __name__ == "__main__":
    main()
