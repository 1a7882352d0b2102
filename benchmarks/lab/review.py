"""How long a review takes, and how often it names a blunder that was planted in a bot playtest.

Bots play every seat. In one turn, while the game is in doubt, the first seat passes or plays
at random. The review is right if that turn is among those it names.
"""

import argparse
import statistics
import time
from random import Random
from typing import NamedTuple

import crownlands
from crownlands import catalog
from crownlands.core.match import Match, refusal
from crownlands.core.shapes import Json
from crownlands.lab.review.costs import review

SEATS = ("red", "blue", "green", "gold", "white", "black", "grey", "pink")
PLAYER = SEATS[0]
BLUNDERS = ("pass", "random", "none")
PERIODS = range(2, 9)
"""Those in which a blunder may be planted."""
IN_DOUBT = 0.5
"""The player must have at least this part of a fair share of the chances."""


class Planted(NamedTuple):
    """A bot playtest with a blunder in it."""

    record: Json
    after: int | None
    """How many moves came before the blunder's turn. None if there was no moment for one."""


def plant(match: Match, blunder: str, seed: int, player: str = "normal") -> Planted:
    """Play the match out, with that kind of blunder in one of the player's turns."""
    game, name = match.setup.game, match.setup.game.name
    metrics, due = catalog.metrics(game), Random(seed).choice(PERIODS)
    bots = {seat: crownlands.bot(name, "normal", seed + n) for n, seat in enumerate(match.seats)}
    bots[PLAYER] = crownlands.bot(name, player, seed)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("colonise", "nanoregent", "regency"))
    parser.add_argument("--games", type=int, default=10, help="for each kind of blunder")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--rules", default="balanced", help="a preset or a file")
    parser.add_argument("--player", default="normal", help="the bot in the first seat")
    parser.add_argument("--map")
    parser.add_argument("--blunders", nargs="+", choices=BLUNDERS, default=BLUNDERS)
    given = parser.parse_args()
    print("| Blunder | Games | Named | Named first | Turns named | Turns | CPU s: median | most |")
    print("|---|---|---|---|---|---|---|---|")
    for blunder in given.blunders:
        seconds, named, first, counts, turns = [], 0, 0, [], []
        for seed in range(given.games):
            seats = SEATS[: given.players]
            match = crownlands.new_match(
                given.game, seats, seed=seed, rules=given.rules, map=given.map
            )
            record, after = plant(match, blunder, seed, given.player)
            if after is None and blunder != "none":
                continue
            began = time.process_time()
            found = review(record, PLAYER)
            seconds.append(time.process_time() - began)
            places = [turn.after for turn in found.costly]
            named, first = named + (after in places), first + (after in places[:1])
            counts.append(len(places))
            turns.append(found.turns)
        print(
            f"| {blunder} | {len(seconds)} | {named} | {first} | {statistics.fmean(counts):.1f} "
            f"| {statistics.fmean(turns):.0f} | {statistics.median(seconds):.1f} "
            f"| {max(seconds):.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
