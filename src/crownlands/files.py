"""Reading records, rulesets and maps from files, with errors that name the cause."""

import json
import os
import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import MAX_DEPTH, Json, quote

Source = Mapping[str, Any] | str | os.PathLike[str]
"""A record, ruleset or map as a caller gives it: its content, a built-in name or a path."""

MAX_BYTES = {"record": 16 * 2**20, "map": 2 * 2**20, "ruleset": 2**18, "request": 2 * 2**20}

# How files that people pick by mistake begin. This words a refusal, and never picks a decoding.
_BINARY = {
    b"SQLite format 3\0": "a database or a backup",
    b"PK\3\4": "a zip archive or an office document",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF-": "a PDF",
}
_ABOUT_MAPS = ' A map lists its borders, as in {"borders": [["Ash", "Elm"], ["Elm", "Oak"]]}.'
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_DEPTH}}}")


class _NotParsed(InvalidRecord):
    """The bytes are not JSON or TOML text."""


def fetch(source: object, what: str) -> Any:
    """The content of the file that a path names. A preset's name or a dict is given back."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source, what)):
        return read(source, what)
    return source


def _is_path(text: str, what: str) -> bool:
    """No built-in name has a dot or a slash. A bare word is a file unless it is such a name."""
    if text.startswith("random:"):
        return False
    if re.search(r"[./\\]", text):
        return True
    return os.path.lexists(text) and text not in catalog.built_in(what)


def read(path: str | os.PathLike[str], what: str) -> object:
    """The content of a file. `what` is "record", "ruleset" or "map". Raises InvalidRecord."""
    named = f"the {what} {os.fspath(path)!r}"
    # Windows would say only that permission is denied.
    if os.path.isdir(path):  # noqa: PTH112
        raise InvalidRecord(f"Cannot read {named}: it is a folder, not a file.")
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES[what] + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InvalidRecord(f"Cannot read {named}: {reason}.") from None
    try:
        return parse(data, what)
    except _NotParsed as error:
        suffix, forms = Path(path).suffix.lower(), _forms(what)
        if not suffix or suffix[1:].upper() in forms:
            raise
        raise InvalidRecord(
            f"Cannot read {named}: a {what} is {' or '.join(forms)}, not a {suffix} file. {error}"
        ) from None


def _forms(what: str) -> tuple[str, ...]:
    return ("JSON", "TOML") if what in ("ruleset", "map") else ("JSON",)


def parse(data: bytes, what: str) -> object:
    """The content of a file's bytes. A ruleset or a map may be TOML or JSON; the rest are JSON."""
    for start, kind in _BINARY.items():
        if data.startswith(start):
            raise InvalidRecord(
                f"That is {kind}, but a {what} is {' or '.join(_forms(what))} text."
            )
    if len(data) > MAX_BYTES[what]:
        raise InvalidRecord(too_large(what))
    try:
        content = _content(data, what)
    except InvalidRecord as error:
        raise _NotParsed(error) from None
    if what != "request" and isinstance(content, dict):
        _check_kind(content, what)
    return content


def _check_kind(content: Json, what: str) -> None:
    """Name a file of another kind, whose keys would otherwise be refused one by one."""
    if content.get("type") in ("FeatureCollection", "Feature", "Topology"):
        kind = "TopoJSON" if content["type"] == "Topology" else "GeoJSON"
        advice = _ABOUT_MAPS if what == "map" else ""
        raise InvalidRecord(f"That is {kind}, not a Crownlands {what}.{advice}")
    is_record = isinstance(content.get("game"), str) and "seats" in content
    found = "record" if is_record else "map" if "borders" in content else what
    if found != what:
        raise InvalidRecord(f"That is a {found}, not a {what}.")


def _content(data: bytes, what: str) -> object:
    text = _tidied(_decode(data, what))
    if not text.strip():
        raise InvalidRecord(f"The {what} is empty.")
    is_toml = "TOML" in _forms(what) and not text.lstrip().startswith(("{", "/"))
    try:
        if is_toml:
            return _toml(text)
        return json.loads(text, object_pairs_hook=_table, parse_constant=_no_constant)
    except RecursionError:
        raise InvalidRecord(f"The {what} is nested more than {MAX_DEPTH} levels deep.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidRecord(f"The {what} is not valid JSON: {_cause(error)} ({place}).") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        shown = ": " + quote(text.split("\n")[int(line[1]) - 1]) if line else ""
        raise InvalidRecord(f"The {what} is not valid TOML: {str(error)[-200:]}{shown}.") from None
    except ValueError as error:
        cause = str(error).split(" for integer string")[0]
        raise InvalidRecord(
            f"The {what} is not valid {'TOML' if is_toml else 'JSON'}: {cause}."
        ) from None


def too_large(what: str) -> str:
    limit = MAX_BYTES[what]
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    return f"The {what} is too large: the limit is {size}."


def _decode(data: bytes, what: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidRecord(
            f"The {what} is not {error.encoding.upper()} text: line {line} has the stray byte "
            f"{error.object[error.start]:#04x}. Save it as UTF-8."
        ) from None


def _tidied(text: str) -> str:
    """The text without what editors and pasting add to it. Lines keep their numbers.

    That is a doubled byte-order mark, a closing Ctrl-Z, other line endings and a Markdown fence.
    """
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    opening, _, rest = text.partition("\n")
    if re.fullmatch(r"```\w* *", opening) and rest.rstrip().endswith("```"):
        return "\n" + rest.rstrip().removesuffix("```")
    return text


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after or error.msg.startswith("Unterminated"):
        return "it stops too soon, as if cut off"
    if after.startswith(("//", "/*", "#")):
        return "JSON cannot hold comments"
    if (before.endswith(",") and after[0] in "]}") or "trailing comma" in error.msg:
        return "a comma follows the last item"
    return f"{error.msg.removesuffix(' at')} at {quote(after[:20])}"


def _toml(text: str) -> Json:
    # tomllib needs time and memory that grow with the square of a dotted key's length.
    if _LONG_KEY.search(text):
        raise RecursionError
    return tomllib.loads(text)


def _table(pairs: list[tuple[str, Any]]) -> Json:
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {quote(key)} is given twice")
    return table


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")
