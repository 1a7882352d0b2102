"""Does it matter where a Colonise realm is founded? `normal` bots found by lot, and play on."""

from collections import Counter
from random import Random

import crownlands
from crownlands.atlas.islands import NAMES
from crownlands.core.match import Seen
from crownlands.core.shapes import Json
from crownlands.lab.run.executor import uncrashed_results
from crownlands.lab.run.plan import plan_for
from crownlands.lab.scripting import heading, options, row, running


class FoundsByLot:
    """`normal`, but it founds in any Province that the rules allow."""

    def __init__(self, seed: int | None = None) -> None:
        self._bot, self._rng = crownlands.bot("colonise", "normal", seed=seed), Random(seed)

    def choose(self, seen: Seen) -> Json:
        move = self._bot.choose(seen)
        if move["do"] == "found":
            move["province"] = self._rng.choice(seen.ask({"do": "found"}).options)
        return move


def main() -> None:
    with running(options(__doc__, games=100)) as (given, executor):
        heading("Founded by lot", "Map", "Seats", "Wins by seat, %", "Best start", "Worst start")
        for island, seats in ((island, seats) for island in NAMES for seats in (2, 3)):
            bots = [f"{__name__}:FoundsByLot"]
            plan = plan_for("colonise", seats=seats, bots=bots, maps=[island], seed=given.seed)
            tried, won, by_seat = Counter(), Counter(), Counter()
            for game in uncrashed_results(plan, given.games, executor):
                wins = dict(zip(plan.seats, game.wins, strict=True))
                by_seat.update(wins)
                for founding in game.record["moves"][:seats]:
                    tried[founding["province"]] += 1
                    won[founding["province"]] += wins[founding["by"]]
            worst, *_, best = sorted(tried, key=lambda site: won[site] / tried[site])
            shares = ", ".join(f"{100 * count / given.games:.0f}" for count in by_seat.values())
            row(island, seats, shares, *(f"{s}, {won[s]:g} of {tried[s]}" for s in (best, worst)))


if __name__ == "__main__":
    main()
