"""Applies a designer's edits to house rules, and keeps a draft within the editor's limits."""

from typing import Annotated, Literal

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.glossary import Path
from crownlands.core.prose import title
from crownlands.core.shapes import Json, check_depth, check_format, check_name, plain_copy, quote
from crownlands.core.text.look_alikes import look_of
from crownlands.lab.rules.outline import Outline, OutlineEntry, OutlineSection, look_up
from crownlands.lab.rules.validation import changes_between, overlaid
from crownlands.lab.rules.values import RuleValue

MAX_VALUES = 2000
MAX_AMOUNTS = 20
"""Keys in a table of amounts, each of which gives every cost another field."""
MAX_ENTRIES = 100

_GONE = "That value is no longer in these rules. Reload the page."


class RuleEdit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One change that a designer makes to a ruleset."""

    do: Literal["set", "reset", "remove", "add"]
    path: Path
    text: Annotated[str, msgspec.Meta(max_length=1000)] = ""
    sort: str = ""
    """What is added: one of a chapter's `new`."""


def edited(outline: Outline, edit: RuleEdit) -> Json:
    """The house rules after the edit. They may be invalid. A bad edit raises InvalidRecord."""
    rules = replaced_at(outline.rules, *_effect(outline, edit))
    changes = changes_between(outline.standard, rules)
    check_depth(changes, "The ruleset", MAX_VALUES)
    return changes


def check_size(outline: Outline) -> None:
    """Raise InvalidRecord if a ruleset is larger than edits could have made it."""
    check_depth(outline.changes, "The ruleset", MAX_VALUES)
    for value in outline.values():
        if value.term.grows and len(value.now) > MAX_AMOUNTS:
            raise InvalidRecord(f"The Workshop has room for {MAX_AMOUNTS} {value.term.grows}s.")


def read_draft(game: Game, given: object) -> Json:
    """House rules as a page sends them back. They may be invalid, but not misshapen."""
    changes = plain_copy(check_format(given, "ruleset", MAX_VALUES), "rules")
    blank = Outline(game, {})
    model, rules = blank.standard, overlaid(blank.standard, changes)
    for section in blank.sections:
        if section.chapter.kinds and isinstance(entries := look_up(rules, section.path), dict):
            usual, new = look_up(model, section.path), next(iter(section.chapter.new.values()), {})
            kept = {name: usual.get(name, new) for name, e in entries.items() if e is not False}
            model = replaced_at(model, section.path, kept)
    if not _is_shaped_like(model, rules):
        raise InvalidRecord("Those are not rules that the editor made. Reload the page.")
    check_size(Outline(game, changes))
    return dict(changes)


def _is_shaped_like(model: object, value: object) -> bool:
    if isinstance(model, dict):
        return isinstance(value, dict) and all(
            _is_shaped_like(model.get(key), value.get(key)) for key in (*model, *value)
        )
    if isinstance(model, list):
        allowed = str if any(isinstance(item, str) for item in model) else int | str
        return isinstance(value, list) and all(isinstance(item, allowed) for item in value)
    return isinstance(value, int | str)


def replaced_at(rules: Json, path: Path, value: object) -> Json:
    """A copy of the rules with this value at the path. None takes the key away."""
    first, *rest = path
    if rest:
        return rules | {first: replaced_at(rules[first], tuple(rest), value)}
    return {key: kept for key, kept in (rules | {first: value}).items() if kept is not None}


def _effect(outline: Outline, edit: RuleEdit) -> tuple[Path, object]:
    nodes, path = {node.path: node for node in outline.nodes()}, edit.path
    usual = look_up(outline.standard, path)
    match edit.do, nodes.get(path), nodes.get(path[:-1]):
        case "add", OutlineSection() as section, _ if edit.sort in section.chapter.new:
            name = _new_name(
                outline, look_up(outline.rules, path), edit.text, edit.sort, MAX_ENTRIES
            )
            restored = look_up(usual, (name,))
            return (*path, name), restored or section.chapter.new[edit.sort]
        case "add", RuleValue() as value, _ if value.term.grows:
            name = _new_name(outline, value.now, edit.text, value.term.grows, MAX_AMOUNTS)
            return (*path, name), 0
        case "set", RuleValue() as value, _ if value.form != "amounts":
            return path, value.read(edit.text)
        case "set", None, RuleValue(form="amounts") as value if path[-1] in value.choices:
            amount = value.read(edit.text) or 0
            return path, amount if amount or usual is not None or value.term.grows else None
        case ("remove", OutlineEntry() | RuleValue(), OutlineSection()) | (
            "remove",
            None,
            RuleValue(form="amounts"),
        ):
            if usual is None or isinstance(usual, dict):
                return path, None if usual is None else False
        case "reset", OutlineEntry() | RuleValue(), _ if usual is not None or path[:-1] in nodes:
            if usual is not None or isinstance(nodes[path[:-1]], OutlineSection):
                return path, usual
    raise InvalidRecord(_GONE)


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
