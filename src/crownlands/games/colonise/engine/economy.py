"""Income, costs and buying (C2.2, C2.4)."""

from collections.abc import Container, Mapping

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import listed
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy
from crownlands.games.colonise.engine.ruleset import Costs
from crownlands.games.colonise.engine.state import Counts, State, add, scaled


def tax(state: State, seat: str) -> Counts:
    paying = sum(not state.cut_off(province) for province in state.realm(seat))
    return scaled(state.rules.tax, paying)


def income(state: State, seat: str) -> Counts:
    producers = state.rules.producers
    paying = 0
    levels: Counts = {}
    for province in state.provinces.values():
        if province.owner == seat and not (province.siege and state.cut_off(province)):
            paying += 1
            for kind, level in province.buildings.items():
                if kind in producers:
                    levels[kind] = levels.get(kind, 0) + level
    total = scaled(state.rules.tax, paying)
    for kind, level in levels.items():
        add(total, producers[kind], level)
    return total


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
    for resource, amount in cost.items():
        if amount and stock[resource] // amount < most:
            most = stock[resource] // amount
    return most


def within_means(stock: Mapping[str, int], costs: Costs, but: Container[str] = ()) -> list[str]:
    """The kinds that the stock can pay for at least once."""
    kinds = []
    for kind, cost in costs:
        if kind in but:
            continue
        for resource, amount in cost:
            if stock[resource] < amount:
                break
        else:
            kinds.append(kind)
    return kinds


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
    check_cost(state, move.by, prices[move.resource], move.count or 1)


def buy(state: State, move: Buy) -> None:
    count = move.count or 1
    price = scaled(state.rules.prices[move.resource], count)
    pay(state, move.by, price)
    gain(state, move.by, {move.resource: count})
    state.tell("bought", "C2.4", move.by, goods={move.resource: count}, price=price)
