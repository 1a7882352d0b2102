"""A scenario's realms and Provinces as its editor shows them, and what is wrong with them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from crownlands.core.maps.board import Board
from crownlands.core.prose import apart, listed, possessive, title
from crownlands.core.scenario_editing import Figure, Remark
from crownlands.core.shapes import Json
from crownlands.games.colonise.editor import goals, shape
from crownlands.games.colonise.editor.provinces import ProvinceDraft, capital
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.pages.editor_map import EditorMap
from crownlands.games.colonise.pages.reference import IllustratedReference

MOST = 10**9
"""Of a resource, or of a kind of unit in one place."""
NAMED = 5
"""How many names a caution lists."""


class RealmSheet:
    """The fields of one seat."""

    def __init__(self, sheets: "Sheets", index: int) -> None:
        self.seat, self.path = sheets.seats[index], ("seats", str(index))
        position, icons = sheets.position, sheets.book.resource_icons
        given = position["realms"].get(self.seat, {})
        self.stock = [
            Figure((*self.path, "stock", k), title(k), given.get(k, usual), 0, MOST, icons[k])
            for k, usual in sheets.rules.start.items()
        ]
        self.faction: str = position["factions"].get(self.seat, "")
        self.land = [name for name, owner in sheets.owners.items() if owner == self.seat]


class ProvinceSheet:
    """The fields of one Province."""

    def __init__(self, sheets: "Sheets", name: str) -> None:
        self.at = at = ProvinceDraft(sheets.position, name)
        self.path = path = ("provinces", name)
        rules, book = sheets.rules, sheets.book
        self.terrain = title(sheets.board.terrain_of(name)) if book.uses.terrain else ""
        self.buildings = [
            Figure(
                (*path, "buildings", kind),
                title(kind),
                at.buildings.get(kind, 0),
                most=building.max_level,
                icon=book.building_icons[kind],
            )
            for kind, building in rules.buildings.items()
        ]
        self.units = [
            Figure((*path, "units", k), title(k), at.units.get(k, 0), 0, MOST, book.unit_icons[k])
            for k in rules.units
        ]
        self.turns = [
            Figure((*path, "construction", "turns"), "Turns left", work["turns"], 1)
            for work in filter(None, [at.construction])
        ]
        self.goals = {
            key: name in victory.get("holds", ())
            for key, victory in sheets.victories.items()
            if victory and ("holds" in victory or victory.keys() <= {"seats", "turns", "text"})
        }
        """Whether each goal that names Provinces names this one."""

    def problems(self) -> Iterator[Remark]:
        for figures, called in (
            (self.buildings, "The level of its {}"),
            (self.units, "The number of {} units"),
            (self.turns, "{}"),
        ):
            for each in figures:
                if each.wrong:
                    yield Remark(self.path, each.problem(called.format(each.label)))


class Sheets:
    """The fields of a scenario's position."""

    goal_kinds = goals.KINDS

    def __init__(
        self, draft: Json, rules: Rules, board: Board, victories: Json, period: str
    ) -> None:
        self.seats: list[str] = draft["seats"]
        self.position: Json = draft["position"]
        self.rules, self.board, self.victories = rules, board, victories
        self.founding: bool = self.position["founding"]
        self.first = Figure((period,), f"It begins in {period}", self.position[period], 1, 10**6)
        self.owners = shape.owners(self.position, board)
        self.book = IllustratedReference(rules)
        self.realms = [RealmSheet(self, index) for index in range(len(self.seats))]
        self.guarded_terrain = any(each.garrison for each in rules.terrain.values())

    @cached_property
    def map(self) -> EditorMap:
        position = shape.playable(self.position, self.rules, self.board, {})
        return EditorMap(self.rules, self.board, self.seats, {} if self.founding else position)

    @property
    def elsewhere(self) -> list[str]:
        """The Provinces that are set out but not on this map, besides bare first Provinces."""
        bare = [capital(seat, self.rules) for seat in self.seats]
        places = [name for name, at in self.position["provinces"].items() if at not in bare]
        return [n for n in (*places, *self.position["garrisons"]) if n not in self.board.neighbours]

    @cached_property
    def prizes(self) -> set[str]:
        """The Provinces that a goal names."""
        return {name for each in self.victories.values() if each for name in each.get("holds", ())}

    def by_seat(self, things: Sequence[object]) -> Json:
        """Each seat's own of these, which are in turn order."""
        return dict(zip(self.seats, things, strict=False))

    def province(self, name: str) -> ProvinceSheet | None:
        return ProvinceSheet(self, name) if name in self.board.neighbours else None

    def problems(self) -> Iterator[Remark]:
        if self.founding:
            return
        if self.first.wrong:
            yield Remark(self.first.path, self.first.problem(f"The first {self.first.path[0]}"))
        for realm in self.realms:
            for each in realm.stock:
                if each.wrong:
                    called = f"{possessive(apart(realm.seat))} {each.label}"
                    yield Remark(realm.path, each.problem(called))
        for name in (*self.position["provinces"], *self.position["garrisons"]):
            if sheet := self.province(name):
                yield from sheet.problems()

    def cautions(self) -> Iterator[Remark]:
        if self.founding:
            return
        for realm in self.realms:
            if not realm.land:
                text = f"{apart(realm.seat)} owns no Province, and so is out from the start."
                yield Remark(realm.path, text)
        for path, lacked, what in (
            ("map", self.elsewhere, "This map has no"),
            ("rules", list(shape.lacked_by(self.rules, self.position)), "These rules have no"),
        ):
            if lacked:
                names = [*map(apart, lacked[:NAMED]), *["others"] * (len(lacked) > NAMED)]
                text = (
                    f"{what} {listed(names, 'or')}. What you set out for "
                    f"{'them' if lacked[1:] else 'it'} is left out, and returns if you change back."
                )
                yield Remark((path,), text)
