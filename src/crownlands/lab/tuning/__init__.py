"""Searching for good values of a ruleset or of a bot's weights."""
