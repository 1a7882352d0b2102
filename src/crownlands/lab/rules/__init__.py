"""Checks house rules, lays them out by their game's glossary, and puts them into words."""
