"""Can a fixed strategy beat NanoRegent's `normal` bot, by default and under `balanced`?"""

import argparse
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.lab.analysis.stats import Estimate, Sample
from crownlands.lab.run.executor import GameExecutor, local_executor, results
from crownlands.lab.run.plan import PlaytestPlan, plan_for

EXPLOITERS = ("raider", "warlord", "skirmisher", "opportunist", "miser", "mason", "founder")
OWN = (*EXPLOITERS, "dove", "hermit")
CHALLENGERS = ("invader", "farmer", *OWN)
SPARRING = [("invader", rival) for rival in ("random", "easy", "farmer")]
CLOSE = {"founder": (3, 1), "dove": (8, 6)}
"""These are near even under `balanced`, so get so many times the games with 2 and 4 seats."""
RICH = {"stats": {"might": 2}, "territory": 3, "cities": [1, 2], "aspects": {"Rich": 3, "Proud": 3}}
"""Each country in the position called Rich Neighbours, which has three months left."""


class Record(NamedTuple):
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


def play(plan: PlaytestPlan, games: int, executor: GameExecutor) -> Record:
    seats = len(plan.seats)
    wins, spirals, draws, uses = Sample(), Sample(), Sample(), Counter[str]()
    for (game,) in results([plan], games, executor):
        if game.status != "finished":
            raise SystemExit(f"Game {game.number} {game.status}. {game.error or ''}")
        wins.add(game.wins[game.number % seats])
        spirals.add(sum(fates["death spiral"] for fates in game.fates) / seats)
        draws.add(max(game.wins) < 1)
        uses.update(game.uses[game.number % seats])
    means = {deed: uses[deed] / games for deed in ("invasion", "cities")}
    return Record(wins.share(), spirals.share(), draws.share(), means)


def percent(estimate: Estimate) -> str:
    return "{} ({} to {})".format(*(round(100 * n) for n in estimate))


def heading(title: str, columns: Sequence[str]) -> None:
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def study(games: int, seed: int, executor: GameExecutor) -> None:
    tables = [("default", 2), ("balanced", 2), ("balanced", 4)]
    heading("Wins against `normal`, %", ["Bot", *(f"`{rules}`, {n} seats" for rules, n in tables)])
    for bot in CHALLENGERS:
        duels, fours = CLOSE.get(bot, (1, 1))
        sizes = [games, games * duels, -(-games * 2 // 3) * fours]
        records = [
            play(table([bot, "normal"], seats, rules, seed), size, executor)
            for (rules, seats), size in zip(tables, sizes, strict=True)
        ]
        row(f"`{bot}`", *(percent(record.wins) for record in records))

    columns = ["Rules", "Seats", "Death spirals, %", "Shared wins, %", "Invasions", "Cities"]
    heading("Games between `normal` bots", columns)
    for rules, seats in [*tables[:2], ("default", 4), tables[2]]:
        _, spirals, draws, uses = play(table(["normal"], seats, rules, seed), games, executor)
        counts = (f"{count:.1f}" for count in uses.values())
        row(f"`{rules}`", seats, percent(spirals), percent(draws), *counts)

    heading("Duels under the default rules", ["Bot", "Against", "Wins, %"])
    for bots in SPARRING:
        wins = play(table(bots, 2, "default", seed), games, executor).wins
        row(*(f"`{bot}`" for bot in bots), percent(wins))


def invading(games: int, seed: int, executor: GameExecutor) -> None:
    heading("Rich Neighbours, under `balanced`", ["Bot", "Against", "Wins, %", "Invasions"])
    record = play(rich_neighbours(["normal", "dove"], seed), 4 * games, executor)
    row("`normal`", "`dove`", percent(record.wins), f"{record.uses['invasion']:.1f}")


def searching(games: int, seed: int, executor: GameExecutor) -> None:
    heading("Against `normal`, under `balanced`", ["Bot", "Seats", "Wins, %", "Shared wins, %"])
    for seats, size in (2, 2 * games), (4, -(-games * 2 // 3)):
        record = play(table(["hard/10", "normal"], seats, "balanced", seed), size, executor)
        row("`hard/10`", seats, percent(record.wins), percent(record.draws))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="for most cells")
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    args = parser.parse_args()
    if args.games < 1 or (args.jobs is not None and args.jobs < 1):
        parser.error("--games and --jobs must be 1 or more")
    with local_executor(args.jobs) as executor:
        for part in study, invading, searching:
            part(args.games, args.seed, executor)


if __name__ == "__main__":
    main()
