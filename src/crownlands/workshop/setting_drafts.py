"""A setting as the Workshop holds it: a record with no moves, and with only house rules."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import msgspec

from crownlands import catalog, files, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.records import annotations
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import play_through
from crownlands.core.records.scenario import Scenario
from crownlands.core.rulesets import value_at, with_value
from crownlands.core.settings import Settings
from crownlands.core.shapes import FORMAT, Json, check_depth, fit, plain_copy
from crownlands.core.text import distinct_names
from crownlands.lab.rules.cautions import length_path
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.paths import replaced_at, split
from crownlands.lab.rules.validation import (
    changes_between,
    in_force,
    overlaid,
    seat_counts,
    standard,
)
from crownlands.lab.run.plan import SEATS
from crownlands.workshop.diagnostics import Diagnostic, mark_errors
from crownlands.workshop.rule_drafts import check_size, read_draft

MAX_VALUES = 20_000
UNTITLED = "An untitled setting"


class _Told(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    briefing: str
    annotations: dict[str, str]


class _Shape(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    game: str
    scenario: _Told
    seats: Annotated[list[str], msgspec.Meta(max_length=len(SEATS))]
    rules: Json
    position: Json


def settings_of(game: Game) -> Settings:
    if game.settings is None:
        raise InvalidRecord(f"The Workshop does not write settings for {game.title}.")
    found: Settings = catalog.part(game.settings)
    return found


def title_of(setting: Json) -> str:
    return " ".join(setting["scenario"]["title"].split()) or UNTITLED


def complete_rules(game: Game, setting: Json) -> Json:
    return overlaid(standard(game), setting["rules"])


def outline_of(game: Game, setting: Json) -> Outline:
    parts = settings_of(game).parts(setting)
    return Outline(game, setting["rules"], seats={seat: part.name for seat, part in parts.items()})


def with_length(game: Game, changes: Json, length: object) -> Json:
    """House rules that state their length, since a new table would otherwise choose its own."""
    return with_value(changes, length_path(game), length)


def setting_at(setup: Setup, engine: Engine[Any], title: str, texts: Mapping[str, str]) -> Json:
    """The setting that begins where a game stands, with these annotations. Raises InvalidRecord."""
    game = setup.game
    # Whether there is a game master is for each table to say.
    rules = with_value(engine.rules, game.gm_rule, False) if game.gm_rule else engine.rules
    changes = changes_between(standard(game), rules)
    check_size(Outline(game, changes))
    opening = texts.get(annotations.OPENING, "")
    setting = {
        "format": FORMAT,
        "game": game.name,
        "scenario": {"title": title, "briefing": opening, "annotations": dict(texts)},
        "seats": list(setup.seats),
        "rules": with_length(game, changes, value_at(engine.rules, length_path(game))),
    }
    made = settings_of(game).starting_from(setting, engine)
    check_depth(made, "The setting", MAX_VALUES)
    return made


def blank(game: Game, rules: Json) -> Json:
    """A setting with nothing in it but these house rules."""
    setup = setups.arrange(game.name, SEATS[: seat_counts(game, rules)[0]], rules)
    return setting_at(setup, game.start(setup), "", {})


def from_file(game: Game, data: bytes) -> Json:
    """The setting in a file. A record with moves gives the place to which they lead."""
    record = read_record(files.parse(data, "record"))
    if (other := catalog.game(record.game)) is not game:
        raise InvalidRecord(f"That file is for {other.title}. Import it on Home to play it.")
    match = setups.reopen(record)
    play_through(match, record)
    written = record.table.annotations if record.table else {}
    texts = annotations.overlaid(annotations.of_scenario(record.scenario), written)
    title = record.scenario.title if record.scenario else ""
    return setting_at(match.setup, match.engine, title, texts)


def from_page(game: Game, given: object) -> Json:
    """A setting as a page sends it back. It may be invalid, but not misshapen."""
    check_depth(given, "The setting", MAX_VALUES)
    setting: Json = msgspec.to_builtins(fit(plain_copy(given, "setting"), _Shape, "setting"))
    setting["rules"] = read_draft(game, setting["rules"])
    in_force(game, rules_besides(game, setting["rules"]))
    settings_of(game).check_shape(setting)
    return setting | {"format": FORMAT, "game": game.name}


def rules_besides(game: Game, changes: Json) -> Json:
    """House rules without what a setting has fields for: its length, and its own tables."""
    tables, length = settings_of(game).tables, length_path(game)
    rules = overlaid(standard(game), {k: v for k, v in changes.items() if k not in tables})
    usual = replaced_at(rules, split(length), value_at(standard(game), length))
    return changes_between(standard(game), usual)


class Review(NamedTuple):
    """What is wrong with a setting, and what is doubtful. Each is also marked in the outline."""

    outline: Outline
    problems: list[Diagnostic]
    cautions: list[Diagnostic]


def review(game: Game, setting: Json) -> Review:
    settings, outline = settings_of(game), outline_of(game, setting)
    texts = list(settings.problems(setting, outline.rules))
    if not setting["scenario"]["title"].strip():
        texts.insert(0, "Give the setting a title.")
    problems = [*(Diagnostic(None, "", text) for text in texts), *mark_errors(outline)]
    if not problems:
        try:
            _start(game, setting)
        except InvalidRecord as error:
            problems.append(Diagnostic(None, "", _without_place(str(error))))
    entries, cautions = {entry.path: entry for entry in outline.entries()}, []
    for path, text in () if problems else settings.cautions(setting, outline.rules):
        entries[path].caution = text
        cautions.append(Diagnostic(entries[path], entries[path].name, text))
    return Review(outline, problems, cautions)


def _start(game: Game, setting: Json) -> None:
    scenario = fit(setting["scenario"], Scenario, "scenario")
    seats, rules, position = setting["seats"], setting["rules"], setting["position"]
    setup = setups.arrange(game.name, seats, rules, None, position, scenario)
    distinct_names.check_setup(setup)
    annotations.check_annotations(annotations.of_scenario(scenario), seats)


def _without_place(message: str) -> str:
    """A refusal of a record, for someone who did not write the record."""
    return message.removeprefix("position.countries.").removeprefix("position.")
