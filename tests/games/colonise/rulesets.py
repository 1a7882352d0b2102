"""Rulesets and maps drawn at random from the whole vocabulary of chapters 12 and 15 to 20."""

from random import Random
from typing import NamedTuple

import crownlands

SEATS = ["red", "blue", "green", "amber", "violet", "teal", "rose", "slate"]
LOOKS = ["plains", "forest", "hills", "mountains", "marsh"]
BUILDINGS = ["castle", "library", "farm", "mine", "woodcutter", "market", "walls", "barracks"]
UNITS = ["warrior", "archer", "settler", "lord", "marshal"]
RESOURCES = ["wood", "stone", "gold", "food"]


class Drawn(NamedTuple):
    """The seats, the changes to the standard rules, and a map that suits both."""

    seats: list
    rules: dict
    map: dict

    def match(self, seed=0):
        return crownlands.new_match(
            "colonise", self.seats, seed=seed, rules=self.rules, map=self.map
        )


def draw(seed, seats=None, *, teams=True, round_limit=0):
    """The same seed gives the same game. Regency needs `teams=False`."""
    rng = Random(seed)
    seats = seats or rng.choice([2, 2, 2, 3, 3, 4, 4, 6, 8])
    board = _grid(rng, rng.randint(3, 4), seats + rng.randint(1, 2))
    designer = _Designer(rng, seats, sorted({name for border in board for name in border}))
    rules = designer.rules()
    rules["game"]["round_limit"] = round_limit
    if rng.random() < 0.5 and teams and seats > 2:
        rules["game"]["teams"] = rng.randint(2, max(2, seats // 2))
    return Drawn(SEATS[:seats], rules, {"borders": board, "terrain": designer.paint(rules)})


def _grid(rng, rows, columns):
    """Squares, some of them cut by a diagonal, so that the map can be drawn flat."""

    def name(row, column):
        return f"{'abcd'[row]}{column}"

    borders = []
    for row in range(rows):
        for column in range(columns):
            right, down = column + 1 < columns, row + 1 < rows
            steps = [(0, 1)] * right + [(1, 0)] * down
            steps += [(1, 1)] * (right and down and rng.random() < 0.5)
            borders += [[name(row, column), name(row + r, column + c)] for r, c in steps]
    return borders


class _Designer:
    def __init__(self, rng, seats, provinces):
        self.rng, self.seats, self.provinces = rng, seats, provinces
        self.new_resources = self.some(["iron"])
        self.new_terrains = self.some(["desert", "ruins", "dragon_lair"])
        self.new_buildings = self.some(["forge", "stables", "temple", "wonder"], 1)
        self.new_units = self.some(["knight", "pikeman", "scout", "caravan", "wizard"], 1)
        self.factions = self.some(["hill_folk", "merchants", "nomads"])
        self.resources = RESOURCES + self.new_resources
        self.names = {
            "terrain": LOOKS + self.new_terrains,
            "building": BUILDINGS + self.new_buildings,
            "owns": BUILDINGS + self.new_buildings,
            "faction": self.factions,
            "unit": UNITS + self.new_units,
            "against": UNITS + self.new_units,
            "side": ["invader", "defender"],
            "land": ["own", "unowned", "foreign"],
        }

    def some(self, names, fewest=0, most=9):
        return self.rng.sample(names, self.rng.randint(fewest, min(most, len(names))))

    def maybe(self, chance, **keys):
        return {key: value for key, value in keys.items() if self.rng.random() < chance}

    def amounts(self, most, kinds=2):
        return {name: self.rng.randint(1, most) for name in self.some(self.resources, 1, kinds)}

    def rules(self):
        rng = self.rng
        rules = {
            "game": {"max_seats": 8, **self.maybe(0.4, desertion_percent=rng.choice([0, 50, 100]))},
            "battle": self.maybe(0.6, winner_loss_percent=rng.choice([20, 34, 50, 100]))
            | self.maybe(0.25, compare="attack"),
            "siege": self.maybe(0.25, cuts_off=False, fortified_turns=2),
            "start": dict.fromkeys(self.new_resources, 1),
            "prices": {name: {"gold": rng.randint(2, 5)} for name in self.new_resources},
            "terrain": {name: self.terrain() for name in self.new_terrains}
            | {name: {"rough": True} for name in self.some(LOOKS[1:])},
            "buildings": {name: self.building() for name in self.new_buildings},
            "units": {name: self.unit(name) for name in self.new_units},
            "factions": {
                name: self.maybe(0.7, start=self.amounts(4), text="A proud people.")
                for name in self.factions
            },
            "bonuses": {f"bonus_{n}": self.bonus() for n in range(rng.randint(0, 10))},
            "problems": {name: self.fortune() for name in self.some(["harvest", "fair"])},
            "victory": {
                name: self.victory() for name in self.some(["glory", "dominion", "long_peace"])
            },
        }
        for name in self.some(["warrior", "archer", "settler"]):
            rules["units"][name] = self.maybe(0.5, upkeep=self.amounts(1, 1), speed=2)
        for name in self.some(["farm", "market", "walls"]):
            rules["buildings"][name] = self.maybe(0.5, only=self.condition(), limit=2)
        return rules

    def paint(self, rules):
        """Terrain for most Provinces, with garrisons on few enough to leave every seat a start."""
        guarded = [name for name, terrain in rules["terrain"].items() if "garrison" in terrain]
        free = [name for name in self.names["terrain"] if name not in guarded]
        terrain = {name: self.rng.choice(["plains", *free]) for name in self.provinces[1:]}
        for name in self.rng.sample(self.provinces, len(self.provinces) // 5 * bool(guarded)):
            terrain[name] = self.rng.choice(guarded)
        return terrain

    def condition(self, *more):
        keys = [k for k in ("terrain", "building", "owns", "faction", *more) if self.names[k]]
        return {key: self.choice_of(key) for key in self.some(keys, 1, 2)}

    def choice_of(self, key):
        names = self.some(self.names[key], 1, 3)
        return names[0] if len(names) == 1 else names

    def terrain(self):
        garrison = {"warrior": self.rng.randint(1, 3)} | self.maybe(0.3, archer=1, marshal=1)
        return self.maybe(0.6, rough=True, look=self.rng.choice(LOOKS), garrison=garrison)

    def building(self):
        rng = self.rng
        return (
            {"cost": self.amounts(6), "turns": rng.randint(1, 3)}
            | self.maybe(0.4, only=self.condition(), limit=rng.randint(1, 2), max_level=2)
            | self.maybe(0.3, requires=rng.choice(BUILDINGS), produces=self.amounts(2, 1))
            | self.maybe(0.15, defence=3, summons=True, drill=True, upgrades=1)
        )

    def unit(self, name):
        rng = self.rng
        role = {"caravan": "settler", "wizard": "hero"}.get(name, "troop")
        return (
            {"role": role, "cost": self.amounts(4, 3), "attack": rng.randint(0, 4)}
            | self.maybe(0.5, speed=rng.randint(2, 4), upkeep=self.amounts(2))
            | self.maybe(0.3, only=self.condition(), defence=1, limit=rng.randint(1, 4))
        )

    def bonus(self):
        rng = self.rng
        to = rng.choice(["income", "income", "defence", "siege", "strength", "strength"])
        more = {"siege": ["unit"], "strength": ["unit", "against", "side", "land"]}.get(to, [])
        bonus = {"to": to, "add": rng.choice([-2, -1, 1, 1, 2, 3])}
        when = self.condition(*more) if rng.random() < 0.9 else {}
        if when:
            bonus["when"] = when
        if to == "income":
            bonus["resource"] = rng.choice(self.resources)
        for per, key in (("level", "building"), ("unit", "unit")):
            if key in when:
                bonus |= self.maybe(0.6, per=per)
        return bonus

    def fortune(self):
        losses = {self.rng.choice(["troops", *self.resources]): self.rng.randint(2, 5)}
        gain = {"faces": [self.rng.randint(1, 6)], "gain": self.amounts(4)}
        return gain | self.maybe(0.3, lose_one_in=losses)

    def victory(self):
        rng = self.rng
        tests = {
            "share": rng.randint(45, 75),
            "holds": self.some(self.provinces, 3, 4),
            "buildings": {rng.choice(self.names["building"]): rng.randint(3, 6)},
            "stock": {rng.choice(self.resources): rng.randint(40, 90)},
            "round": rng.randint(15, 40),
        }
        victory = {key: tests[key] for key in self.some(list(tests), 1, 2)}
        seats = self.some(list(range(1, self.seats + 2)), 1)
        return victory | self.maybe(0.5, turns=rng.randint(2, 4)) | self.maybe(0.15, seats=seats)
