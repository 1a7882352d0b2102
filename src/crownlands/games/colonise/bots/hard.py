"""The `hard` bot."""

# Not compiled: menus read a bot's docstring, and other code reads its class's `style`.

from dataclasses import replace
from random import Random

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.normal import NormalBot
from crownlands.games.colonise.bots.search.turn_search import TurnSearch
from crownlands.games.colonise.engine.state import State

BUDGET = 200_000
"""The work of one turn at full effort: about one unit for each move that it tries out.

That takes up to a second compiled. Plain Python takes five times as long, and must stay well
inside the time that a table gives a bot.
"""


class HardBot(NormalBot):
    """Tries out many plans for each turn, and looks several rounds ahead."""

    effort = 1.0
    """Scales its budget."""
    work = 0
    """What it has done in all its turns."""

    def plan(self, state: State) -> list[Move]:
        usual = self.style
        style = replace(usual, latitude=usual.search_latitude, elbow_room=usual.search_elbow_room)
        luck = Random(f"{self._salt} {state.round}")
        search = TurnSearch(state, (style, self.likings(state)), luck)
        moves = search.best(int(BUDGET * self.effort))
        self.work += search.work
        return moves
