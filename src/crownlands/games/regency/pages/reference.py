"""The references of both games together, for the rulebook, How to play and paper."""

from typing import Any

from crownlands.core.game import Engine
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.games.regency.engine import state_of
from crownlands.games.regency.presentation.reference import CourtReference


class Reference:
    """Describes one game's rules: the `court`'s, the `field`'s and Regency's own."""

    def __init__(self, engine: Engine[Any]) -> None:
        state = state_of(engine)
        self.rules, self.court = state.regency, CourtReference(state)
        self.field = IllustratedReference.at(state.field)
