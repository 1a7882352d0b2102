"""Plays a game's bots against each other. docs/maintainers/tuning-bots.md says how to use it."""

import time
from itertools import product

from crownlands import catalog
from crownlands.lab import scripting
from crownlands.lab.ladder import Pairing, play_ladder, standard_pairings


def main() -> None:
    parser = scripting.options(__doc__, games=200)
    scripting.add_plan_options(parser)
    parser.add_argument("--bots", nargs="+", default=[], help="by default the standard ladder")
    parser.add_argument("--against", nargs="+", default=["normal"], help="each plays all --bots")
    parser.add_argument("--uses", nargs="+", default=[], help="items to count for the first bot")
    with scripting.running(parser) as (given, executor):
        game = catalog.game(given.game)
        pairings = [Pairing(*pair) for pair in product(given.bots, given.against)]
        plan = scripting.plan_from(given)
        scores = play_ladder(plan, pairings or standard_pairings(game), given.games, executor)
        columns = ["Bot", "Against", "Games", "Wins, %", "Cut off", "Crashed", *given.uses]
        pace = f"CPU ms a {catalog.metrics(game).PERIOD}"
        scripting.heading(f"{game.title}, {given.players} seats", *columns, pace)
        began, error = time.process_time(), ""
        for score in scores:
            # Other processes' time is not counted, so only --jobs 1 gives the pace.
            ms = 1000 * (time.process_time() - began) / max(1, score.periods)
            scripting.row(
                *(f"`{bot}`" for bot in score.pairing),
                *(score.games, scripting.in_percent(score.share), score.cut_off, score.crashed),
                *(f"{score.uses[item] / max(1, score.games):.1f}" for item in given.uses),
                "" if executor.pool else f"{ms:.1f}",
            )
            began, error = time.process_time(), error or score.first_error
    if error:
        raise SystemExit(f"The first crash: {error}")


if __name__ == "__main__":
    main()
