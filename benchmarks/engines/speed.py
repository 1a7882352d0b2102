"""Time the engines beside random play in Catanatron and OpenSpiel's chess, and see how costs grow.

Needs `pip install -e ".[bench]"`. The exit code is 1 if a target is missed.
"""

import argparse
import sys
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle, pairwise
from random import Random
from typing import Any, NamedTuple

import crownlands
from crownlands import Match
from crownlands.core.shapes import Json
from crownlands.lab.scripting import SLICE, positive, race

try:
    import catanatron
    import pyspiel
except ImportError:
    sys.exit('This benchmark needs Catanatron and OpenSpiel: pip install -e ".[bench]"')

Work = Callable[[], int]
"""Does one piece of work, and says how many moves or copies it made."""

TWO = ("red", "blue")
SEATS = {"colonise": TWO, "nanoregent": (*TWO, "green", "gold"), "regency": TWO}
RULES = {"nanoregent": {"end": {"months": 12}}}
CUT_OFF = {"random": 1000, "normal": 5000}
RECORDS = 8
MOST_KB = 50
OPEN_RULES = {"colonise": "frontiers"}
"""The preset that uses a game's optional mechanics."""
MOST_COST = 2


def catan(seeds: Iterator[int]) -> int:
    players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
    game = catanatron.Game(players, seed=next(seeds))
    game.play()
    return len(game.state.actions)


def play(
    game: str,
    level: str,
    seed: int,
    seats: Sequence[str] = (),
    map: str | None = None,
    rules: str | None = None,
) -> tuple[Match, int]:
    """A game from `new_match` on, and the number of its moves. A roll is a move."""
    seats = seats or SEATS[game]
    match = crownlands.new_match(game, seats, seed=seed, rules=rules or RULES.get(game), map=map)
    bots = {seat: crownlands.bot(game, level, seed=seed * 4 + n) for n, seat in enumerate(seats)}
    moves, most = 0, CUT_OFF[level]
    while moves < most and (awaiting := match.awaiting):
        seat = awaiting[0]
        if seat == "dice":
            match.roll()
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
        moves += 1
    return match, moves


def playing(game: str, level: str, **setup: Any) -> Work:
    seeds = count()
    return lambda: play(game, level, next(seeds), **setup)[1]


def loading(*records: Json) -> Work:
    queue = cycle(records)

    def load() -> int:
        record = next(queue)
        crownlands.load(record)
        return len(record["moves"])

    return load


def loading_on_new_maps(records: list[Json]) -> Work:
    """Each map has a name of its own, so that it must be read and checked afresh."""
    named = zip(range(200), cycle(records), strict=False)
    return loading(*(each | {"map": each["map"] | {"name": f"Isle {n}"}} for n, each in named))


def repeating(action: Callable[[], object]) -> Work:
    def repeat() -> int:
        for _ in range(100):
            action()
        return 100

    return repeat


