"""Choosing where a party is sent, when it cannot march there at once."""

from functools import cached_property

from crownlands.core.errors import IllegalMove
from crownlands.core.orders import STANDING
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import ways
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.pages.agenda import Agenda
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.orders import led
from crownlands.games.colonise.standing import edits, journeys, wording
from crownlands.games.colonise.standing.orders import Journey


class Sending:
    """The offer to send units from one Province to another, for `standing.html`."""

    def __init__(
        self,
        forecaster: Forecaster,
        agenda: Agenda,
        origin: Province,
        goal: Province,
        wanted: Counts | None = None,
    ) -> None:
        self._forecaster, self._state, self._agenda = forecaster, forecaster.state, agenda
        self.origin, self.goal = origin, goal
        self.present = origin.army_of(agenda.seat).units
        wanted = wanted or self._usual()
        kinds = (kind for kind in self._state.rules.units if kind in self.present)
        self.party = {kind: min(wanted.get(kind, 0), self.present[kind]) for kind in kinds}
        """Each kind that is present, even if none of it goes."""
        self._going = {kind: count for kind, count in self.party.items() if count}
        settlers = self._going.keys() & set(self._state.rules.settler_kinds)
        self.settles = bool(settlers) and goal.owner is None

    def _usual(self) -> Counts:
        """Those on no other journey, if any are. One Settler is enough, and none goes to war."""
        state, goal, settlers = self._state, self.goal, self._state.rules.settler_kinds
        party = led(state, self._agenda.spare(self.origin)) or led(state, self.present)
        others = {kind: count for kind, count in party.items() if kind not in settlers}
        if goal.owner is None:
            settler = next(({kind: 1} for kind in party if kind in settlers), {})
            alone = settler and not ways.hostile(self._agenda.seat, goal)
            return settler if alone else others | settler
        return party if goal.owner == self._agenda.seat else others or party

    def order(self, *, settle: bool) -> Json:
        fields = {"from": self.origin.name, "to": self.goal.name, "units": self._going}
        return self._agenda.order("send", **fields, settle=settle)

    @cached_property
    def _tried(self) -> Journey | str:
        agenda, change = self._agenda, self.order(settle=self.settles)[STANDING]
        try:
            return edits.edit(self._state, agenda.seat, agenda.orders, change).journeys[-1]
        except IllegalMove as refusal:
            return str(refusal)

    @property
    def journey(self) -> Journey | None:
        return None if isinstance(self._tried, str) else self._tried

    @property
    def text(self) -> str:
        """What they will do, or why they cannot."""
        if isinstance(tried := self._tried, str):
            return tried
        return wording.journey_text(self._state, self._agenda.seat, tried, self._forecaster.name)

    @property
    def who(self) -> str:
        assert self.journey is not None
        return wording.party(self.journey)

    @cached_property
    def legs(self) -> list[list[str]]:
        return journeys.legs(self._state, self._agenda.seat, self.journey) if self.journey else []
