"""The rules of NanoRegent, one module for each chapter of the rulebook."""

from crownlands.games.nanoregent.engine.referee import NanoRegent

__all__ = ["NanoRegent"]
