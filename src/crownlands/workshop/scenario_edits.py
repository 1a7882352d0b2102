"""Applies a designer's edits to a scenario's draft."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.glossary import Path
from crownlands.core.rows import typed_number
from crownlands.core.rulesets import value_at
from crownlands.core.scenario_editing import GONE
from crownlands.core.shapes import Json
from crownlands.lab.rules.cautions import length_path
from crownlands.lab.rules.paths import look_up, replaced_at, split
from crownlands.lab.rules.validation import house_rules
from crownlands.workshop import rule_edits
from crownlands.workshop import scenario_drafts as drafts
from crownlands.workshop.rule_edits import RuleEdit
from crownlands.workshop.rule_library import presets

Chosen = Mapping[tuple[Path, str], Any]
"""The ruleset or the map that an edit names, by the edit's path and text."""


def edited(game: Game, draft: Json, edits: list[RuleEdit], chosen: Chosen) -> Json:
    """The draft after the edits. It may be invalid. A bad edit raises InvalidRecord."""
    draft = deepcopy(draft | {"map": None}) | {"map": draft["map"]}
    for edit in edits:
        if not _tell(game, draft, edit):
            _apply(game, draft, edit, chosen)
    drafts.check_size(draft)
    return draft


def _tell(game: Game, draft: Json, edit: RuleEdit) -> bool:
    """Make the edit if it is to the key `scenario`, and give whether it was."""
    told, text = draft["scenario"], edit.text.strip()
    seats = {str(index): seat for index, seat in enumerate(draft["seats"])}
    match edit.do, edit.path:
        case "set", ("title" | "seed" as key,):
            told[key] = " ".join(text.split())
        case "set", ("briefing" | "won" | "lost" as key,):
            told[key] = text
        case "set", ("par",):
            told["par"] = typed_number(text or "0")
        case "set", ("bots" | "briefings" as key, index) if index in seats:
            if key == "bots" and text and text not in catalog.bots(game):
                raise InvalidRecord(GONE)
            told[key] = replaced_at(told[key], (seats[index],), text or None)
        case _:
            return False
    return True


def _apply(game: Game, draft: Json, edit: RuleEdit, chosen: Chosen) -> None:
    editor, length = drafts.editor_of(game), value_at(draft["rules"], length_path(game))
    table = next((each for each in editor.tables if edit.path[: len(each)] == each), None)
    match edit.do, edit.path:
        case "remove", ("note",):
            draft["note"] = ""
        case "set", path if path == split(length_path(game)):
            length = typed_number(edit.text.strip() or "0")
        case "set", ("rules" | "map" as key,):
            if (new := chosen.get((edit.path, edit.text))) is not None:
                draft[key] = _with_own_tables(game, new, draft["rules"]) if key == "rules" else new
                editor.refit(draft, drafts.context_of(game, draft))
        case _ if table:
            outline = drafts.outline_of(game, draft, drafts.context_of(game, draft))
            changes = rule_edits.edited(outline, edit)
            draft["rules"] = deepcopy(replaced_at(draft["rules"], table, look_up(changes, table)))
            if edit.path == split(length_path(game)):
                length = value_at(outline.standard, length_path(game))
        case _:
            editor.edit(draft, drafts.context_of(game, draft), edit.do, edit.path, edit.text)
    draft["rules"] = drafts.with_length(game, draft["rules"], length)


def _with_own_tables(game: Game, chosen: Json, before: Json) -> Json:
    """The chosen rules, with what the designer wrote. What only came with a preset goes with it."""
    rules = house_rules(game, chosen)
    for table in drafts.editor_of(game).tables:
        given = [look_up(each.changes, table) or {} for each in presets(game)]
        written = (look_up(before, table) or {}).items()
        own = {key: v for key, v in written if all(each.get(key) != v for each in given)}
        rules = replaced_at(rules, table, (look_up(rules, table) or {}) | own or None)
    return deepcopy(rules)
