"""From the playtest form to the lab's job. The form chooses from lists: never code, nor a path."""

import json
from typing import Annotated, Literal, NamedTuple

import msgspec
from fastapi import HTTPException, Request

from crownlands.atlas import islands
from crownlands.core.board import Board
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.glossary import Path
from crownlands.core.prose import counted, listed
from crownlands.core.record import read_record
from crownlands.core.shapes import Json, quote, suggest
from crownlands.core.slow import slow
from crownlands.lab.rules.outline import Outline, subjects, told
from crownlands.lab.rules.soundness import house_rules, in_force
from crownlands.lab.rules.values import RuleValue
from crownlands.lab.run import named_bots
from crownlands.lab.run.openings import CannotResume, plans_from, with_same_length
from crownlands.lab.run.plan import PlaytestPlan, plan_for
from crownlands.storage.designs import DRAFT
from crownlands.web.http.requests import visit_to
from crownlands.web.routes.workshop import consent, map_editor
from crownlands.web.routes.workshop.library import (
    SMALL,
    WORKING,
    Ruleset,
    ruleset_called,
    what_changes,
)
from crownlands.web.routes.workshop.moments import Moment, moment_of
from crownlands.web.routes.workshop.shell import designs_of
from crownlands.workshop.editing import RuleEdit, edited

MAX_GAMES = 5000
"""Of each ruleset."""
MAX_VALUES = 6
AT_THE_TABLE = "table"
EVERY_ISLAND = "islands"


