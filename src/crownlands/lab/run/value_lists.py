"""Reads `KEY=V1,V2`, as `--vary` and `--search` take it."""

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote


def read_value_list(text: str) -> tuple[str, list[str]]:
    """The key and each value's text. A comma inside brackets or quotes parts nothing."""
    key, equals, rest = text.partition("=")
    values, depth, mark = [""], 0, ""
    for letter in rest:
        if mark:
            mark = "" if letter == mark else mark
        elif letter in "\"'" and (depth or not values[-1].strip()):
            mark = letter
        elif letter == "," and not depth:
            values.append("")
            continue
        else:
            depth += (letter in "[{") - (letter in "]}")
        values[-1] += letter
    values = [value.strip() for value in values]
    if not (equals and key.strip() and all(values) and len(values) > 1):
        raise InvalidRecord(f"Give two or more values, as KEY=V1,V2, not {quote(text)}.")
    return key.strip(), values
