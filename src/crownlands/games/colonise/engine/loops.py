"""Finds the moves that a ruleset lets a seat repeat for ever. C12.3 allows such rulesets."""

# Not compiled: it is seldom run.

from collections.abc import Iterator

from crownlands.core.prose import a, listed, plural, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.ruleset import Rules, read_rules


def free_loops(complete: Json) -> Iterator[tuple[tuple[str, ...], str]]:
    """The path of each value at fault, and what it allows."""
    rules = read_rules(complete)
    for name, unit in rules.units.items():
        if rules.givers["summons"] and not any(unit.cost.values()) and not unit.limit:
            yield (
                ("units", name, "cost"),
                f"An endless loop: {a(title(name))} is free and has no limit, so a realm can "
                f"summon {plural(title(name))} for ever.",
            )
    for name, price in rules.prices.items():
        if not any(price.values()):
            yield (
                ("prices", name),
                f"An endless loop: {name} is free, so it can be bought for ever.",
            )
        elif circle := _even_trades(rules, name):
            yield (
                ("prices", name),
                f"An endless loop: {listed(circle)} can be traded in a circle at no loss.",
            )


def _even_trades(rules: Rules, first: str) -> list[str]:
    """The resources of a circle in which each costs just one of the next."""
    circle = [first]
    while True:
        price = {name: n for name, n in rules.prices.get(circle[-1], {}).items() if n}
        if sum(price.values()) != 1:
            return []
        [paid] = price
        if paid in circle:
            return circle if paid == first else []
        circle.append(paid)
