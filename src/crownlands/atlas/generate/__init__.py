"""Generating an island from a seed."""
