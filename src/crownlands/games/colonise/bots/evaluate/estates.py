"""What a Province and its buildings give, asked of the engine once and remembered.

The questions are put about a model game of one realm. Whatever decides if a move is legal is asked
of the real game.
"""

from typing import Any, Final, final

from crownlands.core.maps.board import Board
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, Province, State, add, scaled

OWNER: Final = "us"
"""The one seat of a model game."""
_MOST_REMEMBERED: Final = 5000
_MODEL_MAP: Final = Board([("home", "wilds"), ("home", "yonder")])

Levels = tuple[tuple[str, int], ...]


def make_room(remembered: dict[Any, Any]) -> None:
    """Empty a cache that is full."""
    if len(remembered) >= _MOST_REMEMBERED:
        remembered.clear()


@final
class Setting:
    """All that bears on a Province besides its buildings: its terrain, and its owner's faction and
    other buildings. Each is "" or empty where no bonus asks about it."""

    def __init__(
        self, rules: Rules, named: set[str], terrain: str, faction: str, owned: tuple[str, ...]
    ) -> None:
        self.rules, self.terrain, self.faction, self.owned = rules, terrain, faction, owned
        self._named = named
        """The buildings that can change what another adds."""
        self._estates: dict[Levels, Estate] = {}
        self._gains: dict[tuple[str, Levels], Gain] = {}

    def model(self, buildings: Counts) -> tuple[State, Province]:
        """A game in which a Province in this setting has these buildings, and that Province."""
        state = State.blank(self.rules, _MODEL_MAP, (OWNER,))
        for place in state.places:
            place.terrain = self.terrain
        if self.faction:
            state.factions = {OWNER: self.faction}
        home, yonder = state.provinces["home"], state.provinces["yonder"]
        home.owner, home.buildings = OWNER, scaled(buildings, 1)
        if self.owned:
            yonder.owner, yonder.buildings = OWNER, dict.fromkeys(self.owned, 1)
        return state, home

    def estate(self, buildings: Counts) -> "Estate":
        key = tuple(buildings.items())
        estate = self._estates.get(key)
        if estate is None:
            make_room(self._estates)
            estate = self._estates[key] = Estate(self, buildings)
        return estate

    def gain(self, buildings: Counts, kind: str) -> "Gain":
        """What one more level of a kind brings, beside these buildings."""
        bearing = {name: n for name, n in buildings.items() if name == kind or name in self._named}
        key = kind, tuple(bearing.items())
        gain = self._gains.get(key)
        if gain is None:
            make_room(self._gains)
            gain = self._gains[key] = Gain(self, bearing, kind)
        return gain


@final
class Estate:
    """A Province at peace and its finished buildings, in figures."""

    def __init__(self, setting: Setting, buildings: Counts) -> None:
        state, place = setting.model(buildings)
        self.setting, self._buildings = setting, place.buildings
        self.goods = formulas.income(state, place)
        """What it gives each turn, with the tax."""
        self.income = tuple([self.goods.get(name, 0) for name in state.rules.start])
        """The same, in the order of `RuleCache.resources`."""
        self.levels: int = sum([min(level, 3) for level in place.buildings.values()])
        self.defence = formulas.defence(state, place)
        self.siege_turns = formulas.siege_turns(state, place)
        self.summons = formulas.can_summon(state, place)
        self.drills = formulas.drills(state, place)
        self.upgrades = formulas.upgrades_allowed(state, OWNER)
        if setting.owned:
            self.upgrades -= formulas.upgrades_allowed(setting.model({})[0], OWNER)
        self._gains: dict[str, Gain] = {}

    def gain(self, kind: str) -> "Gain":
        """What one more level of a kind would bring here."""
        gain = self._gains.get(kind)
        if gain is None:
            gain = self._gains[kind] = self.setting.gain(self._buildings, kind)
        return gain


@final
class Gain:
    """What one more level of a building usually costs, and what it adds to a Province."""

    def __init__(self, setting: Setting, buildings: Counts, kind: str) -> None:
        self._setting, self._before = setting, buildings
        level = buildings.get(kind, 0)
        self._after = buildings | {kind: level + 1}
        old = setting.model(buildings)
        before, after = setting.estate(self._before), setting.estate(self._after)
        self.cost = formulas.upgrade_cost(*old, kind) if level else formulas.build_cost(*old, kind)
        self.income = after.goods.copy()
        add(self.income, before.goods, -1)
        self.defence = after.defence - before.defence
        self.summons = after.summons > before.summons
        self.drills = after.drills > before.drills
        self.upgrades = after.upgrades - before.upgrades
        self._reprices: bool | None = None

    @property
    def reprices(self) -> bool:
        """Whether it changes what buying or summoning costs or brings."""
        if self._reprices is None:
            old, new = self.models()
            self._reprices = _quotes(*old) != _quotes(*new)
        return self._reprices

    def models(self) -> tuple[tuple[State, Province], tuple[State, Province]]:
        """Model games without the level, and with it."""
        return self._setting.model(self._before), self._setting.model(self._after)


def _quotes(state: State, place: Province) -> list[object]:
    rules = state.rules
    return [
        *(formulas.price(state, OWNER, name) for name in rules.prices),
        *(formulas.summon_cost(state, place, kind) for kind in rules.units),
        *(formulas.room_for(state, place, kind) for kind in rules.units),
        *(formulas.recruits(state, place, kind, 1) for kind in rules.units),
    ]
