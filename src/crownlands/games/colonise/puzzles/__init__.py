"""Puzzles: small positions that one seat wins in a few turns, whatever the other does."""
