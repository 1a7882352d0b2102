"""Measuring nested data without recursion, which runs over every value of a record."""

from typing import Any, Final

_NESTS: Final = (dict, list, tuple)


def measure(value: object, deepest: int, most: int) -> tuple[int, int]:
    """How deep the data is and how many values it holds. It stops once either limit is passed."""
    level: list[Any] = [value]
    depth = size = 0
    while level and depth <= deepest:
        nests = [item for item in level if type(item) is not str and isinstance(item, _NESTS)]
        depth, size = depth + 1, size + sum(map(len, nests))
        if size > most:
            break
        level = []
        for nest in nests:
            level.extend(nest.values() if isinstance(nest, dict) else nest)
    return depth, size
