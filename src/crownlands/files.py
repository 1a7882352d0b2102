"""Reading records, rulesets and maps from files, with errors that name the cause."""

import json
import logging
import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from crownlands import catalog
from crownlands.atlas.importing import reading
from crownlands.atlas.importing.result import Imported
from crownlands.atlas.importing.spreadsheet.convert import NoColumns
from crownlands.atlas.importing.spreadsheet.convert import convert as spreadsheet
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.prose import listed
from crownlands.core.shapes import FORMAT, MAX_DEPTH, Json, quote
from crownlands.core.text.escaping import escaped

Source = Mapping[str, Any] | str | os.PathLike[str]
"""A record, ruleset or map as a caller gives it: its content, a built-in name or a path."""

GEOJSON = "map file"
"""The kind whose limit holds for GeoJSON, and so for any map file that is not yet read."""
MAX_BYTES = {
    "record": 16 * 2**20,
    "map": 2 * 2**20,
    "ruleset": 2**18,
    "request": 2 * 2**20,
    GEOJSON: 20 * 2**20,
}

# How files that people pick by mistake begin. This words a refusal, and never picks a decoding.
_BINARY = {
    b"SQLite format 3\0": "a database or a backup",
    b"PK\3\4": "a zip archive or an office document",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF-": "a PDF",
}
_JSON_MAP = re.compile(r"""\s*+(?:\{|//|/\*|\[\s*+(?:\{|\[\s*+["\d]|"[^"\n]*+"\s*+,|\]))""")
_TOML_MAP = re.compile(r"""^[ \t"']*+(?:borders|name|format)[ \t"']*+=|=[ \t]*+\[""", re.I | re.M)
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_DEPTH}}}")


class _NotParsed(InvalidRecord):
    """The bytes are not JSON or TOML text."""


def fetch(source: object, what: str) -> Any:
    """The content of the file that a path names. A preset's name or a dict is given back.

    A map of another kind is converted, and the notes on that are logged as warnings.
    """
    if isinstance(source, os.PathLike) or (isinstance(source, str) and is_path(source, what)):
        if what != "map":
            return read(source, what)
        imported = import_map_file(source)
    elif what == "map" and reading.is_foreign(source):
        imported = reading.from_json(source)
    else:
        return source
    for note in imported.notes:
        logging.getLogger("crownlands").warning("%s", escaped(note, "utf-8"))
    return imported.board.dump()


def is_path(text: str, what: str) -> bool:
    """No built-in name has a dot or a slash. A bare word is a file unless it is such a name."""
    if text.startswith(("random:", "fair:")):
        return False
    if re.search(r"[./\\]", text):
        return True
    return os.path.lexists(text) and text not in catalog.built_in(what)


def read(path: str | os.PathLike[str], what: str) -> object:
    """The content of a file. `what` is "record" or "ruleset". Raises InvalidRecord."""
    with _opened(path, what, MAX_BYTES[what]) as data:
        return parse(data, what)


def import_map_file(path: str | os.PathLike[str], name_by: str | None = None) -> Imported:
    """The map in a file of any kind that `import_map` takes. Raises InvalidRecord."""
    with _opened(path, "map", MAX_BYTES[GEOJSON]) as data:
        return import_map(data, name_by)


@contextmanager
def _opened(path: str | os.PathLike[str], what: str, most: int) -> Iterator[bytes]:
    """Gives the file's bytes, and blames its suffix if they then cannot be parsed."""
    named = f"the {what} {os.fspath(path)!r}"
    # Windows would say only that permission is denied.
    if os.path.isdir(path):  # noqa: PTH112
        raise InvalidRecord(f"Cannot read {named}: it is a folder, not a file.")
    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InvalidRecord(f"Cannot read {named}: {reason}.") from None
    try:
        yield data
    except (_NotParsed, NoColumns) as error:
        suffix = Path(path).suffix.lower()
        if suffix in ("", ".txt") or suffix[1:] in map(str.lower, _forms(what)):
            raise
        forms = listed(_forms(what), "or")
        raise InvalidRecord(
            f"Cannot read {named}: a {what} is {forms}, not a {suffix} file. {error}"
        ) from None


