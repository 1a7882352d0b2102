"""The ruleset editor: applies a tab's edits, and opens, imports and exports house rules."""

import json

import tomli_w

from crownlands import files
from crownlands.core.game import Game
from crownlands.core.shapes import FORMAT, Json, check_format
from crownlands.core.support.slow import slow
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.validation import house_rules, in_force
from crownlands.workshop.editor import Editor, TabState
from crownlands.workshop.map_terrains import repaint
from crownlands.workshop.rule_drafts import check_size, read_draft
from crownlands.workshop.rule_edits import RuleEdit, edited, name_after
from crownlands.workshop.rule_library import SMALL, RuleLibrary, presets

_LABELS = ("Standard", "Default", "House rules", "Your rules", "The table’s rules", "Unchanged")
"""What forms and reports call other rules, besides the presets."""


class RuleEditor(Editor):
    """Edits house rules, held as their changes to the standard. A draft may be invalid."""

    noun = "preset"

    def __init__(self, library: RuleLibrary, tab: TabState) -> None:
        self.library, self.game = library, library.game
        super().__init__(library.designs, tab)

    def starting(self) -> Json:
        return self.library.starting()

    def built_in(self) -> dict[str, Json]:
        return {each.name: each.changes for each in presets(self.game)}

    def read(self, shown: str) -> Json:
        return read_draft(self.game, files.parse(shown.encode(), "ruleset"))

    def edit(self, edits: list[RuleEdit]) -> None:
        small = len(json.dumps(self.draft.body)) * len(edits) < 5 * SMALL
        changes, renamed = slow(_edited, self.game, self.draft.body, edits, keep=False, small=small)
        self.keep(changes)
        for old, new in renamed:
            repaint(self.designs._replace(kind="map"), old, new)

    def open(self, key: str) -> None:
        self.replace(self.library.find(key).changes, "Open anyway")

    def import_file(self, data: bytes) -> None:
        changes = slow(_house_rules_in, self.game, data, keep=False, small=len(data) < SMALL)
        self.replace(changes, "Import anyway")

    def save_as(self, name: str) -> None:
        """Save the draft. Raises InvalidRecord unless the game accepts it."""
        in_force(self.game, self.draft.body)
        self.save(name.strip(), self.draft.body, _LABELS)


def ruleset_file(game: Game, changes: Json) -> str:
    """House rules as TOML."""
    heading = f"# House rules for {game.title}: only what differs from the standard rules.\n\n"
    return heading + tomli_w.dumps({"format": FORMAT, **changes})


def _house_rules_in(game: Game, data: bytes) -> Json:
    changes = house_rules(game, check_format(files.parse(data, "ruleset"), "ruleset"))
    check_size(Outline(game, changes))
    return changes


def _edited(game: Game, changes: Json, edits: list[RuleEdit]) -> tuple[Json, list[tuple[str, str]]]:
    """The house rules after the edits, and the old and new name of each terrain renamed."""
    renamed = []
    for each in edits:
        outline = Outline(game, changes)
        changes = edited(outline, each)
        for entry in outline.entries() if each.do == "rename" else ():
            if entry.path == each.path and entry.chapter.painted:
                renamed.append((entry.path[-1], name_after(outline, entry, each.text)))
    return changes, renamed
