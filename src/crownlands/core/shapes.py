"""Fitting outside data to a msgspec type, with errors that name the place and the cure."""

import json
import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from crownlands.core.errors import InvalidRecord
from crownlands.core.support.nesting import measure

T = TypeVar("T")
Json = dict[str, Any]

FORMAT = 1
MAX_DEPTH = 32
MAX_NAME = 40
MAX_VALUES = 300_000
MAX_WHOLE = 2**63 - 1

_KEYED = (inspect.StructType, inspect.DictType, inspect.UnionType, inspect.ListType)
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROLS = ("Cc", "Cs", "Zl", "Zp")
_PLAIN_TYPES = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def quote(value: object) -> str:
    """Outside text as it may appear in a message: short, with control characters escaped."""
    if not isinstance(value, str):
        kinds = {dict: "a table", list: "a list", int: "a number", float: "a decimal number"}
        if value is None or isinstance(value, bool):
            return json.dumps(value)
        return kinds.get(type(value), f"a {type(value).__name__}")
    return repr(value if len(value) <= 60 else value[:57] + "...")


def suggest(name: object, known: Collection[str]) -> str:
    """The sentence that follows an unknown name."""
    if not known:
        return "There are none."
    folded = {option.casefold(): option for option in known}
    typed = name[:100].casefold() if isinstance(name, str) else ""
    if close := get_close_matches(typed, folded, n=1):
        return f"Did you mean {quote(folded[close[0]])}?"
    if len(known) <= 12:
        return f"Choose from {', '.join(map(quote, known))}."
    return f"The nearest is {quote(folded[get_close_matches(typed, folded, n=1, cutoff=0)[0]])}."


def check_name(name: str, what: str) -> None:
    """Refuse a name, as of a seat or a Province, unless it is short, visible and on one line."""
    if not name.strip():
        raise InvalidRecord(f"{what} needs a name that is not blank.")
    if len(name) > MAX_NAME:
        raise InvalidRecord(f"{what} {quote(name)} has a name over {MAX_NAME} characters long.")
    if not name.isprintable() and any(unicodedata.category(c) in _CONTROLS for c in name):
        raise InvalidRecord(f"{what} {quote(name)} has a control character in its name.")


def check_depth(value: object, where: str, most: int = MAX_VALUES) -> None:
    """Refuse what is too deep or too big to walk, such as a value that contains itself."""
    depth, size = measure(value, MAX_DEPTH, most)
    if size > most:
        raise InvalidRecord(f"{where} is too large: the limit is {most:,} values.")
    if depth > MAX_DEPTH:
        raise InvalidRecord(f"{where} is nested more than {MAX_DEPTH} levels deep.")


def plain_copy(value: object, where: str) -> Any:
    """A copy that JSON can hold, of a value that `check_depth` has passed."""
    match value:
        case dict():
            keyed = respell(value, (), where)
            return {
                plain_copy(k, where): plain_copy(v, _inside(where, k)) for k, v in keyed.items()
            }
        case list() | tuple():
            return [plain_copy(item, where) for item in value]
        case int() | float() if not abs(value) <= MAX_WHOLE:
            raise InvalidRecord(f"{where}: the number is out of range.")
        case str() if _SURROGATE.search(value):
            raise InvalidRecord(f"{where}: {quote(value)} is not valid Unicode.")
        case str() | int() | float() | None:
            return value
    raise InvalidRecord(f"{where}: {quote(value)} is not allowed.")


def check_format(data: object, what: str, most: int = MAX_VALUES) -> Json:
    """A record, ruleset or map without its `format` key, once that is known to be readable."""
    if not isinstance(data, dict):
        raise InvalidRecord(f"The {what} must be a table of keys and values, not {quote(data)}.")
    check_depth(data, f"The {what}", most)
    rest = respell(data, ["format"], what)
    version = rest.pop("format", FORMAT)
    if type(version) is not int or not 1 <= version < 2**31:
        found = "" if type(version) is int else f", not {quote(version)}"
        raise InvalidRecord(f"The {what}'s format must be a whole number such as {FORMAT}{found}.")
    if version > FORMAT:
        raise InvalidRecord(
            f"This {what} has format {version}, but this Crownlands reads only format {FORMAT}. "
            "Upgrade Crownlands to open it."
        )
    return rest


def respell(table: Mapping[str, T], known: Collection[str], where: str) -> dict[str, T]:
    """The table, with each key that differs from a known one only in letter case mended.

    Every reader of records, rulesets, maps and positions forgives letter case through this.
    """
    mended: dict[str, T] = {}
    spellings: dict[str, list[str]] = {}
    for option in known:
        spellings.setdefault(option.casefold(), []).append(option)
    for key, value in table.items():
        if not isinstance(key, str):
            raise InvalidRecord(f"{where}: a key must be text, not {quote(key)}.")
        if key not in spellings.get(key.casefold(), ()):
            alike = spellings.get(key.strip().casefold(), [])
            key = alike[0] if len(alike) == 1 else key
        if key in mended:
            raise InvalidRecord(f"{where}: {quote(key)} is given twice, in different letter case.")
        mended[key] = value
    return mended


