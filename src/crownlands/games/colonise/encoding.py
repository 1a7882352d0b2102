"""Colonise as numbered actions and observations: an `envs.encoding.Encoding`."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Final

from crownlands.core.shapes import Json
from crownlands.envs.encoding import COUNT, NO_YES, Cells, named, places, relative
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.optional_cells import OptionalCells

_VERBS = ("found", "build", "upgrade", "buy", "summon", "move", "settle", "end")
_PHASES: Final = ("found", "roll", "act", "over")
_KINDS: Final = {
    "do": "do",
    "province": "province",
    "from": "province",
    "to": "province",
    "building": "building",
    "resource": "resource",
    "unit": "unit",
}
"""What each field names, of those that every ruleset has."""


class ColoniseEncoding:
    """The actions and the observation vector for one ruleset, map and list of seats."""

    SECRET: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, engine: Colonise, seats: Sequence[str]) -> None:
        rules, provinces = engine.field.rules, engine.field.board.provinces
        self.faces, self.dice = rules.game.die, 1
        things: dict[str, Collection[str]] = {
            "do": _VERBS,
            "province": provinces,
            "building": rules.buildings,
            "resource": rules.start,
            "unit": rules.units,
        }
        self.fields: dict[str, Sequence[str]] = {
            **{field: named(kind, things[kind]) for field, kind in _KINDS.items()},
            "count": COUNT,
            **{f"units.{kind}": COUNT for kind in rules.units},
            "withdraw": NO_YES,
        }
        self._kinds = dict(_KINDS)
        if rules.factions:
            self._kinds["faction"] = "faction"
            self.fields["faction"] = named("faction", rules.factions)
        for step in range(engine.field.tables.top_speed - 1):
            self._kinds[f"via.{step}"] = "province"
            self.fields[f"via.{step}"] = self.fields["province"]
        self._places = places(seats)
        self._resources = tuple(rules.start)

        # Each table below gives a cell's place within the block of one Province.
        block: list[str] = []

        def add(prefix: str, names: Collection[str]) -> dict[str, int]:
            first = len(block)
            block.extend(f"{prefix}.{name}" for name in names)
            return {name: first + n for n, name in enumerate(names)}

        self._owner = add("owner", relative(seats))["seat+0"]
        self._levels = add("buildings", rules.buildings)
        self._rising = add("construction", rules.buildings)
        self._army = add("army", relative(seats))["seat+0"]
        self._ready = add("ready", rules.units)
        self._spent = add("spent", rules.units)
        self._routed = add("routed", rules.units)
        self._siege = add("siege", ("laid", "turns", "origin"))["laid"]

        self.features = [f"field.phase.{phase}" for phase in _PHASES]
        self.features += ["field.round", "field.roll", "field.upgrades"]
        self._realms = len(self.features)
        realm = ("turn", "defeated", *(f"stock.{name}" for name in self._resources))
        self._realm_size = len(realm)
        self.features += [f"realm.{seat}.{name}" for seat in relative(seats) for name in realm]
        self._blocks = {at: len(self.features) + n * len(block) for n, at in enumerate(provinces)}
        self.features += [f"province.{at}.{name}" for at in provinces for name in block]
        self._optional, self._optional_start = OptionalCells(engine.field), len(self.features)
        self.features += self._optional.features

    def question(
        self, engine: Colonise, seat: str, draft: Json, field: str, options: Sequence[Any]
    ) -> tuple[str, Sequence[str]]:
        if field in self._kinds:
            return field, named(self._kinds[field], options)
        return field, self.fields[field]

    def defeated(self, engine: Colonise) -> Collection[str]:
        state = engine.field
        if not state.tables.teams:
            return state.defeated
        # A defeated seat still wins if its team does (C19.4).
        return [seat for seat in state.defeated if state.defeated.issuperset(state.team(seat))]

    def write(self, engine: Colonise, seat: str, cells: Cells, start: int) -> None:
        state, place = engine.field, self._places[seat]
        cells[start + _PHASES.index(state.phase)] = 1
        at = start + len(_PHASES)
        cells[at], cells[at + 1], cells[at + 2] = state.round, state.roll or 0, state.upgrades
        for owner, stock in state.stocks.items():
            at = start + self._realms + place[owner] * self._realm_size
            cells[at] = owner == state.turn and state.phase != "over"
            cells[at + 1] = owner in state.defeated
            for cell, name in enumerate(self._resources, at + 2):
                cells[cell] = stock[name]
        self._write_map(state, place, cells, start)
        if self._optional.features:
            self._optional.write(state, seat, cells, start + self._optional_start)

    def _write_map(self, state: State, place: dict[str, int], cells: Cells, start: int) -> None:
        """Most of a step's time goes here, so the loops are written out."""
        blocks, levels, ready = self._blocks, self._levels, self._ready
        for name, province in state.provinces.items():
            if province.owner is not None:
                at = start + blocks[name]
                cells[at + self._owner + place[province.owner]] = 1
                for kind, level in province.buildings.items():
                    cells[at + levels[kind]] = level
                if (rising := province.construction) is not None:
                    cells[at + self._rising[rising.building]] = rising.turns
            if (army := province.army) is not None:
                at = start + blocks[name]
                cells[at + self._army + place[army.owner]] = 1
                for kind, count in army.ready.items():
                    cells[at + ready[kind]] = count
                if army.spent:
                    for kind, count in army.spent.items():
                        cells[at + self._spent[kind]] = count
                if army.routed:
                    for kind, count in army.routed.items():
                        cells[at + self._routed[kind]] = count
                if (siege := province.siege) is not None:
                    cells[at + self._siege], cells[at + self._siege + 1] = 1, siege.turns
                    cells[start + blocks[siege.origin] + self._siege + 2] += 1
