"""The fields of the playtest form that follow the rules chosen in it."""

from typing import NamedTuple

from markupsafe import Markup

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.slow import slow
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.soundness import seat_counts
from crownlands.web.routes.workshop import library, playtest_form
from crownlands.web.routes.workshop.library import Ruleset
from crownlands.web.views.rendering import part
from crownlands.workshop.editing import MAX_VALUES


class Fields(NamedTuple):
    """Three `select` elements, and the number of players that is selected."""

    against: Markup
    variables: Markup
    players: Markup
    seats: int


def fields_for(game: Game, chosen: Ruleset, choices: list[Ruleset], seats: int | None) -> Fields:
    """`seats` is given when the games go on from a table."""
    rivals = [each for each in choices if each.changes != chosen.changes]
    # So that a comparison shows the designer's changes alone.
    nearest = library.nearest(game, chosen.changes, rivals) or chosen
    names = {each.key: each.name for each in rivals}
    small = library.is_small(chosen.changes)
    return slow(_drawn, game, chosen, names, nearest.key, seats, keep=False, small=small)


def _drawn(
    game: Game, chosen: Ruleset, rivals: dict[str, str], rival: str, seats: int | None
) -> Fields:
    try:
        counts = [seats] if seats else seat_counts(game, chosen.changes)
    except InvalidRecord:
        counts = seat_counts(game, None)
    seats = library.usual_among(game, counts)
    macros = part("workshop/order_fields.html")
    found = playtest_form.variables(Outline(game, chosen.changes))
    if len(found) > MAX_VALUES:
        # Every cost has a field for every resource, so those are what a huge list is cut from.
        found = sorted(found, key=_unlikeliness)[:MAX_VALUES]
    variables = macros.variables(found)
    return Fields(macros.against(rivals, rival), variables, macros.players(counts, seats), seats)


def _unlikeliness(variable: playtest_form.Variable) -> int:
    """Single values come first, then amounts that are in use."""
    value = variable.value
    return 0 if value.form != "amounts" else 1 if value.now.get(variable.path[-1]) else 2
