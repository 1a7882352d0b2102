"""Saved games. A Table is the only way in which one changes."""
