"""The rules on the form for a new table: those on offer, and those in force as it is filled in."""

from typing import Annotated, NamedTuple

import msgspec
from fastapi import Request

from crownlands import catalog, defaults, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.prose import title
from crownlands.core.rulesets import differences, value_at
from crownlands.core.shapes import Json
from crownlands.core.suggestions import PlayerCounts
from crownlands.core.support.slow import slow
from crownlands.lab.rules.validation import seat_counts, stand_in
from crownlands.lab.run.plan import SEATS
from crownlands.tables.serialising import stored_options
from crownlands.tables.table import Table
from crownlands.web.http.requests import service_of
from crownlands.web.routes.workshop.common import library_of
from crownlands.web.server.limits import LARGE

UNCHANGED, OF_SETTING = "unchanged", "setting"

_Path = Annotated[str, msgspec.Meta(max_length=200)]


class RulesetOption(NamedTuple):
    """A ruleset that the form lists."""

    summary: str
    rules: Json
    """The complete ruleset."""
    name: str
    changes: Json | None
    """Its house rules. None follows the seats."""
    values: Json
    """Single rules that it carries over from the last episode, by dotted path."""


class RulesForm(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """As much of the form as bears on the rules."""

    seats: Annotated[list[Json], msgspec.Meta(max_length=100)]
    chosen: Json | None = None
    """The house rules of the ruleset that the person chose, if they have."""
    carried: Annotated[dict[_Path, object], msgspec.Meta(max_length=200)] = {}
    values: Annotated[dict[_Path, object], msgspec.Meta(max_length=200)] = {}
    """The single rules that the person set."""


def ruleset_options(
    request: Request, game: Game, first: str, after: Table | None, setting: Json | None = None
) -> dict[str, RulesetOption]:
    """The rulesets to list, by their radio buttons' values, with the preset `first` leading.

    The house rules of a `setting` are listed alone.
    """
    carried = {} if after is None else _chosen_before(request, after)
    presets = {name: catalog.preset(game, name) for name in (first, *catalog.presets(game))}
    standard = catalog.default_rules(game)
    in_presets = {
        path for each in presets for path in differences(standard, setups.ruleset(game, each))
    }
    # Another ruleset replaces the last episode's preset, but not its game master or its length.
    lasting = {path: value for path, value in carried.items() if path not in in_presets}

    def option(name: str, summary: str, changes: Json) -> RulesetOption:
        rules = setups.ruleset(game, changes)
        own = differences(standard, rules)
        kept = {p: v for p, v in lasting.items() if p not in own and value_at(changes, p) is None}
        return RulesetOption(summary, rules, name, changes, kept)

    if setting is not None:
        summary = "They hold its goals and any timeline, which every player can read."
        return {OF_SETTING: option("The setting’s rules", summary, setting)}
    found = {}
    if after is not None:
        summary = "What you chose for the last episode. The rest follows the players."
        found[UNCHANGED] = RulesetOption(summary, after.setup.rules, "Unchanged", None, carried)
    for name, changes in presets.items():
        called = "Standard" if name == "default" else title(name)
        found[name] = option(called, catalog.presets(game)[name], changes)
    for own, summary in library_of(request, game).playable():
        found[own.key] = option(own.name, summary, own.changes)
    return found


def _chosen_before(request: Request, table: Table) -> Json:
    """Where a table's rules differ from those that suited its players as it began."""
    game, rules = table.setup.game, table.setup.rules
    began = stored_options(service_of(request).store.tables.get(table.id))
    gm = {game.gm_rule: True} if game.gm_rule and value_at(rules, game.gm_rule) else {}
    seats = len(table.setup.seats)
    players = PlayerCounts(seats, seats - len(began.bots) - len(began.gm_runs), bool(gm))
    return differences(defaults.rules_for(game, players).rules, rules) | gm


def in_force(game: Game, form: RulesForm) -> Json:
    """What the form shows and sends. Raises InvalidRecord."""
    players, values = defaults.players_in(form.seats), form.carried | form.values
    if players.gm and game.gm_rule is not None:
        values[game.gm_rule] = True
    untouched = defaults.rules_for(game, players, form.chosen).rules
    if game.teams_rule and not (
        values.get(game.teams_rule) or value_at(untouched, game.teams_rule)
    ):
        values.pop(game.teams_rule, None)
    picked = defaults.rules_for(game, players, form.chosen, values)
    small = len(msgspec.json.encode(picked.rules)) <= LARGE // 4
    return {
        "suggested": picked.preset,
        "rules": picked.rules,
        "notes": picked.notes,
        "changed": [p for p in values if value_at(untouched, p) != value_at(picked.rules, p)],
        **slow(_seating, game, picked.rules, players.seats, keep=False, small=small),
    }


def _seating(game: Game, rules: Json, seats: int) -> Json:
    """The most seats that the rules allow, and the team of each of these, if they have teams."""
    try:
        counts = seat_counts(game, rules)
    except InvalidRecord:
        # Single rules that are still to be set may mend them. If not, the table is refused.
        return {"most_seats": len(SEATS), "teams": []}
    names, teams = SEATS[:seats], {}
    if seats in counts:
        setup = setups.arrange(game.name, names, rules, stand_in(game, rules))
        found = game.teams(game.start(setup))
        teams = {seat: number for number, team in enumerate(found, 1) for seat in team}
    return {"most_seats": counts[-1], "teams": [teams[seat] for seat in names if teams]}
