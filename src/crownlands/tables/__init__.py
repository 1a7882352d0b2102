"""Saved games and their rules of order. `Table.write` is the only way in which one changes."""
