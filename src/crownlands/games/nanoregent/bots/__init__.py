"""NanoRegent's bots."""

from crownlands.bots.random import RandomBot as CasualBot
from crownlands.bots.random import RandomBot as NormalBot

__all__ = ["CasualBot", "NormalBot"]
