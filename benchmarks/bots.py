"""Playtest the `normal` Colonise bot on the built-in islands, against itself and `random`."""

import argparse
import statistics
import time
from collections import Counter
from typing import NamedTuple

import crownlands
from crownlands.atlas.islands import NAMES

SEATS = ("red", "blue", "green")
HEADINGS = (
    "Map",
    "Seats",
    "Games",
    "Conquest",
    "Cut off",
    "Median rounds",
    "Wins by seat",
    "Games a CPU second",
    "Wins against `random`",
)


class Outcome(NamedTuple):
    winner: str | None
    """None for a game that was cut off."""
    rounds: int


def play(island: str, levels: list[str], seed: int, rounds: int) -> Outcome:
    seats = SEATS[: len(levels)]
    match = crownlands.new_match("colonise", seats, seed=seed, map=island)
    bots = {
        seat: crownlands.bot("colonise", level, seed=seed * len(SEATS) + index)
        for index, (seat, level) in enumerate(zip(seats, levels, strict=True))
    }
    rolls = 0
    while not match.over:
        seat = match.awaiting[0]
        if seat != "dice":
            match.play(bots[seat].choose(match.seen_by(seat)))
            continue
        # Writing out the state is slow, and no game passes the limit in fewer rolls.
        if rolls >= 2 * rounds and match.state()["round"] > rounds:
            return Outcome(None, rounds)
        match.roll()
        rolls += 1
    return Outcome(match.winners[0], match.state()["round"])


def row(island: str, players: int, seeds: range, rounds: int) -> list[object]:
    started = time.process_time()
    mirrors = [play(island, ["normal"] * players, seed, rounds) for seed in seeds]
    seconds = time.process_time() - started
    lengths = [outcome.rounds for outcome in mirrors if outcome.winner]
    wins = Counter(outcome.winner for outcome in mirrors)
    beaten = 0
    for seed in seeds:
        levels = ["random"] * players
        levels[seed % players] = "normal"
        beaten += play(island, levels, seed, rounds).winner == SEATS[seed % players]
    return [
        island,
        players,
        len(seeds),
        f"{len(lengths) / len(seeds):.1%}",
        wins[None],
        f"{statistics.median(lengths):g}" if lengths else "-",
        ", ".join(str(wins[seat]) for seat in SEATS[:players]),
        f"{len(seeds) / seconds:.1f}",
        f"{beaten} of {len(seeds)}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each row and pairing")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--rounds", type=int, default=60, help="after which a game is cut off")
    parser.add_argument("--maps", nargs="+", default=NAMES)
    parser.add_argument("--seats", nargs="+", type=int, choices=(2, 3), default=(2, 3))
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    seeds = range(args.seed, args.seed + args.games)
    print("|", " | ".join(HEADINGS), "|")
    print("|---" * len(HEADINGS) + "|")
    for island in args.maps:
        for players in args.seats:
            cells = row(island, players, seeds, args.rounds)
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
