"""What Regency adds to the rules of the court (NanoRegent) and the field (Colonise)."""

from crownlands.games.regency.engine.referee import Regency

__all__ = ["Regency"]
