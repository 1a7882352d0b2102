"""Placing terrain on a map."""
