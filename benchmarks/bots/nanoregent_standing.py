"""How well NanoRegent's `standing` foretells the winner, and the weights that would do better."""

import argparse
from itertools import product
from math import log

from crownlands.games.nanoregent import GAME
from crownlands.games.nanoregent.bots.evaluate import standing
from crownlands.games.nanoregent.engine import NanoRegent
from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import play

Sample = tuple[NanoRegent, dict[str, float]]
WEIGHTS = ("POINT", "INCOME", "SPREAD", "DOUBT")


def samples(games: int, seed: int) -> list[Sample]:
    """The start of each month but the first, with the result, at tables of two and of four."""
    found = []
    for seats, number in product((2, 4), range(games)):
        plan = plan_for(GAME.name, seats=seats, bots=["mixed"], seed=seed)
        game = play(plan, number)
        assert game.record is not None
        match, month = plan.begin(), 1
        for move in game.record["moves"]:
            match.play(move)
            if match.engine.court.month > month and not match.over:
                month += 1
                found.append((match.engine.copy(), dict(zip(plan.seats, game.wins, strict=True))))
    return found


def surprise(found: list[Sample]) -> float:
    chances = ((standing.standing(engine), wins) for engine, wins in found)
    return -sum(w[s] * log(c[s] + 1e-9) for c, w in chances for s in w) / len(found)


def fit(found: list[Sample]) -> None:
    """Change one weight at a time, by ever smaller steps, while the surprise falls."""
    least = surprise(found)
    for step, name in product((1.6, 1.6, 1.3, 1.3, 1.1), WEIGHTS):
        for factor in (step, 1 / step):
            before = getattr(standing, name)
            setattr(standing, name, before * factor)
            if (now := surprise(found)) < least:
                least = now
                break
            setattr(standing, name, before)
    print(*(f"{name} = {getattr(standing, name):.2f}" for name in WEIGHTS), f"{least:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=80, help="at each size of table")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    found = samples(args.games, args.seed)
    blind = sum(log(len(wins)) for _, wins in found) / len(found)
    print(f"Log loss {surprise(found):.3f}; even chances give {blind:.3f}")
    pairs = [(c, wins[s]) for e, wins in found for s, c in standing.standing(e).items()]
    for fifth in range(5):
        if band := [(c, won) for c, won in pairs if min(4, int(5 * c)) == fifth]:
            said, won = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"Said {said:.0%}, won {won:.0%}, of {len(band)}")
    if args.fit:
        fit(found)


if __name__ == "__main__":
    main()