def _forms(what: str) -> list[str]:
    others = {"ruleset": ["TOML"], "map": ["TOML", "GeoJSON", "CSV"]}
    return ["JSON", *others.get(what, ())]


def parse(data: bytes, what: str) -> object:
    """The content of a file's bytes. A ruleset or a map may be TOML or JSON; the rest are JSON."""
    text = _text(data, what, what)
    is_toml = "TOML" in _forms(what) and not text.lstrip().startswith(("{", "/"))
    content = _content(text, what, is_toml=is_toml)
    if what != "request" and isinstance(content, dict):
        _check_kind(content, what)
    return content


def import_map(data: bytes, name_by: str | None = None) -> Imported:
    """The map in a file's bytes: ours, GeoJSON, a JSON table of neighbours or a CSV of borders.

    `name_by` is the GeoJSON property that names Provinces. This is slow work, and raises
    InvalidRecord.
    """
    has_shapes = b'"coordinates"' in data.replace(b"\0", b"")
    text = _text(data, "map", GEOJSON if has_shapes else "map")
    is_json = bool(_JSON_MAP.match(text))
    if is_json or _TOML_MAP.search(text):
        content = _content(text, "map", is_toml=not is_json)
        if isinstance(content, dict) and not reading.is_geojson(content):
            _check_kind(content, "map")
        imported = reading.from_json(content, name_by)
    else:
        imported = spreadsheet(text)
    if name_by is not None and not imported.properties:
        unused = f"The file has no properties, so {quote(name_by)} names nothing."
        return imported._replace(notes=(*imported.notes, unused))
    return imported


def map_text(board: Board, *, ascii_only: bool = False) -> str:
    """A map as a JSON file, with a line for each key."""
    lines = (
        f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=ascii_only)}"
        for key, value in {"format": FORMAT, **board.dump()}.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _text(data: bytes, what: str, limited_as: str) -> str:
    for start, kind in _BINARY.items():
        if data.startswith(start):
            raise InvalidRecord(
                f"That is {kind}, but a {what} is {listed(_forms(what), 'or')} text."
            )
    if len(data) > MAX_BYTES[limited_as]:
        raise InvalidRecord(too_large(limited_as))
    text = _tidied(_decode(data, what))
    if not text.strip():
        raise _NotParsed(f"The {what} is empty.")
    return text


def _check_kind(content: Json, what: str) -> None:
    """Name a file of another kind, whose keys would otherwise be refused one by one."""
    if content.get("type") in ("FeatureCollection", "Feature", "Topology"):
        kind = "TopoJSON" if content["type"] == "Topology" else "GeoJSON"
        raise InvalidRecord(f"That is {kind}, not a Crownlands {what}.")
    is_record = isinstance(content.get("game"), str) and "seats" in content
    found = "record" if is_record else "map" if "borders" in content else what
    if found != what:
        raise InvalidRecord(f"That is a {found}, not a {what}.")


def _content(text: str, what: str, *, is_toml: bool) -> object:
    try:
        if is_toml:
            return _toml(text)
        return json.loads(text, object_pairs_hook=_table, parse_constant=_no_constant)
    except RecursionError:
        raise _NotParsed(f"The {what} is nested more than {MAX_DEPTH} levels deep.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise _NotParsed(f"The {what} is not valid JSON: {_cause(error)} ({place}).") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        shown = ": " + quote(text.split("\n")[int(line[1]) - 1]) if line else ""
        raise _NotParsed(f"The {what} is not valid TOML: {str(error)[-200:]}{shown}.") from None
    except ValueError as error:
        cause = str(error).split(" for integer string")[0]
        raise _NotParsed(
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
        raise _NotParsed(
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
