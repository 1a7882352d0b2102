"""The ladder of NanoRegent's bots, over 12-month games with the seats rotated."""

import argparse
import time
from collections import Counter

from crownlands.games.nanoregent import GAME
from crownlands.lab.analysis.stats import wilson
from crownlands.lab.run.executor import GameExecutor, results
from crownlands.lab.run.plan import plan_for

TABLES = {
    "levels": [("easy", "random", 2), ("normal", "easy", 2), ("hard/10", "normal", 2)],
    "normal": [("normal", rival, seats) for seats in (4, 2) for rival in GAME.strategies],
    "hard": [("hard/10", "normal", 4)]
    + [("hard/10", rival, seats) for seats in (4, 2) for rival in GAME.strategies],
    "styles": [(style, "normal", seats) for seats in (2, 4) for style in ("normal", *GAME.styles)],
    "full": [("hard", "normal", 2)],
}
COLUMNS = (
    *("Bot", "Against", "Seats", "Games", "Wins (95% interval)"),
    *("Invasions", "Cities", "CPU ms a game"),
)


def row(bot: str, rival: str, seats: int, games: int, seed: int) -> list[object]:
    plan = plan_for("nanoregent", seats=seats, bots=[bot, rival], seed=seed)
    started, wins, uses = time.process_time(), 0.0, Counter[str]()
    for (game,) in results([plan], games, GameExecutor()):
        if game.status != "finished":
            raise SystemExit(f"Game {game.number} {game.status}. {game.error or ''}")
        wins += game.wins[game.number % seats]
        uses.update(game.uses[game.number % seats])
    share, low, high = wilson(wins, games)
    return [
        *(f"`{bot}`", f"`{rival}`", seats, games),
        f"{share:.0%} ({100 * low:.0f} to {100 * high:.0f})",
        *(f"{uses[deed] / games:.1f}" for deed in ("invasion", "cities")),
        f"{1000 * (time.process_time() - started) / games:.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for table in args.tables:
        for bot, rival, seats in TABLES[table]:
            cells = row(bot, rival, seats, args.games, args.seed)
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
