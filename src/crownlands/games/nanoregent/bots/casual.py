"""The `random` bot: aimless, but no more reckless than a newcomer."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.base import BaseBot
from crownlands.games.nanoregent.bots.plan import by_lot
from crownlands.games.nanoregent.bots.turn import Turn


class CasualBot(BaseBot):
    """Makes legal moves by lot, and stakes only a few points on each."""

    keenness = 0.7
    """The chance of writing each edict."""

    def decide(self, turn: Turn) -> Json:
        return by_lot.move(turn, self.keenness)
