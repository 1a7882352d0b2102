import tomllib
from random import Random

import pytest

import crownlands
from crownlands import catalog, setups
from crownlands.core.maps.board import Board
from crownlands.games import colonise, regency
from crownlands.games.colonise.engine import bonuses
from crownlands.games.colonise.presentation.prospects import Gifts, Prospects
from crownlands.lab.rules.cautions import cautions, dead_rules
from crownlands.lab.rules.validation import in_force
from tests.games.colonise.rulesets import draw

ISLE = Board(
    [("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")], "Isle", None, {"b": "hills", "c": "lair"}
)
WORLD = """
start.iron = 1
terrain.lair.garrison.dragon = 1
factions = { elves = {}, dwarves = {} }
buildings.shaft = { cost = {}, turns = 1, only.terrain = "hills" }
buildings.dock = { cost = {}, turns = 1, only.terrain = "marsh" }
buildings.forge = { cost.iron = 2, turns = 1 }
buildings.shrine = { cost = {}, turns = 1, limit = 1, max_level = 2 }
units.ranger = { role = "troop", cost = {}, only.faction = "elves" }
units.dragon = { role = "troop", cost.iron = 9 }
units.ship = { role = "troop", cost = {}, only.building = "dock" }
"""


def reasons(text, board=ISLE):
    rules = in_force(colonise.GAME, tomllib.loads(WORLD + text))
    return [why for _, why in dead_rules(colonise.GAME, rules, [board])]


@pytest.mark.parametrize(
    ("when", "why"),
    [
        ("terrain=['forest', 'marsh']", "no Province of Isle is forest or marsh"),
        ("building='shaft', terrain='plains'", "no Shaft can stand on the plains"),
        ("building='dock'", "no Dock can ever be built, as no Province of Isle is marsh"),
        (
            "owns='forge'",
            "no Forge can ever be built, as nothing gives iron beyond the 1 that a realm may "
            "start with",
        ),
        ("building='farm', land='unowned'", "no building stands in unclaimed land"),
        ("unit='ranger', faction='dwarves'", "Rangers can be summoned only by the Elves"),
        ("against='ship'", "Ships can never be summoned, as no Dock can ever be built"),
        (
            "unit='dragon', side='invader'",
            "Dragons are found only in garrisons, which do nothing but defend their own ground",
        ),
        ("unit='dragon'", None),
        ("against='dragon', side='invader', terrain='lair'", None),
        ("against='ranger', faction='dwarves'", None),
        ("building='castle', terrain='lair', land='foreign', side='defender'", None),
    ],
)
def test_a_bonus_that_can_never_apply_is_named_with_the_reason(when, why):
    found = reasons(f"bonuses.old_oath = {{ to='strength', add=1, when={{ {when} }} }}")
    assert found == ([f"Old Oath can never apply: {why}."] if why else [])


@pytest.mark.parametrize(
    ("victory", "more", "why"),
    [
        ("round=8, turns=4", "game.round_limit=10", "until round 11, and the game ends after"),
        ("round=8, turns=3", "game.round_limit=10", None),
        ("round=1, seats=[4, 5]", "", "it is for seat 4 or 5, and at most 3 can play"),
        ("holds=['a', 'z']", "", "Isle has no Province called z"),
        ("share=81", "", "it needs every Province"),
        ("share=80", "", None),
        ("share=60", "units.settler=false", "it needs 3 Provinces, and no Settler"),
        ("stock.iron=2", "", "nothing gives iron"),
        ("stock.iron=2", "prices.iron.gold=3", None),
        ("buildings.dock=1", "", "no Dock can ever be built"),
        ("buildings.shaft=2", "", "it needs 2 levels of Shafts, and Isle has room for 1"),
        ("buildings.farm=15", "", None),
        ("buildings.farm=6", "buildings.library=false", "Isle has room for 5"),
        ("buildings.shrine=3", "", "without a capture: it needs 3 levels of Shrines, and its"),
        ("buildings.shrine=3", "game.teams=2", None),
    ],
)
def test_a_victory_that_cannot_be_met_is_named_with_the_reason(victory, more, why):
    found = reasons(f"victory.glory = {{ {victory} }}\n{more}")
    assert len(found) == bool(why)
    assert all(text.startswith("Glory cannot be met") and why in text for text in found)


