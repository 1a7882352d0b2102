"""Playtest the `normal` NanoRegent bot against `random`, fixed strategies and itself."""

import argparse
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

# The fixed strategies live with the tests, which are not installed.
sys.path.insert(0, str(Path(__file__).parents[1]))

from crownlands.core.shapes import Json
from tests.nanoregent.strategies import SEATS, STRATEGIES, seated, step

DEEDS = ("Invasions", "Embargoes", "Defences", "Withdrawals", "Cities")


class Game(NamedTuple):
    state: Json
    moves: list[Json]
    spirals: list[str]
    """Seats with 3 points or fewer after one of the first six months, and never again above 6."""


def strength(country: Json) -> int:
    own = [n for name, n in country["aspects"].items() if name not in country.get("imposed", [])]
    return sum([*country["stats"].values(), *own, country.get("income", 0)])


def play(levels: list[str], seed: int) -> Game:
    match, players = seated(levels, seed)
    sunk: set[str] = set()
    month = 1
    while not match.over:
        step(match, players)
        if len(match.awaiting) in (0, len(levels)) and (state := match.state())["month"] > month:
            for seat, country in state["countries"].items():
                if strength(country) <= 3 and month <= 6:
                    sunk.add(seat)
                elif strength(country) > 6:
                    sunk.discard(seat)
            month = state["month"]
    return Game(match.state(), match.record()["moves"], sorted(sunk))


def duel(rivals: list[str], seeds: range) -> list[object]:
    wins, spirals = 0.0, 0
    ours: list[int] = []
    theirs: list[int] = []
    for seed in seeds:
        place = seed % (len(rivals) + 1)
        game, seat = play([*rivals[:place], "normal", *rivals[place:]], seed), SEATS[place]
        scores = {each: country["score"] for each, country in game.state["countries"].items()}
        wins += (seat in game.state["winners"]) / len(game.state["winners"])
        spirals += seat in game.spirals
        ours.append(scores.pop(seat))
        theirs += scores.values()
    return [
        ", ".join(dict.fromkeys(rivals)),
        len(rivals) + 1,
        f"{wins / len(seeds):.0%}",
        f"{statistics.mean(ours):.0f} to {statistics.mean(theirs):.0f}",
        f"{spirals / len(seeds):.0%}",
    ]


def mirror(players: int, seeds: range) -> list[object]:
    started = time.process_time()
    games = [play(["normal"] * players, seed) for seed in seeds]
    seconds = time.process_time() - started
    deeds: Counter[str] = Counter()
    for game in games:
        deeds["Defences"] += sum(move["do"] == "oppose" for move in game.moves)
        for entry in game.state["chronicle"]:
            outcome, hostile = entry["edict"]["outcome"], "target" in entry["edict"]
            deeds["Invasions"] += hostile and outcome == "territory"
            deeds["Embargoes"] += hostile and outcome == "create"
            deeds["Withdrawals"] += entry["result"] == "withdrawn"
            deeds["Cities"] += outcome == "cities" and entry["result"] == "success"
    countries = players * len(games)
    return [
        players,
        *(f"{deeds[deed] / countries:.1f}" for deed in DEEDS),
        f"{sum(len(game.spirals) for game in games) / countries:.0%}",
        f"{1000 * seconds / countries / 12:.1f}",
    ]


def show(cells: list[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*headings: str) -> None:
    show([*headings])
    print("|---" * len(headings) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each row")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    seeds = range(args.seed, args.seed + args.games)
    head("Rivals", "Seats", "Wins", "Mean score", "Death spirals")
    for count in (1, 3):
        for rival in ("random", *STRATEGIES):
            show(duel([rival] * count, seeds))
    show(duel(["invader", "farmer", "builder"], seeds))
    print()
    head("Seats", *DEEDS, "Death spirals", "ms a month")
    for players in (2, 4, 8):
        show(mirror(players, seeds))


if __name__ == "__main__":
    main()
