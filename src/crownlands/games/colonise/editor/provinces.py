"""A designer's edits to what stands in the Provinces of a draft's position."""

from collections.abc import Mapping

from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.rows import typed_number
from crownlands.core.scenario_editing import GONE
from crownlands.core.shapes import Json
from crownlands.games.colonise.editor.shape import filled, owners
from crownlands.games.colonise.engine.ruleset import Rules


class ProvinceDraft:
    """One Province of a draft. Its force is an army, or a garrison if it belongs to nobody."""

    def __init__(self, position: Json, name: str) -> None:
        self._position, self.name = position, name
        at = position["provinces"].get(name, {})
        self.owner: str | None = at.get("owner")
        self.buildings: Json = at.get("buildings", {})
        self.construction: Json | None = at.get("construction")
        self.siege: Json | None = at.get("siege")
        self._army: Json = at.get("army", {})
        self.commander: str | None = self._army.get("owner", self.owner)
        """Whose its force is."""
        self.units: Json = self._army.get("units") or position["garrisons"].get(name, {})

    def edit(self, rest: list[str], text: str, seats: Mapping[str, str], rules: Rules) -> None:
        """Set the field at `rest`. `seats` are by the values that the page gives them."""
        number = typed_number(text.strip() or "0")
        match rest:
            case ["owner"] if not text or text in seats:
                self.give_to(seats.get(text))
            case ["commander"] if text in seats or not (text or self.owner):
                self.commander, self.siege = seats.get(text), None
            case ["buildings", kind] if self.owner and kind in rules.buildings:
                self.buildings = filled(self.buildings | {kind: number})
            case ["construction"] if self.owner and (not text or text in rules.buildings):
                work = text and {"building": text, "turns": max(1, rules.buildings[text].turns)}
                self.construction = work or None
            case ["construction", "turns"] if self.construction:
                self.construction["turns"] = number
            case ["units", kind] if kind in rules.units:
                self.units, self._army = filled(self.units | {kind: number}), {}
            case _:
                raise InvalidRecord(GONE)
        self.store()

    def give_to(self, owner: str | None) -> None:
        """The owner's force changes hands with the land. Unowned land has no buildings."""
        if self.commander == self.owner:
            self.commander = owner
        if owner is None:
            self.buildings, self.construction = {}, None
        self.owner, self.siege = owner, None

    def store(self) -> None:
        is_army = self.commander is not None and (self.units or self.commander != self.owner)
        army = self._army | {"owner": self.commander, "units": self.units} if is_army else None
        at = {"owner": self.owner, "buildings": self.buildings, "construction": self.construction}
        self._put("provinces", filled(at | {"army": army, "siege": self.siege}))
        self._put("garrisons", self.units if self.commander is None else {})

    def _put(self, table: str, value: Json) -> None:
        self._position[table] = filled(self._position[table] | {self.name: value})


def follow_seats(position: Json, names: Mapping[str, str]) -> None:
    """Hand land and armies to their seats' new names, and clear those of the others away."""
    for name in list(position["provinces"]):
        at = ProvinceDraft(position, name)
        commander, owner = (names.get(seat or "") for seat in (at.commander, at.owner))
        if commander is None:
            at.units, at.siege, commander = {}, None, owner
        if owner is None:
            at.give_to(None)
        at.owner, at.commander = owner, commander
        at.store()


def capital(seat: str, rules: Rules) -> Json:
    """A Province as founding leaves it."""
    return {"owner": seat, "buildings": {rules.setup.building: 1}}


def found(position: Json, seat: str, rules: Rules, board: Board) -> None:
    """Give the seat a first Province, as far from other realms as is free. There may be none."""
    far = board.distances_from([*owners(position, board)] or board.provinces[:1])
    taken = {*position["provinces"], *position["garrisons"]}
    if free := [name for name in board.provinces if name not in taken]:
        position["provinces"][max(free, key=far.__getitem__)] = capital(seat, rules)


def post_garrisons(position: Json, rules: Rules, board: Board) -> None:
    """Give each empty Province the garrison of its terrain, which a position does not imply."""
    for name in board.provinces:
        terrain = rules.terrain.get(board.terrain_of(name))
        if terrain and terrain.garrison and name not in position["provinces"]:
            position["garrisons"].setdefault(name, dict(terrain.garrison))
