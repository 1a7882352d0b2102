"""Colonise's part of the scenario editor. Regency's extends it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine
from crownlands.core.glossary import Path
from crownlands.core.maps.board import Board
from crownlands.core.rows import typed_number
from crownlands.core.scenario_editing import (
    GONE,
    MISSHAPEN,
    Context,
    Part,
    Remark,
    check_exactly,
    rekeyed,
    reseat,
    seat_name,
)
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.games.colonise.editor import goals, provinces, shape
from crownlands.games.colonise.editor.sheets import Sheets
from crownlands.games.colonise.engine.ruleset import Rules, read_rules


class _Position(shape.FieldShape, kw_only=True):
    round: int | str


class ColoniseEditor:
    """`PositionEditor` in core/scenario_editing.py."""

    root: Path = ()
    """Where Colonise's own ruleset is."""
    tables: tuple[Path, ...] = (("victory",),)
    period = "round"
    first_phase = "act"
    position_shape: type = _Position

    def can_begin_at(self, engine: Engine[Any]) -> bool:
        return engine.view(SPECTATOR)["phase"] in ("declare", "roll", "act")

    def begin_at(self, draft: Json, engine: Engine[Any]) -> None:
        founding = not self.can_begin_at(engine)
        view = {} if founding else engine.view(SPECTATOR)
        draft["position"] = {
            "founding": founding,
            self.period: view.get(self.period, 1),
            "phase": view.get("phase", self.first_phase),
            "turn": view.get("turn", draft["seats"][0]),
            **{key: view[key] for key in shape.MID_TURN if key in view},
            **{key: view.get(key, {}) for key in shape.TABLES},
        }
        for stock in draft["position"]["realms"].values():
            stock.pop("defeated", None)

    def furnish(self, draft: Json, context: Context) -> None:
        draft["position"]["founding"] = False
        self.refit(draft, context)

    def check_shape(self, draft: Json) -> None:
        check_exactly(draft["position"], self.position_shape)
        if not shape.seats_named(draft["position"]) <= {*draft["seats"]}:
            raise InvalidRecord(MISSHAPEN)

    def edit(self, draft: Json, context: Context, do: str, path: Path, text: str) -> None:
        position, (rules, board) = draft["position"], self._ground(context)
        seats = {str(index): seat for index, seat in enumerate(draft["seats"])}
        match do, path:
            case "set", (self.period,):
                position[self.period] = typed_number(text.strip())
            case "set", ("founding",):
                position["founding"] = text == "true"
                self.refit(draft, context)
            case "set", ("turn",) if text in seats:
                self.begin_turn(position, seats[text], "act")
            case "add", ("seats",):
                self._add_seat(draft, context, text)
            case _, ("seats", index, *rest) if index in seats:
                self._edit_seat(draft, rules, seats[index], [do, *rest], text)
            case "set", ("provinces", name, "goals", goal) if self._goals(draft).get(goal):
                goals.set_held(self._goals(draft)[goal], name, text == "true")
            case "set", ("provinces", name, *rest) if name in board.neighbours:
                provinces.ProvinceDraft(position, name).edit(rest, text, seats, rules)
            case "add", ("garrisons",):
                provinces.post_garrisons(position, rules, board)
            case "remove", ("elsewhere",):
                for table in ("provinces", "garrisons"):
                    kept = position[table].items()
                    position[table] = {name: at for name, at in kept if name in board.neighbours}
            case "add", ("goals", kind, *prize) if kind in goals.KINDS:
                self._add_goal(draft, context, kind, prize)
            case _:
                raise InvalidRecord(GONE)

    def refit(self, draft: Json, context: Context) -> None:
        """Unless two seats own land on this map, each that has none gets a first Province."""
        position, (rules, board) = draft["position"], self._ground(context)
        landed = {*shape.owners(position, board).values()}
        if not position["founding"] and len(landed) < 2:
            for seat in (each for each in draft["seats"] if each not in landed):
                provinces.found(position, seat, rules, board)

    def position(self, draft: Json, context: Context) -> Json | None:
        if draft["position"]["founding"]:
            return None
        victories = shape.filled(self._own(context.rules).get("victory", {}))
        return shape.playable(draft["position"], *self._ground(context), victories)

    def parts(self, draft: Json) -> dict[str, Part]:
        return {seat: Part(seat) for seat in draft["seats"]}

    def problems(self, draft: Json, context: Context) -> Iterator[Remark]:
        yield from (sheets := self.field(draft, context)).problems()
        first, last = sheets.first.now, self._own(context.rules)["game"]["round_limit"]
        if isinstance(first, int) and isinstance(last, int) and 0 < last < first:
            text = f"It would end after {self.period} {last}, before it begins. Raise the limit."
            yield from [Remark(sheets.first.path, text)] * (not sheets.founding)

    def reworded(self, refusal: str, context: Context) -> Remark:
        _, board = self._ground(context)
        for name in sorted(board.provinces, key=len, reverse=True):
            for place in (f"position.provinces.{name}", f"position.garrisons.{name}"):
                if refusal.startswith((f"{place}.", f"{place}: ")):
                    return _remark(("provinces", name), refusal.removeprefix(place))
        if refusal.startswith("position."):
            return _remark(("turn",) if refusal.startswith("position.turn") else ("map",), refusal)
        return Remark((), refusal)

    def cautions(self, draft: Json, context: Context) -> Iterator[Remark]:
        yield from self.field(draft, context).cautions()
        last = self._own(context.rules)["game"]["round_limit"]
        for name, victory in shape.filled(self._goals(draft)).items():
            path = (*self.root, "victory", name)
            if 0 < last < victory.get("round", 0):
                yield Remark(path, f"Nobody can meet it: the game ends after {self.period} {last}.")
            elif min(victory.get("seats") or [1]) > len(draft["seats"]):
                yield Remark(path, "It is for a seat that this scenario does not have.")

    def sheets(self, draft: Json, context: Context) -> object:
        return self.field(draft, context)

    def field(self, draft: Json, context: Context) -> Sheets:
        return Sheets(draft, *self._ground(context), self._goals(draft), self.period)

    def begin_turn(self, position: Json, seat: str, phase: str) -> None:
        """Make it the seat's turn, of which nothing has been used."""
        position |= {"turn": seat, "phase": phase}
        for key in shape.MID_TURN:
            position.pop(key, None)
        for army in (at["army"] for at in position["provinces"].values() if "army" in at):
            army.pop("spent", None)

    def reseat(self, draft: Json, names: Mapping[str, str], added: Sequence[str] = ()) -> None:
        """As `reseat` in core/scenario_editing.py, for all of the draft."""
        position = draft["position"]
        provinces.follow_seats(position, names)
        for table in ("realms", "factions", "claims"):
            position[table] = rekeyed(position[table], names)
        reseat(draft, names, added)
        if position["turn"] in names:
            position["turn"] = names[position["turn"]]
        else:
            self.begin_turn(position, draft["seats"][0], self.first_phase)

    def _own(self, rules: Json) -> Json:
        own: Json = rules.get(self.root[0], {}) if self.root else rules
        return own

    def _goals(self, draft: Json) -> Json:
        victories: Json = self._own(draft["rules"]).get("victory", {})
        return victories

    def _ground(self, context: Context) -> tuple[Rules, Board]:
        assert context.board is not None
        return read_rules(self._own(context.base_rules)), context.board

    def _add_seat(self, draft: Json, context: Context, text: str) -> None:
        seats, (rules, board) = draft["seats"], self._ground(context)
        if len(seats) >= rules.game.max_seats:
            raise InvalidRecord(f"These rules seat {rules.game.max_seats} players at most.")
        seat = seat_name(text, seats)
        self.reseat(draft, {each: each for each in seats}, [seat])
        if not draft["position"]["founding"]:
            provinces.found(draft["position"], seat, rules, board)
        self.refit(draft, context)

    def _edit_seat(self, draft: Json, rules: Rules, seat: str, edit: list[str], text: str) -> None:
        position, seats = draft["position"], draft["seats"]
        others = {each: each for each in seats if each != seat}
        match edit:
            case ["remove"] if len(seats) > rules.game.min_seats:
                goals.drop_place(self._goals(draft), seats.index(seat) + 1)
                self.reseat(draft, others)
            case ["set", "name"]:
                name = seat_name(text, others)
                self.reseat(draft, {each: others.get(each, name) for each in seats})
            case ["set", "stock", resource] if resource in rules.start:
                position["realms"].setdefault(seat, {})[resource] = typed_number(
                    text.strip() or "0"
                )
            case ["set", "faction"] if not text or text in rules.factions:
                position["factions"] = shape.filled(position["factions"] | {seat: text})
            case _:
                raise InvalidRecord(GONE)

    def _add_goal(self, draft: Json, context: Context, kind: str, prize: list[str]) -> None:
        """It is for the seats that people play."""
        position, (rules, board) = draft["position"], self._ground(context)
        bots, first = draft["scenario"]["bots"], position[self.period]
        places = [n for n, seat in enumerate(draft["seats"], 1) if seat not in bots]
        rivals = [name for name, seat in shape.owners(position, board).items() if seat in bots]
        start = first if isinstance(first, int) else 1
        outset = goals.Outset(rules, [*prize, *rivals, *board.provinces][0], start)
        table = draft["rules"].setdefault(self.root[0], {}) if self.root else draft["rules"]
        goals.add(table.setdefault("victory", {}), kind, outset, places if bots else ())


def _remark(path: Path, refusal: str) -> Remark:
    cause = refusal.partition(": ")[2]
    return Remark(path, cause[:1].upper() + cause[1:])
