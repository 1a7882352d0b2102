"""A ruleset's pools and outcomes as players see them."""

from typing import Any, NamedTuple, Self, cast

from crownlands.core.game import Engine
from crownlands.games.nanoregent.engine import NanoRegent, outcomes
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.presentation import words
from crownlands.games.nanoregent.presentation.forecast import Forecast

_ICONS = {
    "might": "swords",
    "commerce": "coins",
    "science": "flask-conical",
    "diplomacy": "handshake",
    "territory": "map",
    "cities": "landmark",
    "resources": "gem",
    "create": "sparkles",
    "increase": "trending-up",
    "story": "feather",
}
_SPARE_ICONS = (
    *("star", "sun", "anchor", "wheat", "flame-kindling", "compass", "key-round", "moon", "bell"),
    *("scale", "mountain", "leaf", "axe", "bird", "hourglass", "music", "droplet", "sailboat"),
    *("tent", "wand"),
)
"""For Stats with other names. There is one for each Stat that a ruleset can have."""


class Goal(NamedTuple):
    """An outcome, to be chosen for a card."""

    name: str
    label: str
    price: int
    price_in_words: str


def court_of(engine: Engine[Any]) -> State:
    """Of NanoRegent, or of any game that has its court."""
    return cast(NanoRegent, engine).court


class Reference:
    label = staticmethod(words.label)
    artwork = "nanoregent/art.html"
    """The template whose `scene` draws each outcome."""
    forecast = Forecast

    def __init__(self, state: State) -> None:
        self.rules = state.rules
        renamed = (stat for stat in state.rules.setup.stats if stat not in _ICONS)
        self._icons = _ICONS | dict(zip(renamed, _SPARE_ICONS, strict=False))
        self.goals = {
            name: Goal(
                name,
                words.GOALS.get(name, f"Gain {words.amount(name, 1)}"),
                sum(part.points for part in outcome.price),
                outcomes.in_words(outcome.price),
            )
            for name, outcome in state.outcomes.items()
        }

    @classmethod
    def of(cls, engine: Engine[Any]) -> Self:
        return cls(court_of(engine))

    def icon(self, pool: str) -> str:
        return "sparkles" if ":" in pool else self._icons.get(pool, "star")
