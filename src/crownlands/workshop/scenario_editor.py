"""The scenario editor: applies a tab's edits, and opens, imports and saves scenarios."""

from functools import cache

from crownlands import defaults, files
from crownlands.atlas import islands
from crownlands.catalog import scenarios
from crownlands.core.game import Game
from crownlands.core.records.record import read_record
from crownlands.core.rulesets import value_at
from crownlands.core.shapes import MAX_NAME, Json
from crownlands.core.suggestions import PlayerCounts
from crownlands.core.support.slow import slow
from crownlands.lab.rules.cautions import length_path
from crownlands.storage.designs import LATEST_DRAFT, Designs
from crownlands.workshop import map_editor, scenario_starts
from crownlands.workshop import scenario_drafts as drafts
from crownlands.workshop.editor import Editor, NoSuchDesign, TabState
from crownlands.workshop.rule_edits import RuleEdit
from crownlands.workshop.rule_library import SMALL, WORKING, RuleLibrary, fairest
from crownlands.workshop.scenario_edits import Chosen, edited
from crownlands.workshop.scenario_review import playable

NEW = "A new scenario"


class ScenarioEditor(Editor):
    """Edits a scenario. A draft may be invalid, but a saved one can be played."""

    noun = "scenario"

    def __init__(self, library: RuleLibrary, tab: TabState, names: tuple[str, ...]) -> None:
        """`names` are those for a new scenario's seats."""
        self.library, self.game, self._names = library, library.game, names
        self._maps = library.designs._replace(kind="map")
        super().__init__(library.designs._replace(kind="scenario"), tab)

    def starting(self) -> Json:
        return _blank(self.game, self.library.usual_seats, self._names)

    def built_in(self) -> dict[str, Json]:
        return {NEW: self.starting()}

    def read(self, shown: str) -> Json:
        return slow(_read, self.game, shown, keep=False, small=len(shown) < 5 * SMALL)

    def maps(self) -> dict[str, str]:
        """The names of the maps that may be chosen, by their keys."""
        if not self.game.has_map:
            return {}
        drawn = {WORKING: "The map last in the Map tab"} if self._maps.get(LATEST_DRAFT) else {}
        return drawn | map_editor.map_names(self._maps)

    def edit(self, edits: list[RuleEdit]) -> None:
        self.keep(self._edited(self.draft.body, edits))

    def open(self, key: str) -> None:
        """Open `saved:NAME`, or a copy of `shipped:NAME`, or with no key begin a new one."""
        kind, _, name = key.partition(":")
        if kind == "shipped":
            found = slow(_copy_of, self.game, name)
        else:
            found = find_scenario(self.designs, key) if key else self.starting()
        self.replace(found, "Open anyway")

    def import_file(self, data: bytes) -> None:
        self.replace(slow(scenario_starts.from_file, self.game, data, keep=False), "Import anyway")

    def restore(self, shown: str) -> None:
        """Undo or redo. The page keeps the draft that this replaces, so nothing is asked."""
        self.keep(self.read(shown))

    def save_as_titled(self) -> None:
        """Save the draft under its title. Raises InvalidRecord unless it can be played."""
        body = self.draft.body | {"note": ""}
        playable(self.game, body)
        self.save(drafts.title_of(body)[:MAX_NAME].strip(), body)

    def _edited(self, body: Json, edits: list[RuleEdit]) -> Json:
        named = {(e.path, e.text) for e in edits if e.path in (("rules",), ("map",)) and e.text}
        chosen: Chosen = {(path, key): self._chosen(path[0], key) for path, key in named}
        small = drafts.is_small(body, len(edits)) and not chosen
        return slow(edited, self.game, body, edits, chosen, keep=False, small=small)

    def _chosen(self, what: str, key: str) -> Json | str:
        if what == "rules":
            return self.library.find(key).changes
        if key not in self.maps():
            raise NoSuchDesign("map")
        if key in islands.EVERY:
            return key
        return self._maps.get(LATEST_DRAFT if key == WORKING else key.removeprefix("saved:")) or {}


@cache
def _blank(game: Game, seats: int, names: tuple[str, ...]) -> Json:
    """A new scenario has the preset and the length of a new table with that many seats."""
    length = value_at(defaults.rules_for(game, PlayerCounts(seats)).rules, length_path(game))
    rules = drafts.with_length(game, fairest(game, seats).changes, length)
    return scenario_starts.blank(game, rules, names)


def _read(game: Game, shown: str) -> Json:
    return drafts.from_page(game, files.parse(shown.encode(), "request"))


def _copy_of(game: Game, name: str) -> Json:
    return scenario_starts.from_record(game, read_record(scenarios.record(name)))


def find_scenario(designs: Designs, key: str) -> Json:
    """The draft `saved:NAME` or `draft:ID`. Raises NoSuchDesign."""
    kind, _, name = key.partition(":")
    found = (designs.saved() if kind == "saved" else dict(designs.drafts())).get(name)
    if found is None:
        raise NoSuchDesign("scenario")
    return found
