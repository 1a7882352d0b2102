"""Does the campaign grow harder? Bots take the player's seat in each of its scenarios."""

from functools import partial
from statistics import median_low

from msgspec.structs import replace

import crownlands
from crownlands.bots.seeds import bot_seed
from crownlands.catalog import scenarios
from crownlands.catalog.results import result_of
from crownlands.core.records.dice import new_secret
from crownlands.core.seats import DICE
from crownlands.lab.analysis.stats import wilson
from crownlands.lab.run.executor import GameExecutor
from crownlands.lab.scripting import heading, in_percent, options, row, running

HARD = "hard/10"
HARD_PLAYS_ONE_IN = 10
"""Of the other bots' games, since each of its own costs a hundred of theirs."""


def winning_round(name: str, level: str, own_dice: bool, seed: int) -> int | None:
    """Play one game. The seed stands in for the scenario's own, unless that is to be kept."""
    match = crownlands.load(scenarios.record(name))
    scenario = match.setup.scenario
    assert scenario is not None
    if not own_dice:
        scenario = replace(scenario, seed=f"{name} {seed}")
    match = match.branch(new_secret(scenario.seed))
    [player] = scenario.people(match.seats)
    bots = {player: crownlands.bot("colonise", level, seed)}
    for seat, rival in scenario.bots.items():
        bots[seat] = crownlands.bot("colonise", rival, bot_seed(scenario, seat))
    while not match.over:
        seat = match.awaiting[0]
        if seat == DICE:
            match.roll()
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
    result = result_of(match.setup, match.engine, player)
    return result.round if result and result.won else None


def wins(
    executor: GameExecutor, name: str, level: str, seeds: range, *, own_dice: bool = False
) -> tuple[str, list[int]]:
    """The share of games won, with its interval, and the rounds of those wins."""
    each = executor.pool.map if executor.pool else map
    rounds = list(filter(None, each(partial(winning_round, name, level, own_dice), seeds)))
    return in_percent(wilson(len(rounds), len(seeds))), rounds


def main() -> None:
    parser = options(__doc__, games=200, seed=16_000)
    parser.add_argument("names", nargs="*", help="scenarios; by default the whole campaign")
    with running(parser) as (args, executor):
        seeds = range(args.seed, args.seed + args.games)
        bots = "`easy`", "`normal`", f"`{HARD}`", "`normal`, own dice"
        heading("Wins, %", "Scenario", *bots, "Round won", "Par")
        campaign = [each.name for each in scenarios.shipped() if each.kind == "campaign"]
        for name in args.names or campaign:
            easy, _ = wins(executor, name, "easy", seeds)
            normal, _ = wins(executor, name, "normal", seeds)
            hard, rounds = wins(executor, name, HARD, seeds[::HARD_PLAYS_ONE_IN])
            own, _ = wins(executor, name, "normal", seeds, own_dice=True)
            usual = median_low(rounds) if rounds else ""
            scenario = scenarios.record(name)["scenario"]
            row(scenario["title"], easy, normal, hard, own, usual, scenario["par"])


if __name__ == "__main__":
    main()
