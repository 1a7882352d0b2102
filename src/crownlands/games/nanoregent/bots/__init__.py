"""NanoRegent's bots, each by the name that the game registers."""

from crownlands.games.nanoregent.bots.casual import CasualBot
from crownlands.games.nanoregent.bots.characters import (
    Builder,
    Diplomat,
    EasyBot,
    Farmer,
    Invader,
    Rusher,
    Turtle,
)
from crownlands.games.nanoregent.bots.hard import HardBot
from crownlands.games.nanoregent.bots.normal import NormalBot

__all__ = [
    "Builder",
    "CasualBot",
    "Diplomat",
    "EasyBot",
    "Farmer",
    "HardBot",
    "Invader",
    "NormalBot",
    "Rusher",
    "Turtle",
]
