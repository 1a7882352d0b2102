"""Tune the weights of Colonise's `normal` bot by self-play.

Each trial nudges every weight at random, up for one twin and down for the other. The twins play
each other, or each plays the same opponent from the pool, and the weights move a little towards
the twin that did better (SPSA). It prints the weights, to be copied into `style.py` and then
confirmed with `benchmarks/bots/colonise_playtest.py` on other seeds.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from math import exp
from random import Random

import crownlands
from crownlands.atlas.islands import NAMES
from crownlands.games.colonise.bots import characters
from crownlands.games.colonise.bots.evaluate.standing import chances
from crownlands.games.colonise.bots.search import playout
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine.state import State

SEATS = ("red", "blue", "green")
POOL = [
    getattr(characters, name).style
    for name in ("Rusher", "Builder", "Turtle", "Rush", "Pressure", "Economy")
]
FIXED = ("whim", "latitude", "elbow_room", "caution")
"""The first three give varied games and even seats, which winning does not measure."""
SIGNED = {"frontier": 0.5}
"""These move by steps of this size. All others move by ratios."""
WEIGHTS = [each.name for each in fields(Style) if each.type is float and each.name not in FIXED]
RATIO = 0.4
DECIDED = 0.96
LAST_ROUND = 30


def positions(styles: Sequence[Style], seed: int, map: str) -> Iterator[State]:
    """One game's state after each turn, changed in place."""
    luck = Random(seed)
    state = crownlands.new_match("colonise", SEATS[: len(styles)], map=map).engine.field
    minds = {
        seat: (style, {name: 1 + style.whim * luck.random() for name in state.provinces}.get)
        for seat, style in zip(state.seats, styles, strict=True)
    }
    while state.phase != "over":
        playout.play_turn(state, minds, luck.choice(state.rules.throw.faces))
        yield state


def score(ours: Style, theirs: Style, seed: int) -> float:
    """Our chance of winning, once the game is all but decided."""
    second = seed % 2
    styles = [theirs, ours] if second else [ours, theirs]
    for state in positions(styles, seed, NAMES[seed // 2 % 4 % len(NAMES)]):
        if state.round > 5 and state.turn == SEATS[0]:
            chance = chances(state)[SEATS[second]]
            if max(chance, 1 - chance) > DECIDED or state.round > LAST_ROUND:
                break
    return chances(state)[SEATS[second]]


def nudged(style: Style, nudges: dict[str, float], size: float) -> Style:
    changes = {
        name: getattr(style, name) + SIGNED[name] * nudge * size
        if name in SIGNED
        else getattr(style, name) * exp(RATIO * nudge * size)
        for name, nudge in nudges.items()
    }
    return replace(style, **changes | {"arms_share": min(1, changes["arms_share"])})


def tune(style: Style, seeds: range, step: float) -> Style:
    for seed in seeds:
        luck = Random(f"nudges {seed}")
        nudges = {name: luck.choice((-1.0, 1.0)) for name in WEIGHTS}
        up, down = nudged(style, nudges, 1), nudged(style, nudges, -1)
        if luck.random() < 0.2:
            rival = luck.choice(POOL)
            lead = score(up, rival, seed) - score(down, rival, seed)
        else:
            lead = 2 * score(up, down, seed) - 1
        style = nudged(style, nudges, step * lead)
    return style


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0, help="of the first trial")
    parser.add_argument("--step", type=float, default=0.01, help="as a share of a nudge")
    args = parser.parse_args()
    tuned = tune(Style(), range(args.seed, args.seed + args.trials), args.step)
    for name in WEIGHTS:
        print(f"{name}: float = {float(f'{getattr(tuned, name):.2g}')}")


if __name__ == "__main__":
    main()
