"""Applies a designer's edits to house rules."""

import re
from itertools import count
from typing import Annotated, Any, Literal

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.glossary import Chapter, Path
from crownlands.core.prose import counted, title
from crownlands.core.rows import Rows, typed_number
from crownlands.core.shapes import Json, check_depth, check_name, quote
from crownlands.core.text.look_alikes import look_of
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.paths import look_up, replaced_at
from crownlands.lab.rules.sections import OutlineEntry, OutlineSection
from crownlands.lab.rules.validation import changes_between
from crownlands.lab.rules.values import RuleValue

MAX_VALUES = 2000
MAX_AMOUNTS = 20
"""Keys in a table of amounts, each of which gives every cost another field."""
MAX_ENTRIES = 100
MAX_TEXT = 20_000

_GONE = "That value is no longer in these rules. Reload the page."


class RuleEdit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One change that a designer makes to a ruleset."""

    do: Literal["set", "reset", "remove", "add", "rename"]
    path: Path
    text: Annotated[str, msgspec.Meta(max_length=MAX_TEXT)] = ""
    sort: str = ""
    """What is added: one of a chapter's `new`."""
    items: Annotated[list[str], msgspec.Meta(max_length=MAX_VALUES)] | None = None
    """The boxes that are ticked, in place of `text`, since a name may hold a comma."""


def edited(outline: Outline, edit: RuleEdit) -> Json:
    """The house rules after the edit. They may be invalid. A bad edit raises InvalidRecord."""
    changes = changes_between(outline.standard, _applied(outline, edit))
    check_depth(changes, "The ruleset", MAX_VALUES)
    return changes


def set_back(outline: Outline, rules: Json, value: RuleValue) -> Json:
    """The rules with a value as it began. A blank takes the rest of its sentence with it."""
    entry = _entry_with_blank(outline, value.path)
    for each in entry.blanks.values() if entry else [value]:
        rules = _with_value(outline, rules, each, each.standard)
    return rules


def name_after(outline: Outline, entry: OutlineEntry, text: str) -> str:
    """The key of an entry once it is renamed to this text. Raises InvalidRecord."""
    return _entry_name(outline, entry.chapter, entry.path[:-1], text, "entry", entry.path[-1])


def _applied(outline: Outline, edit: RuleEdit) -> Json:
    nodes, path, rules = {node.path: node for node in outline.nodes()}, edit.path, outline.rules
    usual = look_up(outline.standard, path)
    for value in outline.values():
        if value.term.rows and path[: len(value.path)] == value.path and edit.do != "reset":
            return _with_value(outline, rules, value, _rows(outline, value, value.term.rows, edit))
    match edit.do, nodes.get(path), nodes.get(path[:-1]):
        case "add", OutlineSection(chapter=chapter), _ if (
            edit.sort in chapter.new and chapter.titled
        ):
            titled = chapter.new[edit.sort] | {chapter.titled: edit.text.strip()}
            name = _next_name(look_up(rules, path) or {}, edit.sort)
            return replaced_at(rules, (*path, name), titled)
        case "add", OutlineSection(chapter=chapter), _ if edit.sort in chapter.new:
            name = _entry_name(outline, chapter, path, edit.text, edit.sort)
            restored = look_up(usual, (name,))
            return replaced_at(rules, (*path, name), restored or chapter.new[edit.sort])
        case "add", RuleValue() as value, _ if value.term.grows:
            name = _new_name(outline, value.now, edit.text, value.term.grows, MAX_AMOUNTS)
            return replaced_at(rules, (*path, name), 0)
        case "rename", OutlineEntry(added=True, known=False) as entry, _:
            return _renamed(outline, entry, edit.text)
        case "set", RuleValue(form="several") as value, _ if edit.items is not None:
            return _filled(outline, value, value.ticked(edit.items))
        case "set", RuleValue() as value, _ if value.form != "amounts":
            return _filled(outline, value, value.read(edit.text))
        case "set", None, RuleValue(form="amounts") as value if path[-1] in value.choices:
            amount = value.read(edit.text) or 0
            kept = amount if amount or usual is not None or value.term.grows else None
            return _filled(outline, value, replaced_at(value.now, path[-1:], kept))
        case ("remove", OutlineEntry() | RuleValue(), OutlineSection()) | (
            "remove",
            None,
            RuleValue(form="amounts"),
        ) if usual is None or isinstance(usual, dict):
            return (
                _without(outline, rules, path) if usual is None else replaced_at(rules, path, False)
            )
        case "reset", OutlineEntry() | RuleValue(), OutlineSection():
            return (
                _without(outline, rules, path) if usual is None else replaced_at(rules, path, usual)
            )
        case "reset", RuleValue(added=False) as value, _:
            return set_back(outline, rules, value)
    raise InvalidRecord(_GONE)