def late_in(records: list[Json]) -> Match:
    record = max(records, key=lambda each: len(each["moves"]))
    return crownlands.load(record | {"moves": record["moves"][: len(record["moves"]) * 3 // 4]})


def bytes_in_copy(match: Match) -> float:
    tracemalloc.start()
    copies = [match.copy() for _ in range(100)]
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / len(copies)


def busy_turn(provinces: int, troops: int) -> Work:
    """Red holds half of a long island. After a plague, each Province builds, summons and marches.

    One building is upgraded, and the march at the front is a battle.
    """
    names = [f"P{number:04}" for number in range(provinces)]
    ours = names[: provinces // 2]
    position = {
        "phase": "roll",
        "realms": {"red": dict.fromkeys(("wood", "stone", "gold", "food"), 10**6)},
        "provinces": {
            name: {
                "owner": "red" if name in ours else "blue",
                "buildings": {"castle": 1, "farm": 1, "library": int(name == ours[0])},
                "army": {"units": {"warrior": troops, "archer": troops}},
            }
            for name in names
        },
    }
    board = {"borders": list(pairwise(names))}
    start = crownlands.load(
        {"format": 1, "game": "colonise", "seats": ["red", "blue"], "map": board}
        | {"position": position}
    )
    red = partial(dict, by="red")
    moves: list[Json] = [{"by": "dice", "do": "roll", "faces": [1]}]
    moves.append(red(do="upgrade", province=ours[0], building="farm"))
    for name, ahead in zip(ours, names[1:], strict=False):
        moves.append(red(do="build", province=name, building="mine"))
        moves.append(red(do="summon", province=name, unit="archer", count=troops))
        moves.append(red({"from": name}, do="move", to=ahead))
    moves.append(red(do="end"))

    def turn() -> int:
        match = start.copy()
        for move in moves:
            match.play(move)
        return len(moves)

    return turn


def chess(rng: Random) -> Work:
    """OpenSpiel's chess, which is C++, played at random from Python."""
    game = pyspiel.load_game("chess")

    def play_chess() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return state.move_number()

    return play_chess


class Row(NamedTuple):
    """One figure: a work of ours against a yardstick's, in `steps` or in whole `pieces`."""

    what: str
    work: str
    unit: str
    target: float | None = None
    yardstick: str = "Catanatron"


ROWS = (
    Row("Colonise: checked moves replayed", "colonise load", "steps", 12),
    Row("The same, each record on a new map", "colonise new maps", "steps"),
    Row("Colonise: random play", "colonise random", "steps", 7),
    Row("The same", "colonise random", "steps", 1, "chess"),
    Row("Colonise: games between `normal` bots", "colonise normal", "pieces", 5),
    Row("Their moves, with three seats on `random:40:11`", "colonise large", "steps", 2),
    Row("NanoRegent: checked moves replayed", "nanoregent load", "steps"),
    Row("NanoRegent: random play", "nanoregent random", "steps", 1.5),
    Row("NanoRegent: games between `normal` bots", "nanoregent normal", "pieces", 2.5),
    Row("Regency: checked moves replayed", "regency load", "steps"),
    Row("Regency: random play", "regency random", "steps"),
    Row("Regency: games between `normal` bots", "regency normal", "pieces", 1.2),
)


def works_of(game: str, records: list[Json]) -> dict[str, Work]:
    works = {
        "load": loading(*records),
        "random": playing(game, "random"),
        "normal": playing(game, "normal"),
        "copy": repeating(late_in(records).copy),
        "start": repeating(partial(crownlands.new_match, game, SEATS[game])),
    }
    if game == "colonise":
        works["new maps"] = loading_on_new_maps(records)
        works["large"] = playing(game, "normal", seats=(*TWO, "green"), map="random:40:11")
        works["turn"], works["troops"] = busy_turn(20, 20), busy_turn(20, 200)
        works["land"] = busy_turn(200, 20)
    if preset := OPEN_RULES.get(game):
        theirs = [play(game, "normal", seed, rules=preset)[0].record() for seed in range(RECORDS)]
        works[f"{preset} load"] = loading(*theirs)
        for level in CUT_OFF:
            works[f"{preset} {level}"] = playing(game, level, rules=preset)
    return {f"{game} {name}": work for name, work in works.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--laps", type=positive, default=12, help=f"slices of {SLICE} s for each figure"
    )
    parser.add_argument("--only", choices=SEATS, help="one game")
    options = parser.parse_args()

    works = {"Catanatron": partial(catan, count(1)), "chess": chess(Random(1))}
    sizes = {}
    for game in [options.only] if options.only else SEATS:
        records = [play(game, "normal", seed)[0].record() for seed in range(RECORDS)]
        sizes[game] = bytes_in_copy(late_in(records)) / 1000
        works |= works_of(game, records)
    for work in works.values():  # So that no import, and no making of an island, is timed.
        work()
    rates = race(works, options.laps)

    catan_rate, met = rates["Catanatron"], []
    print(f"Catanatron: {catan_rate.steps:,.0f} steps and {catan_rate.pieces:.1f} games", end="; ")
    print(f"chess: {rates['chess'].steps:,.0f} moves. All are for one CPU second.")
    print("\n| What | A second | Against | Ratio | Target |\n|---|---|---|---|---|")
    for row in (row for row in ROWS if row.work in rates):
        ours = getattr(rates[row.work], row.unit)
        ratio = ours / getattr(rates[row.yardstick], row.unit)
        met.append(ratio >= (row.target or 0))
        target = f"{row.target}: {'met' if met[-1] else 'MISSED'}" if row.target else ""
        print(f"| {row.what} | {ours:,.0f} | {row.yardstick} | {ratio:.2f} | {target} |")

    print("\n| Game | Copies a second | New matches a second | KB in a copy |\n|---|---|---|---|")
    for game, size in sizes.items():
        met.append(size <= MOST_KB)
        copies, starts = rates[f"{game} copy"].steps, rates[f"{game} start"].steps
        print(f"| {game} | {copies:,.0f} | {starts:,.0f} | {size:.1f} |")

    for game in sizes.keys() & OPEN_RULES.keys():
        preset = OPEN_RULES[game]
        print(f"\n| A move under `{preset}`, against the standard rules | Costs | At most |")
        print("|---|---|---|")
        for what, work in (
            ("Replayed", "load"),
            ("At random", "random"),
            ("By `normal`", "normal"),
        ):
            cost = rates[f"{game} {work}"].steps / rates[f"{game} {preset} {work}"].steps
            met.append(cost <= MOST_COST)
            print(f"| {what} | {cost:.2f} times | {MOST_COST} |")

    if "colonise" in sizes:
        print("\n| A Colonise turn with ten times the | Costs | At most |\n|---|---|---|")
        for what, work, most in (("Troops", "troops", 1.1), ("Provinces", "land", 10)):
            cost = rates["colonise turn"].pieces / rates[f"colonise {work}"].pieces
            met.append(cost <= most)
            print(f"| {what} | {cost:.2f} times | {most} |")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
