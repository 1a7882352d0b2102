"""How long a review takes, and how often it names a blunder that was planted in a bot playtest.

Bots play every seat. In one turn, while the game is in doubt, the first seat passes or plays
at random. The review is right if that turn is among those it names. Some such turns do no harm,
so the grave ones, which cost a tenth of the chance of winning or more, are also counted apart.
"""

import argparse
import json
import time
from random import Random
from statistics import fmean, median
from typing import NamedTuple

import crownlands
from crownlands import catalog, setups
from crownlands.atlas.generate.island import generate
from crownlands.core.match import Match, refusal
from crownlands.core.records.record import read_record
from crownlands.core.shapes import Json
from crownlands.lab.review.costs import review
from crownlands.lab.review.trials import Trials
from crownlands.lab.review.turns import turns_of

SEATS = ("red", "blue", "green", "gold", "white", "black", "grey", "pink")
PLAYER = SEATS[0]
BLUNDERS = ("pass", "random", "none")
PERIODS = range(2, 9)
"""Those in which a blunder may be planted."""
IN_DOUBT = 0.5
"""The player must have at least this part of a fair share of the chances."""
GRAVE = 0.1
UNSEEN = range(1000, 1040)


class Planted(NamedTuple):
    """A bot playtest with a blunder in it."""

    record: Json
    after: int | None
    """How many moves came before the blunder's turn. None if there was no moment for one."""


def plant(match: Match, blunder: str, seed: int, level: str = "normal") -> Planted:
    """Play the match out, with that kind of blunder in one of the player's turns."""
    game, name = match.setup.game, match.setup.game.name
    metrics, due = catalog.metrics(game), Random(seed).choice(PERIODS)
    bots = {seat: crownlands.bot(name, level, seed + n) for n, seat in enumerate(match.seats)}
    careless, passing = crownlands.bot(name, "random", seed), game.passes[0] | {"by": PLAYER}
    after, spoilt, last, made = None, None, metrics.cut_off(match.engine), 0
    first_asked: dict[str | None, int] = {}
    while not match.over and metrics.period(match.engine) <= last:
        question, seat = match.engine.question(PLAYER), match.awaiting[0]
        first_asked.setdefault(question, made)
        ripe = blunder != "none" and after is None and metrics.period(match.engine) >= due
        in_doubt = ripe and metrics.standing(match.engine)[PLAYER] >= IN_DOUBT / len(bots)
        if in_doubt and seat == PLAYER and not refusal(match, passing):
            after, spoilt = first_asked[question], question
        if seat == "dice":
            match.roll()
        elif seat == PLAYER and question == spoilt:
            match.play(passing if blunder == "pass" else careless.choose(match.seen_by(seat)))
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
        made += 1
    return Planted(match.record(), after)


def true_cost(planted: Planted) -> float:
    """What the blunder cost against `normal`'s turn, over trials that no review has seen."""
    record = read_record(planted.record)
    for turn in turns_of(record, PLAYER):
        if turn.after == planted.after:
            trials = Trials(setups.recorded(record), PLAYER, turn)
            sound = trials.bots_turn("normal")
            return fmean(trials.chance(sound, n) - trials.chance(turn.moves, n) for n in UNSEEN)
    return 0.0


def measure(planted: Planted) -> tuple[bool, bool, int, int, float]:
    """Whether the blunder was named, and was grave; the turns, those tried, and the seconds."""
    began = time.process_time()
    found = review(planted.record, PLAYER)
    seconds = time.process_time() - began
    named = any(turn.after == planted.after for turn in found.costly)
    return named, true_cost(planted) >= GRAVE, found.turns, found.judged, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("colonise", "nanoregent", "regency"))
    parser.add_argument("--games", type=int, default=10, help="for each kind of blunder")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--rules", default="balanced", help="a preset, or changes as JSON")
    parser.add_argument("--bot", default="normal", help="the one that plays every seat")
    parser.add_argument("--provinces", type=int, help="play on a generated island of so many")
    parser.add_argument("--blunders", nargs="+", choices=BLUNDERS, default=BLUNDERS)
    given = parser.parse_args()
    rules = json.loads(given.rules) if given.rules.startswith("{") else given.rules
    board = given.provinces and generate(given.provinces, 0).dump()
    columns = ["Blunder", "Games", "Named", "Grave", "Grave and named", "Turns", "Tried"]
    print("|", " | ".join([*columns, "CPU s, median", "CPU s, most"]), "|\n" + "|---" * 9 + "|")
    for blunder in given.blunders:
        runs = []
        for seed in range(given.games):
            seats = SEATS[: given.players]
            match = crownlands.new_match(given.game, seats, seed=seed, rules=rules, map=board)
            planted = plant(match, blunder, seed, given.bot)
            if planted.after is not None or blunder == "none":
                runs.append(measure(planted))
        named, grave, turns, tried, seconds = zip(*runs, strict=True)
        counts = len(runs), sum(named), sum(grave), sum(map(min, named, grave))
        sizes = round(fmean(turns)), round(fmean(tried))
        cells = blunder, *counts, *sizes, f"{median(seconds):.1f}", f"{max(seconds):.1f}"
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
