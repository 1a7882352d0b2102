"""Can a fixed strategy beat NanoRegent's `normal` bot, by default and under `balanced`?"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.lab.analysis.stats import Estimate, Sample
from crownlands.lab.run.executor import GameExecutor, uncrashed_results
from crownlands.lab.run.plan import PlaytestPlan, plan_for
from crownlands.lab.scripting import heading, in_percent, options, row, running

EXPLOITERS = ("raider", "warlord", "skirmisher", "opportunist", "miser", "mason", "founder")
OWN = (*EXPLOITERS, "dove", "hermit")
CHALLENGERS = ("invader", "farmer", *OWN)
SPARRING = [("invader", rival) for rival in ("random", "easy", "farmer")]
CLOSE = {"founder": (3, 1), "dove": (8, 6)}
"""These are near even under `balanced`, so get so many times the games with 2 and 4 seats."""
RICH = {"stats": {"might": 2}, "territory": 3, "cities": [1, 2], "aspects": {"Rich": 3, "Proud": 3}}
"""Each country in the position called Rich Neighbours, which has three months left."""


class Figures(NamedTuple):
    """What one plan's games showed."""

    wins: Estimate
    spirals: Estimate
    draws: Estimate
    uses: dict[str, float]
    """The first bot's Edicts in a game."""


def table(bots: Sequence[str], seats: int, rules: str, seed: int) -> PlaytestPlan:
    """The first bot takes each seat in turn, among copies of the second."""
    names = [f"nanoregent_rivals:{bot.title()}" if bot in OWN else bot for bot in bots]
    preset = None if rules == "default" else rules
    return plan_for("nanoregent", seats=seats, bots=names, rules=preset, seed=seed)


def rich_neighbours(bots: Sequence[str], seed: int) -> PlaytestPlan:
    plan = table(bots, 2, "balanced", seed)
    rules = plan.rules | {"end": plan.rules["end"] | {"months": 3}}
    return replace(plan, rules=rules, position={"countries": dict.fromkeys(plan.seats, RICH)})


def play(plan: PlaytestPlan, games: int, executor: GameExecutor) -> Figures:
    seats = len(plan.seats)
    wins, spirals, draws, uses = Sample(), Sample(), Sample(), Counter[str]()
    for game in uncrashed_results(plan, games, executor):
        wins.add(game.wins[game.first_bot_seat])
        spirals.add(sum(fates["death spiral"] for fates in game.fates) / seats)
        draws.add(max(game.wins) < 1)
        uses.update(game.uses[game.first_bot_seat])
    means = {deed: uses[deed] / games for deed in ("invasion", "cities")}
    return Figures(wins.share(), spirals.share(), draws.share(), means)


def challenges(games: int, seed: int, executor: GameExecutor) -> None:
    tables = [("default", 2), ("balanced", 2), ("balanced", 4)]
    heading("Wins against `normal`, %", "Bot", *(f"`{rules}`, {n} seats" for rules, n in tables))
    for bot in CHALLENGERS:
        duels, fours = CLOSE.get(bot, (1, 1))
        sizes = [games, games * duels, -(-games * 2 // 3) * fours]
        results = [
            play(table([bot, "normal"], seats, rules, seed), size, executor)
            for (rules, seats), size in zip(tables, sizes, strict=True)
        ]
        row(f"`{bot}`", *(in_percent(result.wins) for result in results))

    columns = ["Rules", "Seats", "Death spirals, %", "Shared wins, %", "Invasions", "Cities"]
    heading("Games between `normal` bots", *columns)
    for rules, seats in [*tables[:2], ("default", 4), tables[2]]:
        _, spirals, draws, uses = play(table(["normal"], seats, rules, seed), games, executor)
        counts = (f"{count:.1f}" for count in uses.values())
        row(f"`{rules}`", seats, in_percent(spirals), in_percent(draws), *counts)

    heading("Duels under the default rules", "Bot", "Against", "Wins, %")
    for bots in SPARRING:
        wins = play(table(bots, 2, "default", seed), games, executor).wins
        row(*(f"`{bot}`" for bot in bots), in_percent(wins))


def invading(games: int, seed: int, executor: GameExecutor) -> None:
    heading("Rich Neighbours, under `balanced`", "Bot", "Against", "Wins, %", "Invasions")
    result = play(rich_neighbours(["normal", "dove"], seed), 4 * games, executor)
    row("`normal`", "`dove`", in_percent(result.wins), f"{result.uses['invasion']:.1f}")


def searching(games: int, seed: int, executor: GameExecutor) -> None:
    heading("Against `normal`, under `balanced`", "Bot", "Seats", "Wins, %", "Shared wins, %")
    for seats, size in (2, 2 * games), (4, -(-games * 2 // 3)):
        result = play(table(["hard/10", "normal"], seats, "balanced", seed), size, executor)
        row("`hard/10`", seats, in_percent(result.wins), in_percent(result.draws))


def main() -> None:
    with running(options(__doc__, games=60, seed=7000)) as (args, executor):
        for part in challenges, invading, searching:
            part(args.games, args.seed, executor)


if __name__ == "__main__":
    main()
