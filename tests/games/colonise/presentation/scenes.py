"""Positions under chapters 15 to 21, for tests of forecasts and pages."""

from collections import Counter
from random import Random

import crownlands
from tests.games.colonise import rulesets

ROAD = [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"]]
KNIGHTS = {"units": {"knight": {"role": "troop", "cost": {}, "attack": 3, "speed": 2}}}
WONDER = {
    "buildings": {"wonder": {"cost": {}, "turns": 1}},
    "victory": {"glory": {"buildings": {"wonder": 1}, "turns": 2}},
}


def game(rules, provinces, seats=("red", "blue"), terrain=None, borders=ROAD, **position):
    rules = rules | {"game": {"max_seats": 4} | rules.get("game", {})}
    record = {"format": 1, "game": "colonise", "seats": list(seats), "rules": rules}
    record["map"] = {"borders": borders} | ({"terrain": terrain} if terrain else {})
    return crownlands.load(record | {"position": {"provinces": provinces, **position}})


def held(owner, **units):
    return {"owner": owner, **({"army": {"units": units}} if units else {})}


def war(seed):
    """A random ruleset, with armies and land strewn over its map."""
    rng, drawn = Random(seed), rulesets.draw(seed)
    fresh = drawn.match()
    rules, garrisons = fresh.engine.field.rules, fresh.state().get("garrisons", {})
    free = [name for name in fresh.engine.field.provinces if name not in garrisons]
    rng.shuffle(free)
    provinces, unlimited = {}, [kind for kind, unit in rules.units.items() if not unit.limit]
    for n, name in enumerate(free[: max(len(drawn.seats), len(free) * 2 // 3)]):
        units = Counter(rng.choices(unlimited, k=rng.randint(1, 6)))
        buildings = dict.fromkeys(rng.sample(list(rules.buildings), 2), 1)
        provinces[name] = {"owner": drawn.seats[n % len(drawn.seats)], "buildings": buildings}
        provinces[name] |= {"army": {"units": units}} if rng.random() < 0.7 else {}
    factions = {s: rng.choice(list(rules.factions)) for s in drawn.seats if rules.factions}
    position = {"provinces": provinces, "garrisons": garrisons, "factions": factions}
    return crownlands.load(fresh.record() | {"position": position})
