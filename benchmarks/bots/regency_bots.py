"""The ladder of Regency's bots: games for two on the built-in islands, with the seats rotated."""

import argparse
import time
from collections import Counter

from crownlands.atlas.islands import NAMES
from crownlands.games.regency import GAME
from crownlands.games.regency.engine.decrees import KINDS
from crownlands.lab.analysis.stats import wilson
from crownlands.lab.run.executor import GameExecutor, results
from crownlands.lab.run.plan import plan_for

TABLES = {
    "passive": [("normal", "passive")],
    "levels": [("easy", "random"), ("normal", "easy")],
    "hard": [("hard/10", "normal")],
    "full": [("hard", "normal")],
    "styles": [(style, "normal") for style in GAME.styles],
}
COLUMNS = ("Bot", "Against", "Games", "Wins (95% interval)", "Most used, a game", "CPU ms a month")


def row(bot: str, rival: str, games: int, seed: int) -> list[object]:
    plan = plan_for("regency", bots=[bot, rival], maps=NAMES, seed=seed)
    started, wins, months, uses = time.process_time(), 0.0, 0, Counter[str]()
    for (game,) in results([plan], games, GameExecutor()):
        if game.status != "finished":
            raise SystemExit(f"Game {game.number} {game.status}. {game.error or ''}")
        wins += game.wins[game.number % 2]
        months += game.length
        uses.update({name: n for name, n in game.uses[game.number % 2].items() if name in KINDS})
    share, low, high = wilson(wins, games)
    return [
        *(f"`{bot}`", f"`{rival}`", games),
        f"{share:.0%} ({100 * low:.0f} to {100 * high:.0f})",
        ", ".join(f"{name} {count / games:.1f}" for name, count in uses.most_common(3)),
        f"{1000 * (time.process_time() - started) / months:.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("--games", type=int, default=100, help="for each row")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for table in args.tables:
        for bot, rival in TABLES[table]:
            print(
                "|", " | ".join(map(str, row(bot, rival, args.games, args.seed))), "|", flush=True
            )


if __name__ == "__main__":
    main()
