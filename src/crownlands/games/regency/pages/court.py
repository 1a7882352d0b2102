"""The court's half of the table: NanoRegent's screen, with decrees and with no Holdings."""

from crownlands.core.events import Event
from crownlands.games.nanoregent.pages import chronicle_panel
from crownlands.games.nanoregent.pages import screen as court
from crownlands.games.regency.engine import month
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.pages.chronicle import Chronicle
from crownlands.games.regency.pages.forms import FoundingForm, HandForm
from crownlands.games.regency.pages.pace import has_decree
from crownlands.games.regency.presentation.reference import COURTS, CourtReference


class ChroniclePanel(chronicle_panel.ChroniclePanel):
    """The chronicle's panel, which on a small screen is opened over the cards."""

    length = 40

    def select(self, **changes: object) -> str:
        """The query for one of its controls, which keeps it open."""
        kept = {key: self._scene.choice.get(key) for key in ("turn", "panel")}
        return super().select(**kept, **changes)


class CourtScreen(court.Screen):
    """NanoRegent's screen, made of Regency's own parts."""

    reference_type, chronicle_type, panel_type = CourtReference, Chronicle, ChroniclePanel
    founding_type, hand_type = FoundingForm, HandForm
    courts = COURTS
    state: State
    book: CourtReference
    hand: HandForm | None

    def is_routine(self, events: list[Event]) -> bool:
        return super().is_routine(events) and not has_decree(events)

    def cities(self, seat: str) -> int:
        return month.cities(self.state, seat)
