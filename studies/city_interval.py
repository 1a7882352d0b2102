"""Should a NanoRegent City pay every two months or every three? Counts death spirals."""

from collections.abc import Sequence
from itertools import cycle, islice, product
from typing import NamedTuple

from crownlands.lab.analysis.stats import Estimate, Sample, wilson
from crownlands.lab.run.executor import GameExecutor, uncrashed_results
from crownlands.lab.run.plan import plan_for
from crownlands.lab.scripting import heading, in_percent, options, row, running

RULESETS = {
    "Every month": {"interval": 1},
    "Every 2": {"interval": 2},
    "Every 3": {"interval": 3},
    "Every 2, relief 4": {"interval": 2, "relief": 4},
}
SEATS, MONTHS = (2, 3, 4, 5), (12, 24)
STYLES = {
    "random": ["random"],
    "spendthrift": ["nanoregent_rivals:Spendthrift"],
    "easy": ["easy"],
    "scripts": ["invader", "farmer", "nanoregent_rivals:Skirmisher", "easy"],
    "mixed": ["mixed"],
}
HALFWAY = {"busy": ["nanoregent_rivals:Busy"], "rural": ["nanoregent_rivals:Rural"]}
"""Each is `random` with one of the spendthrift's two habits."""


class Ruin(NamedTuple):
    """How many countries one game ruined."""

    seats: int
    months: int
    spirals: int
    ruined_winners: float


def play(
    bots: Sequence[str], ruleset: str, games: int, seed: int, executor: GameExecutor
) -> list[Ruin]:
    """So many games at each size of table and length. Every ruleset gets the same seeds."""
    played = []
    for seats, months in product(SEATS, MONTHS):
        plan = plan_for(
            "nanoregent",
            seats=seats,
            bots=list(islice(cycle(bots), seats)),
            rules={"renew": RULESETS[ruleset], "end": {"months": months}},
            seed=1000 * seed + 100 * seats + months,
        )
        for game in uncrashed_results(plan, games, executor):
            ruined = [fates["death spiral"] for fates in game.fates]
            winners = sum(win * fate for win, fate in zip(game.wins, ruined, strict=True))
            played.append(Ruin(seats, months, sum(ruined), winners))
    return played


def share(games: Sequence[Ruin]) -> Estimate:
    """Of countries. Those of one game fall together, so each game counts as only one trial."""
    part = sum(game.spirals for game in games) / sum(game.seats for game in games)
    return wilson(part * len(games), len(games))


def rise(before: Sequence[Ruin], after: Sequence[Ruin]) -> Estimate:
    sample, seats = Sample(), sum(SEATS) / len(SEATS)
    for old, new in zip(before, after, strict=True):
        sample.add((new.spirals - old.spirals) / seats)
    return sample.difference()


def main() -> None:
    parser = options(__doc__, games=10, seed=1)
    parser.add_argument("--bots", nargs="+", choices=STYLES, default=list(STYLES))
    with running(parser) as (args, executor):
        found = {
            style: {
                ruleset: play(STYLES[style], ruleset, args.games, args.seed, executor)
                for ruleset in RULESETS
            }
            for style in args.bots
        }
        usual = {style: games["Every 2"] for style, games in found.items()}
        if "spendthrift" in found:
            for style, bots in HALFWAY.items():
                usual[style] = play(bots, "Every 2", args.games, args.seed, executor)

    heading("Death spirals, % of countries", "Bots", *RULESETS, "3 less 2")
    for style, games in found.items():
        estimates = *map(share, games.values()), rise(games["Every 2"], games["Every 3"])
        row(f"`{style}`", *map(in_percent, estimates))
    columns = "All", "2 seats", "3 to 5 seats", *(f"{n} months" for n in MONTHS), "Winners"
    heading("When Cities pay every 2 months", "Bots", *columns)
    for style, games in usual.items():
        row(f"`{style}`", *map(in_percent, breakdown(games)))


def breakdown(games: Sequence[Ruin]) -> list[Estimate]:
    return [
        share(games),
        share([game for game in games if game.seats == 2]),
        share([game for game in games if game.seats > 2]),
        *(share([game for game in games if game.months == months]) for months in MONTHS),
        wilson(sum(game.ruined_winners for game in games), len(games)),
    ]


if __name__ == "__main__":
    main()
