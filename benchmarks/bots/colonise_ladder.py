"""Play each Colonise bot against those it should beat or match, two to a game, seats rotated."""

import argparse
import time

from crownlands.lab.analysis.stats import wilson
from crownlands.lab.run.executor import local_executor, results
from crownlands.lab.run.plan import plan_for

STRATEGIES = ("rush", "pressure", "economy")
LADDER = [
    ("easy", "random", 200),
    ("normal", "easy", 200),
    ("hard/10", "normal", 200),
    *(("normal", rival, 200) for rival in (*STRATEGIES, "rusher", "builder", "turtle")),
    *(("hard/10", rival, 60) for rival in STRATEGIES),
    ("hard", "normal", 40),
]


def row(bot: str, rival: str, games: int, seed: int, jobs: int) -> str:
    """A game that is cut off counts as not won."""
    plan = plan_for("colonise", bots=[bot, rival], seed=seed)
    wins = unfinished = rounds = 0
    started = time.process_time()
    with local_executor(jobs) as executor:
        for (game,) in results([plan], games, executor):
            if game.error:
                raise SystemExit(f"Game {game.number} of {bot} and {rival}: {game.error}")
            wins += game.wins[game.entrants.index(bot)]
            unfinished += game.status != "finished"
            rounds += game.length
    pace = f"{1000 * (time.process_time() - started) / rounds:.0f}" if jobs == 1 else "-"
    share, low, high = wilson(wins, games)
    return (
        f"| `{bot}` | `{rival}` | {games} | {share:.0%} | {100 * low:.0f} to {high:.0%} "
        f"| {unfinished} | {pace} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", help="only the rows of these bots")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    print("| Bot | Against | Games | Wins | 95% interval | Cut off | CPU ms a round |")
    print("|---" * 7 + "|")
    for bot, rival, games in LADDER:
        if not args.bots or bot in args.bots:
            print(row(bot, rival, games, args.seed, args.jobs), flush=True)


if __name__ == "__main__":
    main()
