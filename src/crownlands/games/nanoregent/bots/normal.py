"""The `normal` bot."""

from crownlands.games.nanoregent.bots.casual import CasualBot


class NormalBot(CasualBot):
    pass
