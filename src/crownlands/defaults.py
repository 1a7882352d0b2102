"""Picking the rules for a new table that a person makes in the browser or the terminal.

Python and `/api` do not come here: they begin on a game's default ruleset.
"""

from collections.abc import Mapping
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.rulesets import merge, settled, value_at, with_values
from crownlands.core.shapes import Json, check_format
from crownlands.core.suggestions import PlayerCounts


class PickedRules(NamedTuple):
    """The rules picked for a new table."""

    preset: str
    """The fairest for these players, whether or not other rules were chosen."""
    rules: Json
    """The complete ruleset."""
    notes: list[str]
    """A sentence for each adjustment in force that the players should be told of."""


def rules_for(
    game: Game,
    players: PlayerCounts,
    chosen: object = None,
    values: Mapping[str, object] | None = None,
) -> PickedRules:
    """The fairest rules for these players, under whatever a person chose. Raises InvalidRecord.

    `chosen` is a preset's name or a table of house rules, and replaces the fairest preset.
    `values` are single rules by dotted path, and have the last word.
    """
    preset = game.suggest(players).preset
    chosen = preset if chosen is None else chosen
    named = catalog.preset(game, chosen) if isinstance(chosen, str) else chosen
    changes, values = check_format(named, "ruleset"), dict(values or {})
    if players.gm:
        if game.gm_rule is None:
            raise InvalidRecord(f"{game.title} has no game master.")
        values = {game.gm_rule: True} | values

    standard = catalog.default_rules(game)

    def over(base: Json) -> Json:
        return settled(with_values(merge(base, changes), values), standard)

    # House rules can seat a game master too.
    gm = game.gm_rule is not None and value_at(over(standard), game.gm_rule) is True
    adjustments = game.suggest(players._replace(gm=gm)).adjustments
    rules = over(with_values(standard, {each.path: each.value for each in adjustments}))
    in_force = (each for each in adjustments if value_at(rules, each.path) == each.value)
    return PickedRules(preset, rules, [each.note for each in in_force if each.note])


def players_in(seats: list[Json]) -> PlayerCounts:
    """Who plays, from the `seats` of a body for `POST /api/tables`."""
    people = sum(not (seat.get("bot") or seat.get("gm")) for seat in seats)
    return PlayerCounts(len(seats), people, any(seat.get("gm") for seat in seats))


def with_rules(order: Json, chosen: object = None) -> Json:
    """A body for `POST /api/tables`, with the rules for its game and seats."""
    picked = rules_for(catalog.game(order["game"]), players_in(order["seats"]), chosen)
    return order | {"rules": picked.rules}
