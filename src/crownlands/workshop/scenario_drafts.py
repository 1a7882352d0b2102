"""A scenario as the Workshop holds it, and the record that it becomes.

A draft is a record with no moves and with only house rules, whose `map` may name an island. It has
every key of `scenario` that the editor writes, and a `note` of how it came to be.
"""

import json
from typing import Annotated

import msgspec

from crownlands import catalog, setups
from crownlands.atlas import islands
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.maps.board import Board
from crownlands.core.rulesets import value_at, with_value
from crownlands.core.scenario_editing import MISSHAPEN, Context, PositionEditor
from crownlands.core.seats import check_seats
from crownlands.core.shapes import FORMAT, Json, check_depth, fit, plain_copy
from crownlands.lab.rules.cautions import length_path
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.paths import replaced_at, split
from crownlands.lab.rules.validation import changes_between, in_force, overlaid, standard
from crownlands.lab.run.plan import SEATS
from crownlands.workshop.rule_drafts import read_draft
from crownlands.workshop.rule_library import SMALL

MAX_VALUES = 20_000
"""Besides those of its map."""
MAX_BYTES = 2**20
"""As JSON, with its map, so that a page can send it back."""
SMALL_MAP = 60_000
UNTITLED = "An untitled scenario"


class Told(msgspec.Struct, forbid_unknown_fields=True):
    """A draft's `scenario`."""

    title: str = ""
    briefing: str = ""
    annotations: dict[str, str] = {}
    bots: dict[str, str] = {}
    briefings: dict[str, str] = {}
    won: str = ""
    lost: str = ""
    seed: str = ""
    par: int | str = 0


class _Shape(msgspec.Struct, forbid_unknown_fields=True):
    scenario: Told
    seats: Annotated[list[str], msgspec.Meta(max_length=len(SEATS))]
    rules: Json
    position: Json
    map: Json | str | None
    note: str


def editor_of(game: Game) -> PositionEditor:
    if game.scenario_editor is None:
        raise InvalidRecord(f"The Workshop does not write scenarios for {game.title}.")
    found: PositionEditor = catalog.part(game.scenario_editor)
    return found


def title_of(draft: Json) -> str:
    return " ".join(draft["scenario"]["title"].split()) or UNTITLED


def is_small(draft: Json, edits: int = 1) -> bool:
    """Whether it is surely quick to edit, to check and to draw."""
    size = len(json.dumps(draft | {"map": None}))
    return size * edits < 5 * SMALL and len(json.dumps(draft["map"])) * edits < SMALL_MAP


def check_size(draft: Json) -> None:
    check_depth(draft | {"map": None}, "The scenario", MAX_VALUES)
    if len(json.dumps(draft)) > MAX_BYTES:
        raise InvalidRecord("The scenario is too large: the Workshop takes 1 MB, with its map.")


def context_of(game: Game, draft: Json) -> Context:
    base = setups.arrange(
        game.name, draft["seats"], base_changes(game, draft["rules"]), draft["map"]
    )
    return Context(overlaid(standard(game), draft["rules"]), base.rules, base.board)


def outline_of(game: Game, draft: Json, context: Context) -> Outline:
    called = {seat: part.name for seat, part in editor_of(game).parts(draft).items()}
    provinces = context.board.provinces if context.board else ()
    return Outline(game, draft["rules"], provinces=provinces, seats=called)


def with_length(game: Game, changes: Json, length: object) -> Json:
    """House rules that state their length, since a new table would otherwise choose its own."""
    return with_value(changes, length_path(game), length)


def base_changes(game: Game, changes: Json) -> Json:
    """House rules without what a scenario has fields for: its length, and its own tables."""
    length = length_path(game)
    for table in editor_of(game).tables:
        changes = replaced_at(changes, table, None)
    rules = overlaid(standard(game), changes)
    usual = replaced_at(rules, split(length), value_at(standard(game), length))
    return changes_between(standard(game), usual)


def from_page(game: Game, given: object) -> Json:
    """A draft as a page sends it back. It may be invalid, but not misshapen."""
    check_depth(given, "The scenario")
    draft: Json = msgspec.to_builtins(fit(plain_copy(given, "scenario"), _Shape, "scenario"))
    check_size(draft)
    check_seats(draft["seats"], 1, len(SEATS))
    draft["rules"] = read_draft(game, draft["rules"])
    in_force(game, base_changes(game, draft["rules"]))
    editor_of(game).check_shape(draft)
    board = draft["map"]
    is_drawn = Board.read(board).geometry if isinstance(board, dict) else board in islands.EVERY
    if bool(is_drawn) != game.has_map:
        raise InvalidRecord(MISSHAPEN)
    return draft


def record_of(game: Game, draft: Json, context: Context | None = None) -> Json:
    """The draft as a file holds it, with all that someone else needs in order to play it."""
    context = context or context_of(game, draft)
    record = {
        "format": FORMAT,
        "game": game.name,
        "scenario": {key: v for key, v in draft["scenario"].items() if v or key == "briefing"},
        "seats": draft["seats"],
        "rules": draft["rules"],
        "position": editor_of(game).position(draft, context),
        "map": context.board and context.board.dump(),
    }
    return {key: value for key, value in record.items() if value is not None}
