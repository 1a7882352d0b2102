"""Should a NanoRegent City pay every two months or every three? Counts death spirals."""

import argparse
from collections.abc import Iterable, Sequence
from itertools import cycle, islice, product
from typing import NamedTuple

from crownlands.lab.analysis.stats import Estimate, Sample, wilson
from crownlands.lab.run.executor import GameExecutor, local_executor, results
from crownlands.lab.run.plan import plan_for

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


class Game(NamedTuple):
    seats: int
    months: int
    spirals: int
    ruined_winners: float


def play(
    bots: Sequence[str], ruleset: str, games: int, seed: int, executor: GameExecutor
) -> list[Game]:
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
        for (game,) in results([plan], games, executor):
            if game.status != "finished":
                raise SystemExit(f"Game {game.number} {game.status}. {game.error or ''}")
            ruined = [fates["death spiral"] for fates in game.fates]
            winners = sum(win * fate for win, fate in zip(game.wins, ruined, strict=True))
            played.append(Game(seats, months, sum(ruined), winners))
    return played


def share(games: Sequence[Game]) -> Estimate:
    """Of countries. Those of one game fall together, so each game counts as only one trial."""
    part = sum(game.spirals for game in games) / sum(game.seats for game in games)
    return wilson(part * len(games), len(games))


def rise(before: Sequence[Game], after: Sequence[Game]) -> Estimate:
    sample, seats = Sample(), sum(SEATS) / len(SEATS)
    for old, new in zip(before, after, strict=True):
        sample.add((new.spirals - old.spirals) / seats)
    return sample.difference()


def table(columns: Sequence[str], rows: Iterable[tuple[str, list[Estimate]]]) -> None:
    print(f"\n| Bots | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for name, estimates in rows:
        cells = ("{} ({} to {})".format(*(round(100 * n) for n in each)) for each in estimates)
        print(f"| `{name}` | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="for each size and length")
    parser.add_argument("--bots", nargs="+", choices=STYLES, default=list(STYLES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    args = parser.parse_args()
    if args.games < 1 or (args.jobs is not None and args.jobs < 1):
        parser.error("--games and --jobs must be 1 or more")
    with local_executor(args.jobs) as executor:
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

    print("Death spirals, as a percentage of countries, with 95% intervals")
    table(
        [*RULESETS, "3 less 2"],
        (
            (style, [*map(share, games.values()), rise(games["Every 2"], games["Every 3"])])
            for style, games in found.items()
        ),
    )
    print("\nWhen Cities pay every 2 months")
    table(
        ["All", "2 seats", "3 to 5 seats", *(f"{months} months" for months in MONTHS), "Winners"],
        ((style, breakdown(games)) for style, games in usual.items()),
    )


def breakdown(games: Sequence[Game]) -> list[Estimate]:
    return [
        share(games),
        share([game for game in games if game.seats == 2]),
        share([game for game in games if game.seats > 2]),
        *(share([game for game in games if game.months == months]) for months in MONTHS),
        wilson(sum(game.ruined_winners for game in games), len(games)),
    ]


if __name__ == "__main__":
    main()
