"""Where a scenario's draft comes from: nothing, a file, or a moment of a game."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import msgspec

from crownlands import catalog, files, setups
from crownlands.atlas import islands
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.maps.board import Board
from crownlands.core.records import annotations
from crownlands.core.records.record import Record, read_record
from crownlands.core.records.replay import replay
from crownlands.core.rulesets import merge, value_at, with_value
from crownlands.core.scenario_editing import RIVAL
from crownlands.core.shapes import Json
from crownlands.lab.rules.cautions import length_path
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.validation import changes_between, seat_counts, standard
from crownlands.workshop import rule_drafts
from crownlands.workshop import scenario_drafts as drafts
from crownlands.workshop.scenario_drafts import Told


def blank(game: Game, rules: Json, names: Sequence[str]) -> Json:
    """A new scenario with these house rules, for one person and as few bots as they allow."""
    seats = names[: seat_counts(game, rules)[0]]
    setup = setups.arrange(game.name, seats, rules)
    draft = draft_at(setup, game.start(setup), Told(bots=dict.fromkeys(seats[1:], RIVAL)), {})
    drafts.editor_of(game).furnish(draft, drafts.context_of(game, draft))
    return draft


def from_file(game: Game, data: bytes) -> Json:
    return from_record(game, read_record(files.parse(data, "record")))


def from_record(game: Game, record: Record) -> Json:
    """The scenario in a record. One with moves gives the place to which they lead."""
    if (other := catalog.game(record.game)) is not game:
        raise InvalidRecord(
            f"That file is for {other.title}. Import it in that game’s Workshop, or on Home."
        )
    match, can_begin_at = setups.reopen(record), drafts.editor_of(game).can_begin_at
    start, taken = match.engine.copy(), 0
    for number, _ in enumerate(replay(match, record), 1):
        if can_begin_at(match.engine):
            start, taken = match.engine.copy(), number
    written = msgspec.to_builtins(record.scenario) or {}
    told = Told(**{key: written[key] for key in Told.__struct_fields__ if key in written})
    texts = annotations.of_scenario(record.scenario)
    if record.table:
        told.bots = record.table.bots or told.bots
        texts = annotations.overlaid(texts, record.table.annotations)
    notes = [stepped_back(taken)] * (taken < len(record.moves))
    if any(value for key, value in written.items() if key not in Told.__struct_fields__):
        notes.append("A lesson’s steps and a puzzle’s proof are not copied.")
    return draft_at(match.setup, start, told, texts, " ".join(notes))


def stepped_back(moves: int) -> str:
    """What to tell a designer who asked for a moment that no position can stand for."""
    begins = f"after move {moves}, the last moment before that" if moves else "where the game began"
    return (
        "A scenario cannot begin while realms are being founded, while Edicts are being settled, "
        f"or once the game is won. So this one begins {begins}."
    )


def draft_at(
    setup: Setup, engine: Engine[Any], told: Told, texts: Mapping[str, str], note: str = ""
) -> Json:
    """The draft that begins where a game stands, with these annotations. Raises InvalidRecord."""
    game, rules = setup.game, engine.rules
    if engine.awaiting:
        rules = merge(rules, catalog.metrics(game).resumed(engine, rules) or {})
    # Whether there is a game master is for each table to say.
    rules = with_value(rules, game.gm_rule, False) if game.gm_rule else rules
    changes = changes_between(standard(game), rules)
    rule_drafts.check_size(Outline(game, changes))
    names = {key: text for key, text in texts.items() if not annotations.is_prose(key)}
    bots = {s: catalog.bot_in_play(game, bot) for s, bot in told.bots.items() if s in setup.seats}
    given = {"briefing": texts.get(annotations.OPENING, ""), "annotations": names, "bots": bots}
    draft = {
        "scenario": msgspec.to_builtins(told) | given,
        "seats": list(setup.seats),
        "rules": deepcopy(drafts.with_length(game, changes, value_at(rules, length_path(game)))),
        "position": {},
        "map": setup.board and _map(setup, setup.board),
        "note": note,
    }
    drafts.editor_of(game).begin_at(draft, engine)
    drafts.check_size(draft)
    return draft


def _map(setup: Setup, board: Board) -> Json | str:
    """An island goes by its name, so that its terrain follows whichever rules are chosen."""
    for slug in islands.EVERY:
        if islands.island(slug).name == board.name:
            fitted = setups.arrange(setup.game.name, setup.seats, setup.rules, slug).board
            if fitted and fitted.dump() == board.dump():
                return slug
    return lay_out(board).dump()
