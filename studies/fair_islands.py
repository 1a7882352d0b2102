"""How much fairer is an island that was made for a number of seats than a plain one?"""

from random import Random
from statistics import fmean

from nanoregent_balance import play

from crownlands import catalog
from crownlands.atlas.fairness import shares
from crownlands.lab.run.executor import GameExecutor
from crownlands.lab.run.plan import plan_for
from crownlands.lab.scripting import heading, options, positive, row, running

PROVINCES = {2: 18, 3: 18, 4: 24, 6: 36}
MOST_JUDGED = 4


def wins(name: str, seats: int, games: int, seed: int, executor: GameExecutor) -> list[float]:
    rules = "balanced" if seats < 4 else "frontiers"
    plan = plan_for("colonise", seats=seats, bots=["normal"], rules=rules, maps=[name], seed=seed)
    _, totals = play(plan, games, executor)
    return [totals.estimate("seat", str(n + 1)).value for n in range(seats)]


def gap(islands: list[list[float]]) -> str:
    """Points between the best seat and the worst, on an average island."""
    return f"{100 * fmean(max(each) - min(each) for each in islands):.0f}"


def by_chance(seats: int, games: int) -> str:
    """The gap that so many games would show on an island that is perfectly fair."""
    rng = Random(0)
    winners = [rng.choices(range(seats), k=games) for _ in range(1000)]
    return gap([[each.count(seat) / games for seat in range(seats)] for each in winners])


def main() -> None:
    parser = options(__doc__, games=100, seed=5000)
    parser.add_argument("--islands", type=positive, default=12)
    parser.add_argument("--seats", type=int, nargs="+", choices=PROVINCES, default=[*PROVINCES])
    with running(parser) as (args, executor):
        columns = "Gap in land", "Gap in wins", "By chance", "Wins by seat, %"
        heading("Plain and fair islands", "Seats", "Islands", *columns)
        seeds = range(args.seed, args.seed + args.islands)
        for seats in args.seats:
            for kind, prefix in (("plain", "random"), ("fair", f"fair:{seats}")):
                names = {seed: f"{prefix}:{PROVINCES[seats]}:{seed}" for seed in seeds}
                won = [wins(names[seed], seats, args.games, seed, executor) for seed in seeds]
                land = "–"
                if seats <= MOST_JUDGED:
                    land = gap([[*shares(catalog.board(name), seats)] for name in names.values()])
                by_seat = ", ".join(f"{100 * fmean(seat):.0f}" for seat in zip(*won, strict=True))
                row(seats, kind, land, gap(won), by_chance(seats, args.games), by_seat)


if __name__ == "__main__":
    main()
