"""Plays one Colonise bot against another, under a ruleset and a map drawn anew for each game.

Run it with `python -m benchmarks.bots.random_rules`. No draw is passed over, and a game that is
cut off counts as not won.
"""

import argparse
from collections import Counter

import crownlands
from crownlands.lab import scripting
from crownlands.lab.analysis.stats import wilson
from tests.games.colonise.rulesets import draw


def outcome(seed: int, bot: str, against: str, players: int, rounds: int) -> str:
    """How the game of one seed ends for the first bot, which takes each seat in turn."""
    drawn = draw(seed, players, teams=False)
    match, ours = drawn.match(seed), drawn.seats[seed % players]
    bots = {
        seat: crownlands.bot("colonise", bot if seat == ours else against, seed=seed + place)
        for place, seat in enumerate(drawn.seats)
    }
    while not match.over and match.engine.field.round <= rounds:
        seat = match.awaiting[0]
        if seat == "dice":
            match.roll()
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
    return "won" if ours in match.winners else "lost" if match.over else "cut off"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="normal")
    parser.add_argument("--against", default="random")
    parser.add_argument("--players", type=int, choices=range(2, 9), default=2)
    parser.add_argument("--games", type=scripting.positive, default=1000)
    parser.add_argument("--rounds", type=scripting.positive, default=60, help="before a cut-off")
    parser.add_argument("--seed", type=int, default=10_000, help="that of the first game")
    given = parser.parse_args()
    ends = Counter(
        outcome(seed, given.bot, given.against, given.players, given.rounds)
        for seed in range(given.seed, given.seed + given.games)
    )
    columns = "Bot", "Against", "Seats", "Games", "Wins, %", "Lost", "Cut off"
    scripting.heading("Colonise under random rulesets", *columns)
    scripting.row(
        *(f"`{given.bot}`", f"`{given.against}`", given.players, given.games),
        *(scripting.in_percent(wilson(ends["won"], given.games)), ends["lost"], ends["cut off"]),
    )


if __name__ == "__main__":
    main()
