"""The expansions that Home offers beside a game."""

from functools import cache
from typing import NamedTuple

from crownlands import catalog, defaults
from crownlands.core.game import Game, Setup
from crownlands.core.prose import title
from crownlands.core.shapes import Json
from crownlands.lab.rules.validation import seat_counts
from crownlands.web.game_pages import pages_of


class Expansion(NamedTuple):
    """A preset, as Home describes it."""

    preset: str
    title: str
    blurb: str
    players: list[int]
    rules: Json
    """The complete ruleset for the game's quick start."""
    added: Json
    """The tables that the standard rules lack."""

    def is_in(self, rules: Json) -> bool:
        """Whether a complete ruleset has this expansion's own tables, unchanged."""
        return bool(self.added) and all(rules.get(key) == self.added[key] for key in self.added)


@cache
def expansions(game: Game) -> list[Expansion]:
    return [_expansion(game, preset) for preset in game.expansions]


def title_played(setup: Setup) -> str:
    """The game's title, or an expansion's if the table plays by its rules."""
    found = (each for each in expansions(setup.game) if each.is_in(setup.rules))
    return next((each.title for each in found), setup.game.title)


def _expansion(game: Game, preset: str) -> Expansion:
    rules = defaults.with_rules(pages_of(game).quick_start, preset)["rules"]
    added = {key: rules[key] for key in rules.keys() - catalog.default_rules(game).keys()}
    blurb = catalog.presets(game)[preset]
    return Expansion(preset, title(preset), blurb, seat_counts(game, preset), rules, added)