class PlaytestForm(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    bots: Annotated[list[str], msgspec.Meta(min_length=1, max_length=8)]
    games: Annotated[int, msgspec.Meta(ge=1, le=MAX_GAMES)]
    seed: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    rules: str = WORKING
    map: str = EVERY_ISLAND
    compare: Literal["nothing", "standard", "values"] = "nothing"
    against: str = "preset:default"
    """The rules that a comparison takes as its standard."""
    path: Path = ()
    values: Annotated[str, msgspec.Meta(max_length=500)] = ""
    table: str | None = None
    step: Annotated[int, msgspec.Meta(ge=0)] = 0


class Described(NamedTuple):
    title: str
    summary: str
    job: str
    total: int


class Variable(NamedTuple):
    """A single value that a playtest may vary."""

    path: Path
    name: str
    value: RuleValue
    hint: str


def bot_names(game: Game) -> list[str]:
    return [name for name in named_bots.names(game) if not named_bots.is_own(name)]


def map_names(request: Request, game: Game) -> dict[str, str]:
    if not game.has_map:
        return {}
    designs = designs_of(request, game, "map")
    return {
        EVERY_ISLAND: "Each island in turn",
        **({WORKING: "The map in progress"} if designs.get(DRAFT) else {}),
        **map_editor.map_names(designs),
    }


def variables(outline: Outline) -> list[Variable]:
    found: list[Variable] = []
    for value in outline.values():
        if value.form == "amounts":
            found += (
                Variable(
                    (*value.path, k), f"{value.name}: {word}", value, _pair(value.now.get(k, 0))
                )
                for k, word in value.choices.items()
            )
        elif value.form == "number":
            found.append(Variable(value.path, value.name, value, _pair(value.now)))
        elif value.form in ("switch", "choice"):
            words = value.choices.values() if value.form == "choice" else ("yes", "no")
            hint = ", ".join([*words][:MAX_VALUES])
            found.append(Variable(value.path, value.name, value, hint))
    return found


def _pair(number: object) -> str:
    """Settings to begin with: the value as it is, and the next."""
    return f"{number}, {number + 1}" if isinstance(number, int) else ""


def moment_for(request: Request, game: Game, table: str, step: int) -> Moment:
    visit = visit_to(table, request)
    if visit.table.setup.game is not game:
        raise HTTPException(404, f"That is not a table of {game.title}.")
    return moment_of(visit, step)


def at_the_table(game: Game, moment: Moment) -> Ruleset:
    rules = moment.record["rules"]
    changes = slow(house_rules, game, rules, small=len(json.dumps(rules)) < 10 * SMALL)
    return Ruleset(AT_THE_TABLE, "The table’s rules", changes)


def chosen(request: Request, game: Game, key: str, moment: Moment | None) -> Ruleset:
    if moment and key == AT_THE_TABLE:
        return at_the_table(game, moment)
    return ruleset_called(request, game, key)


def described(request: Request, game: Game, order: PlaytestForm) -> Described:
    """Raises InvalidRecord, or a question if the games could only go on from an earlier moment."""
    # Only here, as most servers never need the lab's statistics or its templates.
    from crownlands.lab.playtest import PlaytestJob, Variant

    known = bot_names(game)
    for name in order.bots:
        if name not in known:
            raise InvalidRecord(f"{game.title} has no bot {quote(name)}. {suggest(name, known)}")
    moment = None if order.table is None else moment_for(request, game, order.table, order.step)
    title, rulesets = _rulesets(request, game, order, moment)
    if moment:
        plans, place = _resumed(request, moment, rulesets, order)
    else:
        place, boards = _maps(request, game, order.map)
        plans = [
            plan_for(game.name, bots=order.bots, rules=changes, maps=boards, seed=order.seed)
            for changes in rulesets.values()
        ]
    job = PlaytestJob(tuple(map(Variant, rulesets, plans)), order.games).checked()
    bots = plans[0].bots
    who = counted(len(bots), f"{bots[0]} bot") if len(set(bots)) == 1 else listed(bots)
    games = f"{counted(order.games, 'game')}{' each' * (len(plans) > 1)}"
    summary = " · ".join(filter(None, (games, who, place, f"seed {order.seed}")))
    return Described(title, summary, msgspec.json.encode(job).decode(), job.total)


def _resumed(
    request: Request, moment: Moment, rulesets: dict[str, Json], order: PlaytestForm
) -> tuple[list[PlaytestPlan], str]:
    """The plans, and where they start."""
    record = read_record(moment.record)
    given = (list(rulesets.values()), order.bots, order.seed, list(rulesets))
    try:
        plans = slow(plans_from, record, None, *given, keep=False)
    except CannotResume as refusal:
        text = f"{refusal.cause} The games can go on from {refusal.called} instead."
        consent.require(request, text, "Go on from there", refusal.at, no="Cancel")
        return slow(plans_from, record, refusal.at, *given, keep=False), f"from {refusal.called}"
    return plans, f"from {plans[0].stepped_back or f'{moment.called}, move {moment.step}'}"


def _rulesets(
    request: Request, game: Game, order: PlaytestForm, moment: Moment | None
) -> tuple[str, dict[str, Json]]:
    """A title, and the house rules of each variant by its label."""
    keys = [order.rules, *[order.against] * (order.compare == "standard")]
    found = [chosen(request, game, key, moment) for key in keys]
    if found[1:] and found[0].changes == found[1].changes:
        raise InvalidRecord("Those are the same rules. Change one first, or vary a value.")
    base, rival = found[0], found[-1]
    label = "Your rules" if base.unsaved else base.name
    title = f"Changes to {what_changes(game, base.changes)}" if base.unsaved else base.name
    if moment:
        whole = with_same_length(game, moment.record["rules"], [each.changes for each in found])
        base, rival = (found[n]._replace(changes=house_rules(game, whole[n])) for n in (0, -1))
    if order.compare == "nothing":
        return title, {label: base.changes}
    if order.compare == "standard":
        if base.unsaved:
            changed = told(game, *(in_force(game, each.changes) for each in found))
            title = f"Changes to {subjects(changed)}"
        other = rival.name if rival.name != label else f"{rival.name} (saved)"
        return f"{title}, against {other}", {other: rival.changes, label: base.changes}
    outline = Outline(game, base.changes)
    variable = next((each for each in variables(outline) if each.path == order.path), None)
    if variable is None:
        raise InvalidRecord(f"That value is not in {quote(base.name)}. Choose another to vary.")
    texts = dict.fromkeys(filter(None, map(str.strip, order.values.split(","))))
    if not 2 <= len(texts) <= MAX_VALUES:
        raise InvalidRecord(f"Give from 2 to {MAX_VALUES} different values, parted by commas.")
    name = variable.name.replace(", ", " ").replace(": ", " in ")
    varied = {
        f"{name} = {text}": edited(outline, RuleEdit("set", order.path, text)) for text in texts
    }
    return f"{name}: {listed(texts, 'or')}", varied


def _maps(request: Request, game: Game, key: str) -> tuple[str, list[Json | str | None]]:
    if not game.has_map:
        return "", [None]
    names = map_names(request, game)
    if key not in names:
        raise InvalidRecord(f"There is no map {quote(key)}. {suggest(key, names)}")
    if key == EVERY_ISLAND:
        return "every island", [*islands.NAMES]
    if key in islands.NAMES:
        return names[key], [key]
    kept = designs_of(request, game, "map").get(
        DRAFT if key == WORKING else key.removeprefix("saved:")
    )
    return names[key], [Board.read(kept).dump()]
