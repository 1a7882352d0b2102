"""Draws the fields of the playtest form that follow the rules chosen in it."""

from typing import NamedTuple

from markupsafe import Markup

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.support.slow import slow
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.validation import seat_counts
from crownlands.web.routes.workshop.common import usual_among
from crownlands.web.views.rendering import macros_of
from crownlands.workshop import variable_rules
from crownlands.workshop.playtest_form import PlaytestBuilder
from crownlands.workshop.rule_library import RulesetChoice, is_small, nearest


class RuleFields(NamedTuple):
    """Three `select` elements, and the number of players that is selected."""

    against: Markup
    variables: Markup
    players: Markup
    seats: int


def fields_for(
    builder: PlaytestBuilder, chosen: RulesetChoice, choices: list[RulesetChoice]
) -> RuleFields:
    game, seats = builder.game, builder.start.seats if builder.start else None
    rivals = [each for each in choices if each.changes != chosen.changes]
    # So that a comparison shows the designer's changes alone.
    rival = nearest(game, chosen.changes, rivals) or chosen
    names, small = {each.key: each.name for each in rivals}, is_small(chosen.changes)
    return slow(_drawn, game, chosen, names, rival.key, seats, keep=False, small=small)


def _drawn(
    game: Game, chosen: RulesetChoice, rivals: dict[str, str], rival: str, seats: int | None
) -> RuleFields:
    try:
        counts = [seats] if seats else seat_counts(game, chosen.changes)
    except InvalidRecord:
        counts = seat_counts(game, None)
    seats = usual_among(game, counts)
    macros = macros_of("workshop/playtest_fields.html")
    variables = macros.variables(variable_rules.offered(Outline(game, chosen.changes)))
    return RuleFields(
        macros.against(rivals, rival), variables, macros.players(counts, seats), seats
    )
