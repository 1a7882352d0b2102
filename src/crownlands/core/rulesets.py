"""Merging house rules over a ruleset."""

import tomllib
from collections.abc import Mapping

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json, plain_copy, quote, respell, suggest
from crownlands.core.support.memo import cached_by_value


def merge(base: Json, changes: Json, where: str = "rules") -> Json:
    """A ruleset with changes: tables merge key by key, and any other value replaces.

    `base` is not changed, but the result shares its tables.
    """
    return dict(_merged(base, changes, where) if changes else base)


@cached_by_value
def _merged(base: Json, changes: Json, where: str) -> Json:
    return _merge(base, plain_copy(changes, where), where)


def _merge(base: Json, changes: Json, where: str) -> Json:
    merged = dict(base)
    for key, value in respell(changes, base, where).items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merge(base[key], value, f"{where}.{key}")
        elif _removes_nothing(base, key, value):
            raise InvalidRecord(
                f"{where}: there is no {quote(key)} to remove. {suggest(key, base)}"
            )
        else:
            merged[key] = value
    return merged


def settled(rules: Json, standard: Json) -> Json:
    """The ruleset without the `false` of each entry that one change added and a later removed.

    It is merged over the `standard` again whenever a game starts, where there is none to remove.
    """
    kept: Json = {}
    for key, value in rules.items():
        if isinstance(value, dict) and isinstance(standard.get(key), dict):
            kept[key] = settled(value, standard[key])
        elif not _removes_nothing(standard, key, value):
            kept[key] = value
    return kept


def _removes_nothing(table: Json, key: str, value: object) -> bool:
    return value is False and key not in table and _holds_only_tables(table)


def changed(rules: Json, change: str) -> Json:
    """The ruleset after one change, written as `KEY=VALUE`."""
    return with_value(rules, *read_change(change))


def read_change(change: str) -> tuple[str, object]:
    """Split `KEY=VALUE` into a dotted path and a value."""
    path, equals, text = change.partition("=")
    if not (equals and path.strip() and text.strip()):
        raise InvalidRecord(f"Write a change as KEY=VALUE, not {quote(change)}.")
    return path, read_value(text)


def read_value(text: str) -> object:
    """A value as it is typed on a command line: TOML, or else a bare word."""
    text = text.strip()
    try:
        return tomllib.loads(f"value = {text.lower() if text.isalpha() else text}")["value"]
    except (ValueError, RecursionError):
        return text


def with_value(rules: Json, path: str, value: object) -> Json:
    """The ruleset with one value changed, at a dotted path."""
    first, *rest = (key.strip() for key in path.split("."))
    for key in reversed(rest):
        value = {key: value}
    return merge(rules, {first: value})


def with_values(rules: Json, values: Mapping[str, object]) -> Json:
    for path, value in values.items():
        rules = with_value(rules, path, value)
    return rules


def value_at(rules: Json, path: str) -> object:
    """The value at a dotted path, or None."""
    value: object = rules
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def differences(base: Json, rules: Json) -> dict[str, object]:
    """The values of `rules` that `base` does not share, by dotted path."""
    found: dict[str, object] = {}
    for key, value in rules.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            found |= {f"{key}.{path}": v for path, v in differences(base[key], value).items()}
        elif key not in base or base[key] != value:
            found[key] = value
    return found


def _holds_only_tables(table: Json) -> bool:
    """Whether it is a table of entries. One entry may itself hold a single table, or nothing."""
    return len(table) > 1 and all(isinstance(value, dict) for value in table.values())
