"""The rules that suit a new table. `studies/new_tables.py` measures them."""

from crownlands.core.suggestions import PlayerCounts, Suggestion
from crownlands.games.nanoregent.suggestions import for_the_court


def suggest(players: PlayerCounts) -> Suggestion:
    court = [each._replace(path=f"nanoregent.{each.path}") for each in for_the_court(players)]
    return Suggestion("balanced", court)
