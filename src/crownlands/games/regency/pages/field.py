"""The field's half of the table: Colonise's screen, which stands still while the court sits."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from crownlands.games.colonise.pages import screen as field
from crownlands.games.colonise.pages.selection import Selection
from crownlands.games.regency.engine import state_of
from crownlands.games.regency.presentation.forecast import FieldForecaster, field_forecaster
from crownlands.web.views.table.scene import Scene


@dataclass(frozen=True)
class _Selection(Selection):
    """A selection on the map that also keeps the court's."""

    court_query: str = ""

    def select(self, province: str | None = None, **more: Any) -> str:
        return "&".join(filter(None, (super().select(province, **more), self.court_query)))


class FieldScreen(field.Screen):
    """Colonise's screen, with Regency's forecasts. It takes orders only while it is `playing`."""

    def __init__(self, scene: Scene, court_query: str, *, playing: bool) -> None:
        super().__init__(scene)
        self.choice = _Selection(**vars(self.choice), court_query=court_query)
        if not playing:
            self.founding = self.acting = self.rolling = False
            self.agenda = None

    @cached_property
    def forecaster(self) -> FieldForecaster:
        return field_forecaster(state_of(self.scene.match.engine), self.scene.names)
