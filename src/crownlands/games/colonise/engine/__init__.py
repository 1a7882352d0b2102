"""The rules of Colonise, one module for each chapter of the rulebook."""

from crownlands.games.colonise.engine.referee import Colonise

__all__ = ["Colonise"]
