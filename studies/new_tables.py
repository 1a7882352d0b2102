"""Are the rules that new tables begin on fair, at each number of seats?"""

from nanoregent_balance import play

from crownlands import catalog, defaults
from crownlands.atlas.islands import NAMES
from crownlands.core.shapes import Json
from crownlands.core.suggestions import PlayerCounts
from crownlands.lab.analysis.stats import Sample
from crownlands.lab.run.executor import GameExecutor, uncrashed_results
from crownlands.lab.run.plan import plan_for
from crownlands.lab.scripting import heading, in_percent, options, row, running

PRESETS = ("default", "balanced")


def rules(game: str, seats: int, preset: str) -> tuple[str, Json]:
    """A preset's name, in bold if it is the one picked, and its rules at one person's table."""
    picked = defaults.rules_for(catalog.game(game), PlayerCounts(seats, 1), preset)
    return f"**`{preset}`**" if preset == picked.preset else f"`{preset}`", picked.rules


def seats_of(game: str, counts: range, games: int, seed: int, executor: GameExecutor) -> None:
    found = catalog.game(game)
    heading(found.title, "Seats", "Preset", "Wins by seat, %", "Shared wins, %", "Ruined, %")
    for seats in counts:
        for preset in PRESETS:
            name, ruleset = rules(game, seats, preset)
            maps = NAMES if found.has_map else (None,)
            plan = plan_for(game, seats=seats, bots=["mixed"], rules=ruleset, maps=maps, seed=seed)
            played = list(uncrashed_results(plan, games, executor))
            wins = (100 * sum(each.wins[n] for each in played) / games for n in range(seats))
            shared, ruined = Sample(), Sample()
            for each in played:
                shared.add(max(each.wins) < 1)
                ruined.add(sum(fates.get("death spiral", 0) for fates in each.fates) / seats)
            by_seat = ", ".join(f"{share:.0f}" for share in wins)
            row(seats, name, by_seat, in_percent(shared.share()), in_percent(ruined.share()))


def poaching(games: int, seed: int, executor: GameExecutor) -> None:
    heading("Wins against `normal`, %", "Bot", "Seats", "Anyone’s Aspects", "As picked")
    for bot in ("Poacher", "Profiteer"):
        for seats in (2, 3, 4, 6):
            cells = []
            for values in ({"aspects.foreign": "any"}, {}):
                picked = defaults.rules_for(
                    catalog.game("nanoregent"), PlayerCounts(seats, 1), values=values
                )
                bots = [f"nanoregent_rivals:{bot}", "normal"]
                plan = plan_for("nanoregent", seats=seats, bots=bots, rules=picked.rules, seed=seed)
                cells.append(in_percent(play(plan, games, executor).wins))
            row(f"`{bot.lower()}`", seats, *cells)


def main() -> None:
    with running(options(__doc__, games=120, seed=9000)) as (args, executor):
        poaching(args.games, args.seed, executor)
        seats_of("nanoregent", range(2, 9), args.games, args.seed, executor)
        seats_of("regency", range(2, 4), 5 * args.games, args.seed, executor)


if __name__ == "__main__":
    main()
