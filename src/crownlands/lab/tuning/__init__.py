"""Searches for good values: of a ruleset, of a bot's weights, and of `standing`'s weights."""
