"""Can each day's challenge be won, and how long does it take?"""

import argparse
from collections import defaultdict
from datetime import date, timedelta
from statistics import median

import crownlands
from crownlands import setups
from crownlands.bots.seeds import bot_seed
from crownlands.catalog.challenge import record_for
from crownlands.catalog.results import MOST_STARS, Result, result_of
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.records.record import read_record
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.lab.scripting import heading, positive, row

TRIES = ("normal", "builder", "rusher", "turtle", "hard")
"""The bots that play the player's seat, each only if those before it have lost."""


def played(record: Json, level: str) -> Result:
    """How a bot does in the player's seat, against the day's own dice and rivals."""
    setup = setups.recorded(read_record(record))
    assert setup.scenario is not None
    match = setups.begin(setup, DiceSource(new_secret(setup.scenario.seed)))
    [player] = setup.scenario.people(setup.seats)
    bots = {
        seat: crownlands.bot(setup.game.name, name, bot_seed(setup.scenario, seat))
        for seat, name in (setup.scenario.bots | {player: level}).items()
    }
    while (result := result_of(setup, match.engine, player)) is None:
        if (seat := match.awaiting[0]) == DICE:
            match.roll()
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=date.fromisoformat, default=date(2027, 1, 1))
    parser.add_argument("--days", type=positive, default=100)
    args = parser.parse_args()
    kinds: dict[str, list[list[Result]]] = defaultdict(list)
    for day in (args.first + timedelta(n) for n in range(args.days)):
        record, tries = record_for(day), list[Result]()
        while len(tries) < len(TRIES) and not (tries and tries[-1].won):
            tries.append(played(record, TRIES[len(tries)]))
        goals = ", ".join(name for name, goal in record["rules"]["victory"].items() if goal)
        kinds[f"{len(record['seats'])} seats: {goals}"].append(tries)
    columns = "Days", "Won by `normal`", "By any", "By par", "Median round", "Longest game"
    heading("Challenges", "Kind", *columns)
    for kind, days in sorted(kinds.items()):
        wins = [tries[-1] for tries in days if tries[-1].won]
        row(
            *(kind, len(days), sum(tries[0].won for tries in days), len(wins)),
            sum(win.stars == MOST_STARS for win in wins),
            median([win.round for win in wins] or [0]),
            max(result.round for tries in days for result in tries),
        )


if __name__ == "__main__":
    main()
