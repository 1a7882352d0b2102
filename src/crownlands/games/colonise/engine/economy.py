"""Gaining, paying and buying resources (C2.4)."""

from collections.abc import Mapping

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import listed
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy
from crownlands.games.colonise.engine.state import Counts, State, scaled


def gain(state: State, seat: str, amounts: Mapping[str, int], times: int = 1) -> None:
    stock = state.stocks[seat]
    for resource in amounts:
        stock[resource] += amounts[resource] * times


def pay(state: State, seat: str, cost: Mapping[str, int], times: int = 1) -> None:
    stock = state.stocks[seat]
    for resource in cost:
        stock[resource] -= cost[resource] * times


def affordable(stock: Mapping[str, int], cost: Mapping[str, int]) -> int:
    """How many times the stock can pay the cost."""
    most = MAX_COUNT
    for resource in cost:
        if (amount := cost[resource]) and stock[resource] // amount < most:
            most = stock[resource] // amount
    return most


def can_pay(stock: Counts, cost: Counts) -> bool:
    for resource in cost:  # noqa: SIM110  A generator would take twice as long.
        if stock[resource] < cost[resource]:
            return False
    return True


def check_cost(state: State, seat: str, cost: Mapping[str, int], times: int = 1) -> None:
    stock = state.stocks[seat]
    for resource in cost:
        if stock[resource] < cost[resource] * times:
            raise IllegalMove(_shortfall(stock, scaled(cost, times)))


def _shortfall(stock: Mapping[str, int], cost: Mapping[str, int]) -> str:
    short = [name for name, due in cost.items() if stock[name] < due]
    needed = listed(f"{cost[name]} {name}" for name in short)
    return f"That costs {needed}; you have {listed(str(stock[name]) for name in short)}."


def check_buy(state: State, move: Buy) -> None:
    prices = state.rules.prices
    if move.resource not in prices:
        raise IllegalMove(
            f"{quote(move.resource)} cannot be bought. {suggest(move.resource, prices)}"
        )
    check_cost(state, move.by, formulas.price(state, move.by, move.resource), move.count or 1)


def buy(state: State, move: Buy) -> None:
    count = move.count or 1
    price = scaled(formulas.price(state, move.by, move.resource), count)
    pay(state, move.by, price)
    state.stocks[move.by][move.resource] += count
    state.tell("bought", "C2.4", move.by, goods={move.resource: count}, price=price)
