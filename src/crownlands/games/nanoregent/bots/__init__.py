"""NanoRegent bots, one module for each job. They take every number from the ruleset."""

from crownlands.games.nanoregent.bots.casual import CasualBot
from crownlands.games.nanoregent.bots.normal import NormalBot

__all__ = ["CasualBot", "NormalBot"]
