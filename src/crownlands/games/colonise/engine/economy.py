"""Income, costs and buying (C2.2, C2.4)."""

from collections.abc import Mapping

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import listed
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy
from crownlands.games.colonise.engine.state import Counts, State, add, scaled


def tax(state: State, seat: str) -> Counts:
    paying = sum(not state.cut_off(province) for province in state.realm(seat))
    return scaled(state.rules.tax, paying)


def income(state: State, seat: str) -> Counts:
    total = tax(state, seat)
    for province in state.realm(seat):
        if not state.cut_off(province):
            for kind, level in province.buildings.items():
                add(total, state.rules.buildings[kind].produces, level)
    return total


def gain(state: State, seat: str, amounts: Mapping[str, int], times: int = 1) -> None:
    stock = state.stocks[seat]
    for resource, amount in amounts.items():
        stock[resource] += amount * times


def pay(state: State, seat: str, cost: Mapping[str, int], times: int = 1) -> None:
    gain(state, seat, cost, -times)


def affordable(stock: Mapping[str, int], cost: Mapping[str, int]) -> int:
    """How many times the stock can pay the cost."""
    most = MAX_COUNT
    for resource, amount in cost.items():
        if amount and stock[resource] // amount < most:
            most = stock[resource] // amount
    return most


def check_cost(state: State, seat: str, cost: Mapping[str, int], times: int = 1) -> None:
    stock = state.stocks[seat]
    if affordable(stock, cost) < times:
        short = {name: due for name, due in scaled(cost, times).items() if stock[name] < due}
        needed = listed(f"{due} {name}" for name, due in short.items())
        raise IllegalMove(f"That costs {needed}; you have {listed(str(stock[n]) for n in short)}.")


def check_buy(state: State, move: Buy) -> None:
    prices = state.rules.prices
    if move.resource not in prices:
        raise IllegalMove(
            f"{quote(move.resource)} cannot be bought. {suggest(move.resource, prices)}"
        )
    check_cost(state, move.by, prices[move.resource], move.count or 1)


def buy(state: State, move: Buy) -> None:
    count = move.count or 1
    price = scaled(state.rules.prices[move.resource], count)
    pay(state, move.by, price)
    gain(state, move.by, {move.resource: count})
    state.tell("bought", "C2.4", move.by, goods={move.resource: count}, price=price)
