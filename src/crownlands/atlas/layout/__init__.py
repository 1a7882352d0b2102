"""Laying out a map that was given as borders alone."""
