"""Standing orders as a table uses them: a `core.orders.StandingOrders`, for any game's field."""

from typing import Any

from crownlands.core.match import Seen
from crownlands.core.orders import Plan
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.standing import edits, running
from crownlands.games.colonise.standing.orders import dump, read


def revised(seen: Seen, orders: Json, edit: Json) -> Json:
    return dump(edits.edit(_field(seen), seen.seat, read(orders), edit))


def ends_turn(move: Json) -> bool:
    return move.get("do") == "end"


def after_move(seen: Seen, orders: Json, move: Json) -> Json:
    if move["do"] not in edits.MOVES_OF_UNITS:
        return orders
    return dump(edits.after_move(_field(seen), read(orders), move))


def carry_out(seen: Seen, orders: Json) -> Plan:
    shown = running.preview(_field(seen), seen.seat, read(orders))
    stops = [question.text for question in shown.questions if question.new]
    return Plan(shown.moves, dump(shown.orders), stops)


def _field(seen: Seen) -> State:
    engine: Any = seen.peek()
    field: State = engine.field
    return field
