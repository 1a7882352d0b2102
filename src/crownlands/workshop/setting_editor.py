"""The setting editor: applies a tab's edits, and opens, imports and saves settings."""

import json
from functools import cache

from crownlands import defaults, files
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.rows import typed_number
from crownlands.core.rulesets import value_at
from crownlands.core.shapes import MAX_NAME, Json, check_depth
from crownlands.core.suggestions import PlayerCounts
from crownlands.core.support.slow import slow
from crownlands.lab.rules.cautions import length_path
from crownlands.lab.rules.paths import replaced_at, split
from crownlands.lab.rules.validation import house_rules
from crownlands.storage.designs import Designs
from crownlands.workshop import setting_drafts as drafts
from crownlands.workshop.editor import Editor, NoSuchDesign, TabState
from crownlands.workshop.rule_edits import RuleEdit, edited
from crownlands.workshop.rule_library import SMALL, RuleLibrary, fairest

NEW = "A new setting"


class SettingEditor(Editor):
    """Edits a setting. A draft may be invalid, but a saved one is a scenario that can be played."""

    noun = "setting"

    def __init__(self, library: RuleLibrary, tab: TabState) -> None:
        self.library, self.game = library, library.game
        super().__init__(library.designs._replace(kind="setting"), tab)

    def starting(self) -> Json:
        return _blank(self.game, self.library.usual_seats)

    def built_in(self) -> dict[str, Json]:
        return {NEW: self.starting()}

    def read(self, shown: str) -> Json:
        return drafts.from_page(self.game, files.parse(shown.encode(), "request"))

    def edit(self, edits: list[RuleEdit]) -> None:
        chosen = {each.text for each in edits if each.path == ("rules",)}
        rulesets = {key: self.library.find(key).changes for key in chosen if key}
        body = self.draft.body
        small = len(json.dumps(body)) * len(edits) < 5 * SMALL
        self.keep(slow(_edited, self.game, body, edits, rulesets, keep=False, small=small))

    def open(self, name: str) -> None:
        """Open a saved setting or, with no name, begin a new one."""
        found = find_setting(self.designs, f"saved:{name}") if name else self.starting()
        self.replace(found, "Open anyway")

    def import_file(self, data: bytes) -> None:
        found = slow(drafts.from_file, self.game, data, keep=False, small=len(data) < 4 * SMALL)
        self.replace(found, "Import anyway")

    def save_as_titled(self) -> None:
        """Save the draft under its title. Raises InvalidRecord unless it can be played."""
        body = self.draft.body
        check(self.game, body)
        self.save(drafts.title_of(body)[:MAX_NAME].strip(), body)


@cache
def _blank(game: Game, seats: int) -> Json:
    """A new setting has the preset and the length of a new table with that many seats."""
    length = value_at(defaults.rules_for(game, PlayerCounts(seats)).rules, length_path(game))
    return drafts.blank(game, drafts.with_length(game, fairest(game, seats).changes, length))


def find_setting(designs: Designs, key: str) -> Json:
    """The setting `saved:NAME` or `draft:ID`. Raises NoSuchDesign."""
    kind, _, name = key.partition(":")
    found = (designs.saved() if kind == "saved" else dict(designs.drafts())).get(name)
    if found is None:
        raise NoSuchDesign("setting")
    return found


def check(game: Game, setting: Json) -> None:
    """Raise InvalidRecord unless the setting can be played."""
    small = len(json.dumps(setting)) < 4 * SMALL
    if problem := slow(_first_problem, game, setting, small=small):
        raise InvalidRecord(problem)


def _first_problem(game: Game, setting: Json) -> str:
    told = (f"{each.subject}: {each.text}" for each in drafts.review(game, setting).problems)
    return next(told, "").removeprefix(": ")


def _edited(game: Game, setting: Json, edits: list[RuleEdit], rulesets: dict[str, Json]) -> Json:
    for edit in edits:
        setting = _applied(game, setting, edit, rulesets)
    check_depth(setting, "The setting", drafts.MAX_VALUES)
    return setting


def _applied(game: Game, setting: Json, edit: RuleEdit, rulesets: dict[str, Json]) -> Json:
    settings, length = drafts.settings_of(game), length_path(game)
    match edit.do, edit.path:
        case "set", ("title" | "briefing" as key,):
            return setting | {"scenario": setting["scenario"] | {key: edit.text.strip()}}
        case "set", path if path == split(length):
            typed = typed_number(edit.text.strip() or "0")
            return setting | {"rules": drafts.with_length(game, setting["rules"], typed)}
        case "set", ("rules",) if edit.text:
            own = {key: value for key, value in setting["rules"].items() if key in settings.tables}
            chosen = house_rules(game, rulesets[edit.text])
            rules = drafts.with_length(game, chosen | own, value_at(setting["rules"], length))
            setting = setting | {"rules": rules}
            return settings.under(setting, drafts.complete_rules(game, setting))
        case "set", ("rules",):
            return setting
        case _, (table, *_) if table in settings.tables:
            changes = edited(drafts.outline_of(game, setting), edit)
            return setting | {"rules": replaced_at(setting["rules"], (table,), changes.get(table))}
    rules = drafts.complete_rules(game, setting)
    return settings.edited(setting, rules, edit.do, edit.path, edit.text)
