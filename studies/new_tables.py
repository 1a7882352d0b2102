"""Are the rules that new tables begin on fair, at each number of seats?"""

from nanoregent_balance import play, wins

from crownlands import catalog, defaults
from crownlands.atlas.islands import NAMES
from crownlands.core.shapes import Json
from crownlands.core.suggestions import PlayerCounts
from crownlands.lab.run.executor import GameExecutor
from crownlands.lab.run.plan import plan_for
from crownlands.lab.scripting import heading, in_percent, options, row, running

PRESETS = {"nanoregent": ("default", "balanced", "saga"), "regency": ("default", "balanced")}


def rules(game: str, seats: int, preset: str) -> tuple[str, Json]:
    """A preset's name, in bold if it is the one picked, and its rules at one person's table."""
    picked = defaults.rules_for(catalog.game(game), PlayerCounts(seats, 1), preset)
    return f"**`{preset}`**" if preset == picked.preset else f"`{preset}`", picked.rules


def seats_of(game: str, counts: range, games: int, seed: int, executor: GameExecutor) -> None:
    found = catalog.game(game)
    fates = ["Ruined, %" for _ in catalog.metrics(found).FATES]
    heading(found.title, "Seats", "Preset", "Wins by seat, %", "Shared wins, %", *fates)
    for seats in counts:
        for preset in PRESETS[game]:
            name, ruleset = rules(game, seats, preset)
            maps = NAMES if found.has_map else (None,)
            plan = plan_for(game, seats=seats, bots=["mixed"], rules=ruleset, maps=maps, seed=seed)
            _, totals = play(plan, games, executor)
            by_seat = (totals.estimate("seat", str(n + 1)).value for n in range(seats))
            ruined = (totals.estimate("fate", fate) for fate in totals.metrics.FATES)
            shares = ", ".join(f"{100 * share:.0f}" for share in by_seat)
            row(seats, name, shares, *map(in_percent, (totals.estimate("draws"), *ruined)))


def poaching(games: int, seed: int, executor: GameExecutor) -> None:
    heading("Wins against `normal`, %", "Bot", "Seats", "Anyone’s Aspects", "Only an opponent’s")
    for bot in ("Poacher", "Profiteer"):
        for seats in (2, 3, 4, 6):
            cells, preset = [], "balanced" if seats == 2 else "default"
            for values in ({"aspects.foreign": "any"}, {}):
                picked = defaults.rules_for(
                    catalog.game("nanoregent"), PlayerCounts(seats, 1), preset, values
                )
                bots = [f"nanoregent_rivals:{bot}", "normal"]
                plan = plan_for("nanoregent", seats=seats, bots=bots, rules=picked.rules, seed=seed)
                cells.append(wins(plan, games, executor))
            row(f"`{bot.lower()}`", seats, *cells)


def main() -> None:
    with running(options(__doc__, games=120, seed=9000)) as (args, executor):
        poaching(args.games, args.seed, executor)
        seats_of("nanoregent", range(2, 9), args.games, args.seed, executor)
        seats_of("regency", range(2, 4), 5 * args.games, args.seed, executor)


if __name__ == "__main__":
    main()
