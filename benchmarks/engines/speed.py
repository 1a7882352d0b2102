"""Time the engines beside Catanatron's random play, and see how their costs grow.

Needs `pip install -e ".[bench]"`. The exit code is 1 if a target is missed.
"""

import argparse
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, pairwise

import crownlands
from crownlands import Match
from crownlands.core.shapes import Json
from crownlands.lab.scripting import SLICE, positive, race

try:
    import catanatron
except ImportError:
    sys.exit('This benchmark needs Catanatron: pip install -e ".[bench]"')

Work = Callable[[], int]
"""Does one piece of work, and says how many moves or copies it made."""

SEATS = {"colonise": ("red", "blue"), "nanoregent": ("red", "blue", "green", "gold")}
RULES = {"colonise": None, "nanoregent": {"end": {"months": 12}}}
CUT_OFF = {"random": 1000, "normal": 5000}
RECORDS = 8


def catan(seeds: Iterator[int]) -> int:
    players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
    game = catanatron.Game(players, seed=next(seeds))
    game.play()
    return len(game.state.actions)


def play(game: str, level: str, seed: int) -> tuple[Match, int]:
    """A game from `new_match` on, and the number of its moves. A roll is a move."""
    seats = SEATS[game]
    match = crownlands.new_match(game, seats, seed=seed, rules=RULES[game])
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


def playing(game: str, level: str) -> Work:
    seeds = count()
    return lambda: play(game, level, next(seeds))[1]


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


def late_in(record: Json) -> Match:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=positive, default=12, help=f"slices of {SLICE} s for each")
    laps = parser.parse_args().laps

    works: dict[str, Work] = {"catan": partial(catan, count(1))}
    sizes = {}
    for game in SEATS:
        records = [play(game, "normal", seed)[0].record() for seed in range(RECORDS)]
        late = late_in(max(records, key=lambda record: len(record["moves"])))
        sizes[game] = bytes_in_copy(late) / 1000
        works[f"{game} load"] = loading(*records)
        if game == "colonise":
            works["new maps"] = loading_on_new_maps(records)
        works[f"{game} random"] = playing(game, "random")
        works[f"{game} normal"] = playing(game, "normal")
        works[f"{game} copy"] = repeating(late.copy)
        works[f"{game} start"] = repeating(partial(crownlands.new_match, game, SEATS[game]))
    works |= {"turn": busy_turn(20, 20), "troops": busy_turn(20, 200), "land": busy_turn(200, 20)}
    rates = race(works, laps)

    theirs, missed = rates["catan"], False
    print(f"Catanatron: {theirs.steps:,.0f} steps and {theirs.pieces:.1f} games a CPU second\n")
    print("| What | Colonise | NanoRegent | Ratio, in Colonise | Target | |")
    print("|---|---|---|---|---|---|")
    for what, key, unit, target in (
        ("Checked moves replayed by `load`", "load", "steps", 5),
        ("Moves chosen and played by `random` bots", "random", "steps", 2),
        ("Whole games between `normal` bots", "normal", "pieces", 1),
        ("Copies", "copy", "steps", None),
        ("New matches", "start", "steps", None),
    ):
        ours = [getattr(rates[f"{game} {key}"], unit) for game in SEATS]
        ratio, verdict = ours[0] / getattr(theirs, unit), "| |"
        if target is not None:
            missed |= ratio < target
            verdict = f"{ratio:.2f} | at least {target} | {'met' if ratio >= target else 'MISSED'}"
        print(f"| {what} | {ours[0]:,.0f} | {ours[1]:,.0f} | {verdict} |")
    cold = rates["new maps"].steps
    print(f"| Moves replayed on new maps | {cold:,.0f} | | {cold / theirs.steps:.2f} | | |")

    print("\n| What | Measured | Target | |\n|---|---|---|---|")
    turn = rates["turn"].pieces
    for what, figure, most in (
        ("Cost of a move with ten times the troops", turn / rates["troops"].pieces, 1.1),
        ("Cost of a turn with ten times the Provinces", turn / rates["land"].pieces, 10),
        ("KB in a copy of Colonise", sizes["colonise"], 50),
        ("KB in a copy of NanoRegent", sizes["nanoregent"], 50),
    ):
        missed |= figure > most
        print(
            f"| {what} | {figure:.2f} | at most {most} | {'MISSED' if figure > most else 'met'} |"
        )
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