def only_known(
    table: Mapping[str, T], known: Collection[str], what: str, where: str
) -> dict[str, T]:
    """The table with its keys' letter case mended. Any unknown key is refused."""
    mended = respell(table, known, where)
    for key in mended:
        if key not in known:
            raise InvalidRecord(f"{where}: unknown {what} {quote(key)}. {suggest(key, known)}")
    return mended


def only_these(
    table: Json, known: Collection[str], where: str, *, also: Collection[str] = ()
) -> Json:
    """The table's known keys. Others are passed over, unless they look like one misspelt."""
    mended = respell(table, known, where)
    for key in sorted(mended.keys() - {*known, *also}):
        if close := get_close_matches(key[:100].lower(), known, n=1, cutoff=0.75):
            raise InvalidRecord(f"{where}: unknown key {quote(key)}. Did you mean {close[0]!r}?")
    return {key: value for key, value in mended.items() if key in known}


def fit(value: object, shape: type[T], where: str) -> T:
    """Convert outside data to a type, forgiving the letter case of keys. Raises InvalidRecord."""
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError):
        mended = _mend(value, inspect.type_info(shape), where)
    try:
        return msgspec.convert(mended, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InvalidRecord(f"{where}: {in_plain_words(error)}") from None


def in_plain_words(error: Exception) -> str:
    """A msgspec message without its Python type names."""
    text = re.sub(r"`\$\.?([^`]*)`", r"\1", str(error)).replace(" - at ", " at ")
    text = re.sub(
        r"`([a-z |]+)`",
        lambda found: " or ".join(_PLAIN_TYPES.get(w, w) for w in found[1].split(" | ")),
        text,
    )
    text = text.replace("Object missing required field", "missing the key")
    return text[:1].lower() + text[1:200].encode("unicode_escape").decode() + "."


def _mend(value: Any, shape: inspect.Type, where: str) -> Any:
    """Walk the value beside its type, as msgspec's own messages leave out the names of keys."""
    match shape, value:
        case inspect.Metadata(), _:
            return _mend(value, shape.type, where)
        case inspect.UnionType(), dict() | list():
            tables = inspect.StructType | inspect.DictType
            for option in shape.types:
                if isinstance(option, tables if isinstance(value, dict) else inspect.ListType):
                    return _mend(value, option, where)
        case inspect.StructType(), dict():
            return _mend_struct(value, shape, where)
        case inspect.DictType(value_type=inspect.AnyType()), dict():
            return value
        case inspect.DictType(), dict():
            return {k: _mend(v, shape.value_type, _inside(where, k)) for k, v in value.items()}
        case inspect.IntType(), _:
            _check_whole(value, shape, where)
        case inspect.LiteralType(), str() if value not in shape.values:
            advice = suggest(value, [str(option) for option in shape.values])
            raise InvalidRecord(f"{where}: {quote(value)} is not allowed. {advice}")
        case inspect.StructType() | inspect.DictType(), _:
            raise InvalidRecord(f"{where}: expected a table, got {quote(value)}.")
        case inspect.ListType() | inspect.VarTupleType(), list() if isinstance(
            shape.item_type, _KEYED
        ):
            return [_mend(item, shape.item_type, f"{where}[{i}]") for i, item in enumerate(value)]
    return value


def _check_whole(value: object, shape: inspect.IntType, where: str) -> None:
    if type(value) is not int:
        raise InvalidRecord(f"{where}: expected a whole number, got {quote(value)}.")
    if shape.ge is not None and value < shape.ge:
        raise InvalidRecord(f"{where}: it must be at least {shape.ge}.")
    if shape.le is not None and value > shape.le:
        raise InvalidRecord(f"{where}: it must be at most {shape.le}.")


def _mend_struct(table: Json, shape: inspect.StructType, where: str) -> Json:
    fields = {field.encode_name: field.type for field in shape.fields}
    if shape.tag_field:
        fields[shape.tag_field] = inspect.AnyType()
    mended = {
        key: _mend(value, fields[key], _inside(where, key))
        for key, value in only_known(table, fields, "key", where).items()
    }
    try:
        msgspec.convert(mended, shape.cls)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InvalidRecord(f"{where}: {in_plain_words(error)}") from None
    return mended


def _inside(where: str, key: object) -> str:
    bare = isinstance(key, str) and len(key) <= MAX_NAME and key.isidentifier()
    return f"{where}.{key}" if bare else f"{where}[{quote(key)}]"
