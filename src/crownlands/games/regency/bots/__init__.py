"""Regency's bots. They build on Colonise's and NanoRegent's, and ask the engines for figures."""

from crownlands.games.regency.bots.characters import (
    Builder,
    Diplomat,
    EasyBot,
    Passive,
    Rusher,
    Turtle,
)
from crownlands.games.regency.bots.hard import HardBot
from crownlands.games.regency.bots.normal import NormalBot

__all__ = ["Builder", "Diplomat", "EasyBot", "HardBot", "NormalBot", "Passive", "Rusher", "Turtle"]
