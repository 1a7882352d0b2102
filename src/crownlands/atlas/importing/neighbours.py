"""Reading a JSON table of each Province's neighbours, as in {"Ash": ["Elm", "Oak"]}."""

import re
from collections.abc import Callable
from types import UnionType
from typing import Any

from crownlands.atlas.importing.borders import from_entries, key_of, some, tidy
from crownlands.atlas.importing.headings import names_neighbours, names_province
from crownlands.atlas.importing.result import Imported
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import MapFile
from crownlands.core.shapes import Json, check_depth, quote

_OUR_KEYS = {"format", *MapFile.__struct_fields__}
_FORM = 'as in {"Ash": ["Elm", "Oak"]}'


def is_table(content: object) -> bool:
    """Whether JSON is meant as such a table, and not as a map of ours, however faulty."""
    if not isinstance(content, dict):
        return isinstance(content, list) and bool(content)
    # A Province may be called Borders, but its neighbours are not pairs.
    if any(_holds(value, list) for value in content.values()):
        return False
    keys = {str(key).strip().casefold(): value for key, value in content.items()}
    others = [value for key, value in keys.items() if key not in _OUR_KEYS]
    if "borders" in keys:
        return _holds(keys["borders"], str) and any(isinstance(each, list) for each in others)
    return any(isinstance(value, list | dict | str) and value for value in others)


def read_table(content: Any) -> Imported:
    """The table's map. Raises InvalidRecord."""
    check_depth(content, "The map")
    table, notes = _unwrapped(content)
    if isinstance(table, dict):
        given = [(_name(name, "The table"), _listed(name, value)) for name, value in table.items()]
    else:
        given = [_item(item, number) for number, item in enumerate(table, 1)]
    known = {key_of(name) for name, _ in given}
    entries = [(name, _neighbours(name, value, known)) for name, value in given]
    return from_entries(entries, mutual=not _holds(table, list), notes=notes)


def _holds(value: object, kind: type | UnionType) -> bool:
    return isinstance(value, list) and any(isinstance(item, kind) for item in value)


def _unwrapped(content: Any) -> tuple[Any, list[str]]:
    """The table itself, if it stands under one key beside a title or the like."""
    nested = isinstance(content, dict) and [
        key for key, value in content.items() if isinstance(value, dict | list)
    ]
    if not nested or len(nested) > 1 or _holds(content[nested[0]], str | int):
        return content, []
    rest = [quote(key) for key in content if key != nested[0]]
    return content[nested[0]], [f"Passed over {some(rest)}, beside the table."] if rest else []


def _field(details: Json, is_wanted: Callable[[str], bool]) -> str | None:
    return next((key for key in details if is_wanted(str(key))), None)


def _listed(name: object, value: object) -> object:
    """A Province's neighbours, which may stand among its other details."""
    if not isinstance(value, dict):
        return value
    if (key := _field(value, names_neighbours)) is None:
        raise InvalidRecord(f"The table gives {quote(name)} no list of neighbours, {_FORM}.")
    return value[key]


def _item(item: object, number: int) -> tuple[str, object]:
    where = f"Item {number} of the list"
    if isinstance(item, list) and item:
        return _name(item[0], where), item[1] if _holds(item[1:2], list) else item[1:]
    if isinstance(item, dict) and (key := _field(item, names_province)):
        return _name(item[key], where), _listed(item[key], item)
    raise InvalidRecord(f"{where} names no Province. Give each one’s neighbours, {_FORM}.")


def _neighbours(name: str, value: object, known: set[str]) -> list[str]:
    if isinstance(value, str):
        value = [value] if key_of(value) in known else re.split("[,;|]", value)
    if not isinstance(value, list | tuple | None):
        raise InvalidRecord(
            f"The table gives {quote(name)} {quote(value)}, not a list of neighbours, {_FORM}."
        )
    return [*filter(None, (_name(each, f"The entry of {quote(name)}") for each in value or ()))]


def _name(value: object, where: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InvalidRecord(f"{where} has {quote(value)} where a Province’s name should be.")
    return tidy(str(value))
