"""Can a fixed strategy beat NanoRegent's `normal` bot, by default and under `balanced`?"""

from collections.abc import Sequence
from itertools import repeat

from msgspec.structs import replace

from crownlands.lab.analysis.totals import Totals
from crownlands.lab.ladder import Pairing, PairingScore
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


def table(bots: Sequence[str], seats: int, rules: str, seed: int) -> PlaytestPlan:
    """The first bot takes each seat in turn, among copies of the second."""
    names = [f"nanoregent_rivals:{bot.title()}" if bot in OWN else bot for bot in bots]
    preset = None if rules == "default" else rules
    return plan_for("nanoregent", seats=seats, bots=names, rules=preset, seed=seed)


def rich_neighbours(bots: Sequence[str], seed: int) -> PlaytestPlan:
    plan = table(bots, 2, "balanced", seed)
    rules = plan.rules | {"end": plan.rules["end"] | {"months": 3}}
    return replace(plan, rules=rules, position={"countries": dict.fromkeys(plan.seats, RICH)})


def play(plan: PlaytestPlan, games: int, executor: GameExecutor) -> tuple[PairingScore, Totals]:
    """How the plan's first bot did, and what the games came to as a whole."""
    score, totals = PairingScore(Pairing(*plan.bots[:2])), Totals(plan)
    for game in uncrashed_results(plan, games, executor):
        score.add(game)
        totals.add(game)
    return score, totals


def wins(plan: PlaytestPlan, games: int, executor: GameExecutor) -> str:
    return in_percent(play(plan, games, executor)[0].share)


def challenges(games: int, seed: int, executor: GameExecutor) -> None:
    tables = [("default", 2), ("balanced", 2), ("balanced", 4)]
    heading("Wins against `normal`, %", "Bot", *(f"`{rules}`, {n} seats" for rules, n in tables))
    for bot in CHALLENGERS:
        duels, fours = CLOSE.get(bot, (1, 1))
        sizes = [games, games * duels, -(-games * 2 // 3) * fours]
        plans = (table([bot, "normal"], seats, rules, seed) for rules, seats in tables)
        row(f"`{bot}`", *map(wins, plans, sizes, repeat(executor)))

    columns = ["Rules", "Seats", "Death spirals, %", "Shared wins, %", "Invasions", "Cities"]
    heading("Games between `normal` bots", *columns)
    for rules, seats in [*tables[:2], ("default", 4), tables[2]]:
        score, totals = play(table(["normal"], seats, rules, seed), games, executor)
        shares = totals.estimate("fate", "death spiral"), totals.estimate("draws")
        counts = (f"{score.uses[item] / games:.1f}" for item in ("invasion", "cities"))
        row(f"`{rules}`", seats, *map(in_percent, shares), *counts)

    heading("Duels under the default rules", "Bot", "Against", "Wins, %")
    for bots in SPARRING:
        row(*(f"`{bot}`" for bot in bots), wins(table(bots, 2, "default", seed), games, executor))


def invading(games: int, seed: int, executor: GameExecutor) -> None:
    heading("Rich Neighbours, under `balanced`", "Bot", "Against", "Wins, %", "Invasions")
    score, _ = play(rich_neighbours(["normal", "dove"], seed), 4 * games, executor)
    invasions = score.uses["invasion"] / score.games
    row("`normal`", "`dove`", in_percent(score.share), f"{invasions:.1f}")


def searching(games: int, seed: int, executor: GameExecutor) -> None:
    heading("Against `normal`, under `balanced`", "Bot", "Seats", "Wins, %", "Shared wins, %")
    for seats, size in (2, 2 * games), (4, -(-games * 2 // 3)):
        score, totals = play(table(["hard/500", "normal"], seats, "balanced", seed), size, executor)
        row("`hard/500`", seats, in_percent(score.share), in_percent(totals.estimate("draws")))


def main() -> None:
    with running(options(__doc__, games=60, seed=7000)) as (args, executor):
        for part in challenges, invading, searching:
            part(args.games, args.seed, executor)


if __name__ == "__main__":
    main()
