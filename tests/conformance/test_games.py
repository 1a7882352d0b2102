"""Our three games inherit the conformance suite."""

import os
import subprocess
import sys
from importlib import metadata
from itertools import combinations

from crownlands.conformance import Conformance, Variation
from crownlands.games.nanoregent.engine import referee
from tests.games.colonise.rulesets import draw
from tests.games.nanoregent import rulesets as open_rulesets

SEEDS = int(os.environ.get("CROWNLANDS_SEEDS", "6"))
TWO, THREE = ["red", "blue"], ["red", "blue", "green"]
RING = {"borders": [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"], ["e", "a"], ["b", "d"]]}
TWO_AT_WAR = {
    "a": {"owner": "red", "buildings": {"castle": 1, "library": 1, "barracks": 1}},
    "b": {"owner": "blue", "buildings": {"castle": 1, "farm": 1}},
    "c": {"owner": "blue", "army": {"units": {"archer": 5, "marshal": 1, "settler": 2}}},
    "d": {"army": {"owner": "red", "units": {"warrior": 6, "lord": 1, "settler": 2}}},
}
THREE_AT_WAR = {**TWO_AT_WAR, "e": {"owner": "green", "army": {"units": {"warrior": 7}}}}
HOUSE_RULES = [
    {"battle": {"compare": "attack", "loss_percent": 100}},
    {"siege": {"cuts_off": False, "fortified_turns": 1, "loss_percent": 0}},
    {"problems": {"plague": False, "rot": {"faces": [1, 2], "lose_one_in": {"troops": 1}}}},
    {"units": {"lord": {"limit": 0}, "militia": {"role": "troop", "cost": {"food": 1}}}},
    {"buildings": {"walls": False, "tower": {"cost": {"gold": 1}, "turns": 1, "defence": 3}}},
]


def rounds(limit):
    return {"game": {"round_limit": limit}}


def war(seed, rules):
    seats, provinces = (THREE, THREE_AT_WAR) if seed % 2 else (TWO, TWO_AT_WAR)
    return Variation(seats, rounds(8) | rules, RING, {"provinces": provinces}, seed)


class TestColonise(Conformance):
    game = "colonise"
    variations = (
        Variation(TWO, rounds(20)),
        Variation(THREE, rounds(10) | {"setup": {"reverse": False, "spacing": 9}}, RING),
        Variation(THREE, "literal", "gull-rock", cut_off=150),
        Variation(TWO, None, RING, {"provinces": TWO_AT_WAR}, seed=1),
        *(war(seed, one | other) for seed, (one, other) in enumerate(combinations(HOUSE_RULES, 2))),
    )


def drawn(seed):
    seats, rules, board = draw(seed, round_limit=12 if seed % 2 else 6)
    return Variation(seats, rules, board, seed=seed)


class TestColoniseAsASystem(Conformance):
    game = "colonise"
    variations = (Variation(TWO, "frontiers", cut_off=200), *map(drawn, range(SEEDS)))


EIGHT = [*THREE, "gold", "grey", "teal", "plum", "rust"]
OLD_WORLD = {
    "month": 7,
    "countries": {
        "red": {
            "stats": {"might": 5, "science": 1},
            "territory": 3,
            "resources": 4,
            "cities": [1, 2],
            "aspects": {"Motto: Onward": 5, "Poor": 1},
            "imposed": ["Poor"],
            "income": 2,
            "shifts": 1,
            "free_aspects": 1,
        },
        "blue": {},
    },
}
READINGS = [
    {
        "aspects": {"foreign": "opponent", "max": 0, "lock_imposed": False},
        "table": {"gm": True},
    },
    {"edicts": {"max_points": 4, "holdings": [], "takes": [], "per_month": 3}},
    {
        "price": {"failure": "withdraw", "extra_burn": True, "city_separate": False, "oppose": 2},
        "renew": {"interval": 1, "relief": 9, "cross": False},
    },
    {"roll": {"ties": "defender", "defender_rolls": False, "defence_used": False, "difficulty": 3}},
]


def episode(seats, months, rules=None, position=None, seed=0):
    rules = {"end": {"months": months}, **(rules or {})}
    rare = ["finish", "narrate"] if seed % 2 else ["finish", "narrate", "withdraw"]
    return Variation(seats, rules, None, position, seed, rare=rare)


class TestNanoRegent(Conformance):
    game = "nanoregent"
    free_text = ("name", "title", "text", "aspect")
    after_the_end = ("narrate",)
    variations = (
        episode(TWO, 6, {"table": {"gm": True}}, seed=64),
        episode(EIGHT, 1, {"setup": {"aspect_points": 1}, "edicts": {"per_month": 1}}),
        episode(EIGHT[:5], 1, {"table": {"gm": True}, "setup": {"aspect_points": 1}}, OLD_WORLD),
        Variation(TWO, "gentle", None, OLD_WORLD),
        *(
            episode(TWO if seed else THREE, 2, one | other, OLD_WORLD, seed)
            for seed, (one, other) in enumerate(combinations(READINGS, 2))
        ),
    )

    def test_the_variations_make_every_kind_of_move(self):
        made = {move["do"] for playout in self._playouts() for move in playout.moves}

        assert made == {kind.__struct_config__.tag for kind in referee.RULES}


def saga(seed):
    seats, rules = EIGHT[: 3 + seed % 2], open_rulesets.draw(seed, 3)
    start = None if seed % 3 else OLD_WORLD | {"month": 1, "world": {"Long Winter": 2}}
    return Variation(seats, rules, None, start, seed, rare=["finish", "narrate", "withdraw"])


class TestNanoRegentOpened(Conformance):
    game = "nanoregent"
    free_text = TestNanoRegent.free_text
    after_the_end = ("narrate",)
    variations = tuple(map(saga, range(10, 10 + SEEDS)))

    def test_the_variations_call_pledges_and_reach_the_world(self):
        moves = [move for playout in self._playouts() for move in playout.moves]
        edicts = [edict for move in moves for edict in move.get("edicts", ())]

        assert {"pledges", "call"} <= {field for move in moves for field in move}
        assert {"changes", "world"} <= {field for edict in edicts for field in edict}


def reign(seats, months, rules=None, position=None, seed=0):
    rules = {"colonise": rounds(months), **(rules or {})}
    return Variation(seats, rules, RING, position, seed, rare=["narrate", "withdraw"])


RICH = {"stats": dict.fromkeys(["might", "commerce", "science", "diplomacy"], 9)}
AT_WAR = {
    "countries": {"red": RICH, "blue": RICH, "green": {"aspects": {"Doomed": 2}}},
    "provinces": {
        "a": {"owner": "red", "buildings": {"castle": 1}, "army": {"units": {"warrior": 5}}},
        "b": {"owner": "blue"},
        "c": {"owner": "blue", "buildings": {"castle": 1}},
        "d": {"owner": "green", "army": {"owner": "blue", "units": {"archer": 6}}},
    },
}


class TestRegency(Conformance):
    game = "regency"
    free_text = TestNanoRegent.free_text
    after_the_end = ("narrate",)
    variations = (
        reign(TWO, 3, {"nanoregent": {"table": {"gm": True}}, "decrees": {"sap": False}}),
        reign(THREE, 3, position=AT_WAR, seed=1),
        reign(THREE, 3, {"nanoregent": open_rulesets.draw(2, holdings=False)}, AT_WAR, seed=2),
    )


def test_every_game_of_ours_inherits_the_suite():
    ours = metadata.distribution("crownlands").entry_points.select(group="crownlands.games")
    suites = [suite for name, suite in globals().items() if name.startswith("Test")]

    assert ours.names == {suite.game for suite in suites if issubclass(suite, Conformance)}


PLAY = """
import crownlands
match = crownlands.new_match("colonise", ["red", "blue", "green"], seed=7, map="random:9:3")
bot = crownlands.bot("colonise", "random", seed=7)
for _ in range(1500):
    if match.awaiting == ["dice"]:
        match.roll()
    elif not match.over:
        match.play(bot.choose(match.seen_by(match.awaiting[0])))
print(match.record(), match.state())
"""


def test_a_seeded_game_is_the_same_in_every_process_and_under_every_hash_seed():
    first, *others = (
        subprocess.check_output(
            [sys.executable, "-c", PLAY], env={**os.environ, "PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in ("1", "2", "3")
    )

    assert b"'do': 'move'" in first
    assert others == [first, first]
