"""The shipped scenarios as one browser sees them: what it has done, and what comes next."""

from itertools import pairwise

from crownlands.catalog import scenarios
from crownlands.catalog.scenarios import Shipped


def after(name: str | None) -> Shipped | None:
    """What to offer once this scenario is won: the next of its kind, or else of the next kind."""
    every = scenarios.shipped()
    return next((then for first, then in pairwise(every) if first.name == name), None)
