"""Reads and replaces the value at a path of a ruleset, which need not be valid."""

from typing import Any

from crownlands.core.glossary import Path
from crownlands.core.shapes import Json


def split(dotted: str) -> Path:
    return tuple(dotted.split(".")) if dotted else ()


def look_up(rules: Any, path: Path) -> Any:
    """The value at a path, or None."""
    for key in path:
        rules = rules.get(key) if isinstance(rules, dict) else None
    return rules


def replaced_at(rules: Json, path: Path, value: object) -> Json:
    """A copy of the rules with this value at the path. None takes the key away."""
    first, *rest = path
    if rest:
        if value is None and first not in rules:
            return rules
        return rules | {first: replaced_at(rules.get(first, {}), tuple(rest), value)}
    return {key: kept for key, kept in (rules | {first: value}).items() if kept is not None}
