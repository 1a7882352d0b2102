"""Gaining, paying and buying resources (C2.4)."""

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import listed
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy
from crownlands.games.colonise.engine.state import Counts, State, scaled


def gain(state: State, seat: str, amounts: Counts, times: int = 1) -> None:
    stock = state.stocks[seat]
    for resource, amount in amounts.items():
        stock[resource] += amount * times


def pay(state: State, seat: str, cost: Counts, times: int = 1) -> None:
    stock = state.stocks[seat]
    for resource, amount in cost.items():
        stock[resource] -= amount * times


def affordable(stock: Counts, cost: Counts) -> int:
    """How many times the stock can pay the cost."""
    most = MAX_COUNT
    for resource, amount in cost.items():
        if amount and (times := stock[resource] // amount) < most:
            most = times
    return most


def can_pay(stock: Counts, cost: Counts, times: int = 1) -> bool:
    for resource, amount in cost.items():  # noqa: SIM110  A generator would take twice as long.
        if stock[resource] < amount * times:
            return False
    return True


def check_cost(state: State, seat: str, cost: Counts, times: int = 1) -> None:
    stock = state.stocks[seat]
    for resource, amount in cost.items():
        if stock[resource] < amount * times:
            raise IllegalMove(_shortfall(stock, scaled(cost, times)))


def _shortfall(stock: Counts, cost: Counts) -> str:
    short = [name for name, due in cost.items() if stock[name] < due]
    needed = listed(f"{cost[name]} {name}" for name in short)
    return f"That costs {needed}; you have {listed(str(stock[name]) for name in short)}."


def check_buy(state: State, move: Buy) -> None:
    prices = state.tables.prices
    if move.resource not in prices:
        raise IllegalMove(
            f"{quote(move.resource)} cannot be bought. {suggest(move.resource, prices)}"
        )
    check_cost(state, move.by, formulas.price(state, move.by, move.resource), move.count or 1)


def buy(state: State, move: Buy) -> None:
    seat, resource, count = move.by, move.resource, move.count or 1
    price = scaled(formulas.price(state, seat, resource), count)
    pay(state, seat, price)
    state.stocks[seat][resource] += count
    state.tell("bought", "C2.4", seat, goods={resource: count}, price=price)
