"""Checks and escapes for the text that players write."""
