"""Colonise bots, one module for each job. They know no building or unit by name."""

from crownlands.games.colonise.bots.characters import (
    Builder,
    EasyBot,
    Economy,
    Pressure,
    Racer,
    Rush,
    Rusher,
    Sprawl,
    Turtle,
)
from crownlands.games.colonise.bots.hard import HardBot
from crownlands.games.colonise.bots.normal import NormalBot

__all__ = [
    "Builder",
    "EasyBot",
    "Economy",
    "HardBot",
    "NormalBot",
    "Pressure",
    "Racer",
    "Rush",
    "Rusher",
    "Sprawl",
    "Turtle",
]
