"""Measuring nested data without recursion, which runs over every value of a record."""

from typing import Any


def measure(value: object, deepest: int, most: int) -> tuple[int, int]:
    """How deep the data is and how many values it holds. It stops once either limit is passed."""
    level: list[Any] = [[value]]
    depth, size = 0, -1
    while level and depth <= deepest:
        nests, level, before = level, [], size
        for nest in nests:
            size += len(nest)
            if size > most:
                return depth, size
            for item in nest.values() if isinstance(nest, dict) else nest:
                if not isinstance(item, str) and isinstance(item, (dict, list, tuple)):
                    level.append(item)
        if size > before:
            depth += 1
    return depth, size
