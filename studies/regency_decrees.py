"""Do Regency's bots value each decree rightly?

At the start of each month of some bot playtests, it plays five rounds ahead with and without each
decree that a seat could make. A decree whose lead for each unit of worth is above the others' is
underrated, and its weight in the bots' style should rise.
"""

from collections import defaultdict
from random import Random
from statistics import fmean, pstdev

from crownlands.atlas.islands import NAMES
from crownlands.games.regency.bots import NormalBot
from crownlands.games.regency.bots.evaluate.decrees import DecreeEvaluator
from crownlands.games.regency.bots.search.simulation import DecreeSimulation
from crownlands.games.regency.metrics import standing
from crownlands.lab.run.executor import uncrashed_results
from crownlands.lab.run.plan import plan_for
from crownlands.lab.scripting import heading, options, row, running

DECIDED = 0.95
"""Once a seat's chance is above this, the game teaches nothing."""
COMMON = ("windfall", "improve")
"""These can always be made, and would take most of the time, so only some are tried."""


def main() -> None:
    found = defaultdict(list)
    with running(options(__doc__, games=200)) as (given, executor):
        plan, rng = plan_for("regency", bots=["mixed"], maps=NAMES, seed=given.seed), Random(0)
        for game in uncrashed_results(plan, given.games, executor):
            for engine in game.turns():
                if max(standing(engine).values()) > DECIDED:
                    break
                state, seat = engine.whole, rng.choice(plan.seats)
                if state.phase != "declare" or len(engine.awaiting) < len(plan.seats):
                    continue
                valued = DecreeEvaluator(state, seat, NormalBot().style).options()
                tried = [each for each in valued if each.decree not in COMMON or rng.random() < 0.4]
                gains = DecreeSimulation(state, seat, rng, rounds=5).gains(tried)
                for each, gain in zip(tried, gains, strict=True):
                    for key in (each.motive.name.lower(), "early" if state.month < 7 else "late"):
                        found[each.decree, key].append((each.worth, gain))
    columns = "Decree", "Motive or time", "Tried", "Worth", "Lead", "Error", "Lead for each unit"
    heading("What a decree adds to the logarithm of a seat's odds", *columns)
    for (decree, key), pairs in sorted(found.items()):
        worths, gains = zip(*pairs, strict=True)
        worth, gain, error = fmean(worths), fmean(gains), pstdev(gains) / len(gains) ** 0.5
        row(decree, key, len(pairs), *(f"{n:.2f}" for n in (worth, gain, error, gain / worth)))


if __name__ == "__main__":
    main()
