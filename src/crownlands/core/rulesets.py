"""Merging house rules over a ruleset."""

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json, plain_copy, quote, respell, suggest


def merge(base: Json, changes: Json, where: str = "rules") -> Json:
    """Tables merge key by key, and any other value replaces. `base` is shared, not changed."""
    return _merge(base, plain_copy(changes, where), where)


def _merge(base: Json, changes: Json, where: str) -> Json:
    merged = dict(base)
    for key, value in respell(changes, base, where).items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merge(base[key], value, f"{where}.{key}")
        elif value is False and key not in base and _holds_only_tables(base):
            raise InvalidRecord(
                f"{where}: there is no {quote(key)} to remove. {suggest(key, base)}"
            )
        else:
            merged[key] = value
    return merged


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
    return all(isinstance(value, dict) for value in table.values())
