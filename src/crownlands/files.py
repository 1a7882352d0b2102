"""Reading records, rulesets and maps as people really save them."""

import codecs
import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any, NoReturn

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import MAX_DEPTH, Json, quote

MAX_BYTES = {"record": 16 * 2**20, "map": 2 * 2**20, "ruleset": 2**18, "request": 2 * 2**20}

# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_DEPTH}}}")


def fetch(source: object, what: str) -> Any:
    """A path's content. Anything else, such as a preset's name, is given back."""
    if isinstance(source, os.PathLike) or (
        isinstance(source, str) and source.lower().endswith((".toml", ".json"))
    ):
        return read(source, what)
    return source


def read(path: str | os.PathLike[str], what: str) -> object:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES[what] + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InvalidRecord(f"Cannot read the {what} {os.fspath(path)!r}: {reason}.") from None
    return parse(data, what)


def parse(data: bytes, what: str) -> object:
    """The content of a file. A ruleset or a map may be TOML or JSON; the rest are JSON."""
    if len(data) > MAX_BYTES[what]:
        raise InvalidRecord(too_large(what))
    text = _unfenced(_decode(data, what).replace("\r\n", "\n").replace("\r", "\n"))
    if not text.strip():
        raise InvalidRecord(f"The {what} is empty.")
    is_toml = what in ("ruleset", "map") and not text.lstrip().startswith(("{", "/"))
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
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InvalidRecord(
            f"The {what} is not {encoding.upper()} text (line {line}). Save it as UTF-8."
        ) from None


def _unfenced(text: str) -> str:
    """Text that was pasted with its Markdown fence, without it. Lines keep their numbers."""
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
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {quote(key)} is given twice")
            seen.add(key)
    return table


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")
