"""Kits to print, cut out and play at a real table."""
