"""Checks that house rules from outside have a shape and size that the editor can show."""

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.glossary import Chapter
from crownlands.core.shapes import Json, check_depth, check_format, plain_copy
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.paths import look_up, replaced_at, split
from crownlands.lab.rules.validation import overlaid
from crownlands.workshop.rule_edits import MAX_AMOUNTS, MAX_VALUES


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
    model = blank.standard
    for section in blank.sections:
        for value in section.values:
            model = replaced_at(model, value.path, value.standard)
        if section.chapter.kinds:
            model = replaced_at(model, section.path, look_up(model, section.path) or {})
    rules = overlaid(model, changes)
    for section in blank.sections:
        if section.chapter.kinds and isinstance(entries := look_up(rules, section.path), dict):
            usual, new = look_up(model, section.path), _new(section.chapter)
            unset = _unset(section.chapter)
            kept = {name: entry for name, entry in entries.items() if entry is not False}
            models = {name: overlaid(unset, usual.get(name, new)) for name in kept}
            model = replaced_at(model, section.path, models)
            rules = replaced_at(rules, section.path, overlaid(dict.fromkeys(kept, unset), kept))
    if not _is_shaped_like(model, rules):
        raise InvalidRecord("Those are not rules that the editor made. Reload the page.")
    check_size(Outline(game, changes))
    return dict(changes)


def _new(chapter: Chapter) -> Json:
    """The model of an added entry. Its tables of amounts are empty, since any may be cleared."""
    entry = next(iter(chapter.new.values()), {})
    if "" in chapter.terms:
        return {}
    return {key: {} if isinstance(value, dict) else value for key, value in entry.items()}


def _unset(chapter: Chapter) -> Json:
    """An entry with only the values that may be left out, as they then are."""
    entry: Json = {}
    for key, term in chapter.every_term.items():
        if term.unset is not None:
            # A list's model holds an item, to show whether names or numbers belong in it.
            item = [term.rows.model] if term.rows else [*term.words, ""][:1]
            entry = replaced_at(entry, split(key), item if term.unset == [] else term.unset)
    return entry


def _left_out(model: Json) -> Json:
    return {key: value for key, value in model.items() if value == ""}


def _is_shaped_like(model: object, value: object) -> bool:
    if isinstance(model, dict):
        return isinstance(value, dict) and all(
            _is_shaped_like(model.get(key), value.get(key)) for key in (*model, *value)
        )
    if isinstance(model, list) and model and isinstance(row := model[0], dict):
        return isinstance(value, list) and all(
            isinstance(each, dict) and _is_shaped_like(row, _left_out(row) | each) for each in value
        )
    if isinstance(model, list):
        allowed = str if any(isinstance(item, str) for item in model) else int | str
        return isinstance(value, list) and all(isinstance(item, allowed) for item in value)
    return isinstance(value, str if isinstance(model, str) else int | str)
