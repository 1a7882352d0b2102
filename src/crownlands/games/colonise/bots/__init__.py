"""Colonise bots, one module for each job. They know no building or unit by name."""

from crownlands.games.colonise.bots.normal import NormalBot

__all__ = ["NormalBot"]