def test_only_what_holds_on_every_map_given_is_named():
    mire = {"to": "defence", "add": 1, "when": {"terrain": "marsh"}}
    rules = setups.ruleset(colonise.GAME, {"bonuses": {"mire": mire}})
    dry, wet = (ISLE.with_terrain({"a": kind}) for kind in ("hills", "marsh"))
    counts = [len(cautions(colonise.GAME, rules, maps)) for maps in ([dry], [dry, wet], [])]
    assert counts == [1, 0, 0]


def test_in_regency_a_decree_may_give_what_cannot_be_summoned():
    field = {
        "units": {"warrior": {"only": {"terrain": "marsh"}}},
        "bonuses": {"zeal": {"to": "siege", "add": 1, "when": {"unit": "warrior"}}},
    }
    for decrees, paths in (({}, []), ({"levy": False}, [("colonise", "bonuses", "zeal")])):
        rules = in_force(regency.GAME, {"colonise": field, "decrees": decrees})
        found = dead_rules(regency.GAME, rules, [ISLE.with_terrain({})])
        assert [path for path, _ in found] == paths


@pytest.mark.parametrize("game", [colonise.GAME, regency.GAME])
def test_no_preset_has_a_dead_rule_on_the_usual_island(game):
    for name in catalog.presets(game):
        setup = setups.arrange(game.name, ["red", "blue"], name)
        assert cautions(game, setup.rules, [setup.board]) == []


def starved(seed):
    """A random game with two terrains and a resource that is hard to get, so that rules die."""
    drawn, rng = draw(seed, seats=2, round_limit=16), Random(seed)
    ground = drawn.map["terrain"]
    kept = rng.sample(sorted(set(ground.values())), 2)
    ground |= {name: "plains" for name, terrain in ground.items() if terrain not in kept}
    scarce = rng.choice(["wood", "stone", "iron"] if drawn.rules["start"] else ["wood", "stone"])
    drawn.rules["prices"][scarce] = {scarce: 99}
    if maker := {"wood": "woodcutter", "stone": "mine"}.get(scarce):
        drawn.rules["buildings"][maker] = {"produces": {scarce: 0}}
    drawn.rules["start"] |= {"gold": 60, "food": 40}
    return drawn


@pytest.mark.plain
def test_nothing_that_is_called_impossible_happens_in_random_games(monkeypatch):
    applied, amount, dead_seen = set(), bonuses.amount, 0

    def watched(state, bonus, *situation):
        added = amount(state, bonus, *situation)
        applied.update([("bonuses", bonus.name)] if added else [])
        return added

    monkeypatch.setattr(bonuses, "amount", watched)
    for seed in range(60):
        applied.clear()
        match, bot = starved(seed).match(seed), crownlands.bot("colonise", "random", seed)
        state = match.engine.field
        can = Prospects(state.rules, state.board, Gifts())
        dead = dead_rules(colonise.GAME, match.engine.rules, [state.board])
        dead = {path for path, why in dead if "without a capture" not in why}
        while not match.over:
            seat = match.awaiting[0]
            match.roll() if seat == "dice" else match.play(bot.choose(match.seen_by(seat)))
            for place in state.places:
                assert all(place.terrain in can.sites[kind] for kind in place.buildings)
                assert not place.army or can.units >= set(place.army.units)
            assert not any(map(can.lacking, state.stocks.values()))
        assert not dead & {*applied, ("victory", state.victory)}, seed
        dead_seen += len(dead)
    assert dead_seen > 30
