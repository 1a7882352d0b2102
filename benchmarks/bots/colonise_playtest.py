"""Playtest the `normal` Colonise bot against itself, on the built-in islands."""

import argparse
import statistics
from collections import Counter
from random import Random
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
)
START_HEADINGS = ("Map", "Seats", "Wins by seat", "Best start", "Worst start")


class Outcome(NamedTuple):
    winner: str | None
    """None for a game that was cut off."""
    rounds: int
    starts: dict[str, str]
    """Where each seat founded."""


def play(island: str, players: int, seed: int, rounds: int, by_lot: bool = False) -> Outcome:
    seats = SEATS[:players]
    match = crownlands.new_match("colonise", seats, seed=seed, map=island)
    bots = {
        seat: crownlands.bot("colonise", "normal", seed=seed * len(SEATS) + index)
        for index, seat in enumerate(seats)
    }
    lots, starts = Random(seed), {}
    for _ in seats:
        seat = match.awaiting[0]
        seen = match.seen_by(seat)
        move = bots[seat].choose(seen)
        if by_lot:
            move["province"] = lots.choice(seen.ask({"do": "found"}).options)
        starts[seat] = move["province"]
        match.play(move)
    rolls = 0
    while not match.over:
        seat = match.awaiting[0]
        if seat != "dice":
            match.play(bots[seat].choose(match.seen_by(seat)))
            continue
        # Writing out the state is slow, and no game passes the limit in fewer rolls.
        if rolls >= 2 * rounds and match.state()["round"] > rounds:
            return Outcome(None, rounds, starts)
        match.roll()
        rolls += 1
    return Outcome(match.winners[0], match.state()["round"], starts)


def wins_by_seat(outcomes: list[Outcome], players: int) -> str:
    wins = Counter(outcome.winner for outcome in outcomes)
    return ", ".join(f"{wins[seat] / len(outcomes):.1%}" for seat in SEATS[:players])


def start_row(island: str, players: int, seeds: range, rounds: int) -> list[object]:
    games = [play(island, players, seed, rounds, by_lot=True) for seed in seeds]
    tried = Counter(site for game in games for site in game.starts.values())
    won = Counter(game.starts[game.winner] for game in games if game.winner)
    ranked = sorted(tried, key=lambda site: won[site] / tried[site])
    extremes = [f"{site}, {won[site]} of {tried[site]}" for site in (ranked[-1], ranked[0])]
    return [island, players, wins_by_seat(games, players), *extremes]


def row(island: str, players: int, seeds: range, rounds: int) -> list[object]:
    mirrors = [play(island, players, seed, rounds) for seed in seeds]
    lengths = [outcome.rounds for outcome in mirrors if outcome.winner]
    return [
        island,
        players,
        len(seeds),
        f"{len(lengths) / len(seeds):.1%}",
        len(seeds) - len(lengths),
        f"{statistics.median(lengths):g}" if lengths else "-",
        wins_by_seat(mirrors, players),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each row")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--rounds", type=int, default=60, help="after which a game is cut off")
    parser.add_argument("--maps", nargs="+", default=NAMES)
    parser.add_argument("--seats", nargs="+", type=int, choices=(2, 3), default=(2, 3))
    parser.add_argument("--starts", action="store_true", help="found by lot, and compare starts")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    seeds = range(args.seed, args.seed + args.games)
    headings, measure = (START_HEADINGS, start_row) if args.starts else (HEADINGS, row)
    print("|", " | ".join(headings), "|")
    print("|---" * len(headings) + "|")
    for island in args.maps:
        for players in args.seats:
            cells = measure(island, players, seeds, args.rounds)
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
