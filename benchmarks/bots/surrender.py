"""Bot playtests of the offer to surrender: how often a seat that is judged hopeless still wins.

Run it with `python -m benchmarks.bots.surrender`. Each rival is judged as a turn begins and as it
ends, and every game is played out. A game that is cut off is left out.
"""

import argparse
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import crownlands
from crownlands import catalog
from crownlands.core.match import Match, Seen
from crownlands.lab import scripting
from crownlands.lab.analysis.stats import wilson

ROUNDS = 80
LEVELS = ("normal", "easy", "normal", "rusher", "builder", "turtle")
"""Each seat's bot is drawn from these, so that the leader is often the worse player."""


class Table(NamedTuple):
    """The kind of game of one row."""

    game: str
    rules: str
    seats: int


TABLES = (
    Table("colonise", "balanced", 2),
    Table("colonise", "balanced", 3),
    Table("colonise", "frontiers", 2),
    Table("colonise", "frontiers", 4),
    Table("regency", "balanced", 2),
    Table("regency", "frontiers", 3),
)


def turns(table: Table, seed: int) -> Iterator[tuple[Match, str]]:
    """A game as each turn on the map begins and ends, with the mover; then once more at its end."""
    seats, islands = ["red", "blue", "green", "amber"][: table.seats], catalog.built_in("map")
    island = islands[seed % len(islands)]
    match = crownlands.new_match(table.game, seats, seed=seed, rules=table.rules, map=island)
    levels = [LEVELS[seed // len(LEVELS) ** place % len(LEVELS)] for place in range(len(seats))]
    bots = {
        seat: crownlands.bot(table.game, level, seed=seed)
        for seat, level in zip(seats, levels, strict=True)
    }
    begun = None
    while not match.over and round_of(match) <= ROUNDS:
        if (seat := match.awaiting[0]) == "dice":
            match.roll()
            continue
        move, engine = bots[seat].choose(match.seen_by(seat)), match.engine
        if _field(engine).phase == "act" and (move["do"] == "end" or begun != seat):
            begun = seat
            yield match, seat
        match.play(move)
    yield match, ""


def _field(engine: Any) -> Any:
    return engine.field


def round_of(match: Match) -> int:
    return int(_field(match.engine).round)


def measure(table: Table, seeds: range) -> list[object]:
    name = catalog.game(table.game).hopeless
    assert name is not None
    hopeless: Callable[[Seen], bool] = catalog.part(name)
    finished = rounds = offers = wrong = early = saved = 0
    for seed in seeds:
        judged: dict[str, int] = {}
        for match, mover in turns(table, seed):
            for seat in set(match.seats) - {mover, *judged}:
                if hopeless(match.seen_by(seat)):
                    judged[seat] = round_of(match)
        if match.over:
            finished, rounds = finished + 1, rounds + round_of(match)
            offers += len(judged)
            wrong += len(judged.keys() & match.winners)
            losers = set(match.seats) - set(match.winners)
            if losers <= judged.keys():
                early += 1
                saved += round_of(match) - max(judged[seat] for seat in losers)
    share = scripting.in_percent(wilson(wrong, offers), 1) if offers else ""
    means = (f"{total / max(1, finished):.1f}" for total in (rounds, saved))
    return [finished, offers, wrong, share, early, *means]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=scripting.positive, default=300, help="for each row")
    parser.add_argument("--seed", type=int, default=5000, help="that of the first game")
    given = parser.parse_args()
    scripting.heading(
        "Offers to surrender",
        *("Game", "Rules", "Seats", "Games", "Seats that offer", "Still won", "Still won, %"),
        *("Games ended early", "Rounds a game", "Rounds saved a game"),
    )
    for table in TABLES:
        scripting.row(*table, *measure(table, range(given.seed, given.seed + given.games)))


if __name__ == "__main__":
    main()
