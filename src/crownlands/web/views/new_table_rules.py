"""The rules on the form for a new table: those on offer, and those in force as it is filled in."""

from typing import Annotated, NamedTuple

import msgspec
from fastapi import Request

from crownlands import catalog, defaults, setups
from crownlands.core.game import Game
from crownlands.core.prose import title
from crownlands.core.rulesets import differences, value_at
from crownlands.core.shapes import Json
from crownlands.core.suggestions import PlayerCounts
from crownlands.tables.serialising import stored_options
from crownlands.tables.table import Table
from crownlands.web.http.requests import service_of
from crownlands.web.routes.workshop.common import library_of

UNCHANGED = "unchanged"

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
    request: Request, game: Game, first: str, after: Table | None
) -> dict[str, RulesetOption]:
    """The rulesets to list, by their radio buttons' values, with the preset `first` leading."""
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
        kept = {path: value for path, value in lasting.items() if path not in own}
        return RulesetOption(summary, rules, name, changes, kept)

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
    picked = defaults.rules_for(game, players, form.chosen, values)
    untouched = defaults.rules_for(game, players, form.chosen).rules
    return {
        "suggested": picked.preset,
        "rules": picked.rules,
        "notes": picked.notes,
        "changed": [p for p in values if value_at(untouched, p) != value_at(picked.rules, p)],
    }
