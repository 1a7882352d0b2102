"""Draws the regions of the scenario editor's page."""

from crownlands import catalog
from crownlands.catalog import scenarios
from crownlands.core.game import Game
from crownlands.core.glossary import Path
from crownlands.core.icon_files import has_icon
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.lab.rules.cautions import length_path
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.paths import split
from crownlands.lab.rules.sections import OutlineSection
from crownlands.web.game_pages import prefix_of
from crownlands.web.routes.workshop import common
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.opponents import opponents
from crownlands.workshop import scenario_drafts as drafts
from crownlands.workshop.confirmation import digest
from crownlands.workshop.rule_library import RulesetChoice, presets
from crownlands.workshop.scenario_editor import ScenarioEditor
from crownlands.workshop.scenario_review import par_of, review

_EVERY_GAME = ("opening", "chapters", "sidebar")
_ON_THE_MAP = ("tools", "realms", "pins", "province")
_THE_MAP_ITSELF = ("land", "lines")


def regions_of(editor: ScenarioEditor, given: common.EditorFields) -> dict[str, str]:
    """The regions by name, without the map's engraving if the page already has that."""
    game, draft = editor.game, editor.draft.body
    own = editor.library.designs.saved().items()
    saved = {name: body == draft for name, body in editor.designs.saved().items()}
    listed = {
        "key": next((f"saved:{name}" for name in saved if saved[name]), f"draft:{editor.draft.id}"),
        "saved": saved,
        "others": [(each.id, f"Unsaved: {drafts.title_of(each.body)}") for each in editor.others()],
        "rulesets": [*presets(game), *(RulesetChoice(f"saved:{n}", n, r, True) for n, r in own)],
        "maps": editor.maps(),
        "open_tray": given.tray,
        "chosen_province": given.province,
    }
    small = drafts.is_small(draft)
    return slow(_regions, game, draft, listed, given.drawn, keep=False, small=small)


def _regions(game: Game, draft: Json, listed: Json, drawn: str) -> dict[str, str]:
    editor, (context, outline, problems, cautions) = drafts.editor_of(game), review(game, draft)
    length, base = split(length_path(game)), drafts.base_changes(game, draft["rules"])
    same = (e.key for e in listed["rulesets"] if drafts.base_changes(game, e.changes) == base)
    sections = [each for each in outline.sections if _belongs(each, editor.tables)]
    shown = [value.path for section in sections for value in section.values]
    values = listed | {
        "game": game,
        "prefix": prefix_of(game),
        "draft": draft,
        "title": drafts.title_of(draft),
        "sheets": editor.sheets(draft, context),
        "length": next((v for v in outline.values() if v.path == length not in shown), None),
        "par": par_of(draft),
        "period": catalog.metrics(game).PERIOD,
        "sections": sections,
        "outline": outline,
        "problems": problems,
        "cautions": cautions,
        "chosen_rules": next(same, ""),
        "changed": list(Outline(game, base).differences()),
        "bots": opponents(game),
        "shipped": [each for each in scenarios.shipped() if each.game == game.name],
        "has_icon": has_icon,
        "board": context.board,
    }
    names = list(_EVERY_GAME)
    if board := context.board:
        terrains = catalog.terrains(game, context.base_rules)
        engraving = digest([draft["map"], board.terrain, repr(terrains)])
        values |= {"map_svg": map_svg_of(board, terrains), "engraving": engraving}
        names += _ON_THE_MAP + _THE_MAP_ITSELF * (engraving != drawn)
    drawings = common.regions("workshop/scenario_regions.html", names, values)
    return dict(zip(names, drawings, strict=True))


def _belongs(section: OutlineSection, tables: tuple[Path, ...]) -> bool:
    """Whether all that a chapter of the rules edits is in these tables."""
    paths = [value.path for value in section.values] or [section.path]
    return all(any(path[: len(table)] == table for table in tables) for path in paths)
