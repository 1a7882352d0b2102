"""What to tell someone who is about to play by house rules."""

from crownlands import catalog
from crownlands.core.game import Game
from crownlands.core.shapes import Json
from crownlands.lab.rules.unused import unused_changes
from crownlands.lab.rules.validation import in_force


def cautions(game: Game, rules: Json) -> list[str]:
    """A whole ruleset's endless loops, and its changes that do nothing. Raises InvalidRecord."""
    loops = [how for _, how in catalog.free_loops(game, in_force(game, rules))]
    return loops + unused_changes(game, catalog.default_rules(game), rules)
