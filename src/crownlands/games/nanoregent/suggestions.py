"""The rules that suit a new table. `studies/new_tables.py` measures them."""

from crownlands.core.suggestions import Adjustment, PlayerCounts, Suggestion
from crownlands.games.nanoregent.engine.contesting import majority_of

_OPPONENTS_ASPECTS = Adjustment(
    "aspects.foreign",
    "opponent",
    "Each player may use only their own Aspects and their opponent’s, as this table has no game "
    "master and too few people to strike an Aspect that does not fit.",
)


def suggest(players: PlayerCounts) -> Suggestion:
    """The preset and the adjustments for a new table with these players."""
    # A duel has no third country to pledge to, and ruins both unless their land is safe.
    preset = "balanced" if players.seats == 2 else "saga"
    return Suggestion(preset, [Adjustment("end.months", 12), *for_the_court(players)])


def for_the_court(players: PlayerCounts) -> list[Adjustment]:
    """Limit whose Aspects may be used, at a table where none could ever be struck (N4.7).

    Bots never object, and nobody objects to their own use of an Aspect.
    """
    can_strike = players.gm or players.people - 1 >= majority_of(players.seats)
    return [] if can_strike else [_OPPONENTS_ASPECTS]