def _rows(outline: Outline, value: RuleValue, rows: Rows, edit: RuleEdit) -> list[Json]:
    """A list of rows after an edit, whose path may go on to a row's index and a cell's key."""
    now, indices = list(value.now), {str(index): index for index in range(len(value.now))}
    match edit.do, edit.path[len(value.path) :]:
        case "add", ():
            if len(now) >= rows.most:
                raise InvalidRecord(f"There is room for {counted(rows.most, rows.noun)}.")
            return [*now, rows.new(look_up(outline.rules, value.root))]
        case "remove", (row,) if row in indices:
            del now[indices[row]]
            return now
        case "set", (row, key) if row in indices:
            index, text = indices[row], edit.text.strip()
            for cell in value.cells[index]:
                if cell.key == key:
                    typed = typed_number(text) if cell.number else text
                    now[index] = rows.filled(now[index], key, typed)
                    return now
    raise InvalidRecord(_GONE)


def _next_name(table: Json, sort: str) -> str:
    """A numbered key that sorts after those of the entries that were added before it."""
    if len(table) >= MAX_ENTRIES:
        raise InvalidRecord(f"The Workshop has room for {MAX_ENTRIES} of these.")
    added = [name for name in table if re.fullmatch(rf"{sort}_[0-9]{{3}}", name)]
    first = int(max(added)[-3:]) + 1 if added else 1
    return next(name for n in count(first) if (name := f"{sort}_{n:03}") not in table)


def _filled(outline: Outline, value: RuleValue, now: object) -> Json:
    """The rules with a value set, and with its sentence put right if it is a blank."""
    rules = _with_value(outline, outline.rules, value, now)
    if entry := _entry_with_blank(outline, value.path):
        tidied = entry.chapter.tidy(look_up(rules, entry.root), look_up(rules, entry.path))
        return replaced_at(rules, entry.path, tidied)
    return rules


def _with_value(outline: Outline, rules: Json, value: RuleValue, now: object) -> Json:
    if value.optional and now == value.term.unset and look_up(outline.standard, value.path) is None:
        return _without(outline, rules, value.path)
    return replaced_at(rules, value.path, now)


def _without(outline: Outline, rules: Json, path: Path) -> Json:
    """The rules without a key, or the tables that were there only to hold it."""
    rules, table = replaced_at(rules, path, None), path[:-1]
    if table and look_up(rules, table) == {} and look_up(outline.standard, table) is None:
        needed = (node.path for node in outline.nodes() if not isinstance(node, OutlineSection))
        return rules if table in needed else _without(outline, rules, table)
    return rules


def _entry_with_blank(outline: Outline, path: Path) -> OutlineEntry | None:
    found = (e for e in outline.entries() for blank in e.blanks.values() if blank.path == path)
    return next(found, None)


def _renamed(outline: Outline, entry: OutlineEntry, text: str) -> Json:
    """The rules with an entry under a new name, in its place and wherever it is named."""
    table, old = entry.path[:-1], entry.path[-1]
    new = name_after(outline, entry, text)

    def respelt(held: Any) -> Any:
        if isinstance(held, dict):
            return {respelt(key): each for key, each in held.items()}
        return [*map(respelt, held)] if isinstance(held, list) else new if held == old else held

    rules = outline.rules
    for value in outline.naming(entry):
        rules = replaced_at(rules, value.path, respelt(value.now))
    return replaced_at(rules, table, respelt(look_up(rules, table)))


def _entry_name(
    outline: Outline, chapter: Chapter, table: Path, text: str, what: str, renaming: str = ""
) -> str:
    taken = dict(look_up(outline.rules, table) or {})
    if renaming:
        # Under the name of a removed standard entry, it would inherit that one's values.
        taken = dict.fromkeys([*taken, *chapter.known], True)
        del taken[renaming]
    name = _new_name(outline, taken, text, what, MAX_ENTRIES + bool(renaming) * len(chapter.known))
    return next((each for each in chapter.known if each == name.casefold()), name)


def _new_name(outline: Outline, table: Json, text: str, what: str, most: int) -> str:
    """The key for a new entry or resource. Raises InvalidRecord if it is taken.

    `title` gives back the capital that begins a word. Others, as in UFO, stay in the key.
    """
    name = "_".join(word.lower() if word == word.capitalize() else word for word in text.split())
    check_name(name.replace("_", " "), f"The {what}")
    for key, kept in table.items():
        if look_of(title(key)) == look_of(title(name)):
            if kept is not False:
                raise InvalidRecord(f"There is already one called {quote(title(key))}.")
            name = key
    if len(table) >= most:
        raise InvalidRecord(f"The Workshop has room for {most} of these.")
    # A resource that is put up for sale must be spelt as it is in the stock.
    resources = (key for value in outline.values() if value.term.grows for key in value.now)
    return next((key for key in resources if key.casefold() == name.casefold()), name)
