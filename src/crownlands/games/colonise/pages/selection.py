"""What the player has selected. It travels as a query string, which the page hands back."""

from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from crownlands.games.colonise.engine.state import Counts, State


@dataclass(frozen=True)
class Selection:
    """The Province, tab, march or panel that is open."""

    turn: str
    """A selection lapses when the turn in which it was made is over."""
    passed: tuple[str, ...] = ()
    """The Provinces that Next has stepped past in this turn."""
    province: str | None = None
    tab: str | None = None
    to: str | None = None
    party: Counts | None = None
    panel: str | None = None

    @classmethod
    def read(cls, query: QueryParams, state: State) -> Self:
        turn = f"{state.round}.{state.seats.index(state.turn)}.{state.phase == 'over':d}"
        if query.get("turn") != turn:
            return cls(turn)
        province = query.get("province") if query.get("province") in state.provinces else None
        neighbours = state.board.neighbours[province] if province else ()
        given = {kind: query.get(f"u.{kind}", "") for kind in state.rules.units}
        party = {k: int(n) for k, n in given.items() if n.isdecimal() and len(n) < 19}
        return cls(
            turn,
            tuple(query.getlist("passed")),
            province,
            query.get("tab"),
            query.get("to") if query.get("to") in neighbours else None,
            party or None,
            query.get("panel"),
        )

    def select(
        self,
        province: str | None = None,
        *,
        tab: str | None = None,
        to: str | None = None,
        party: Counts | None = None,
        panel: str | None = None,
    ) -> str:
        """The query for another selection in the same turn."""
        fields = {"turn": self.turn, "province": province, "tab": tab, "to": to, "panel": panel}
        units = {f"u.{kind}": count for kind, count in (party or {}).items()}
        given = {key: value for key, value in fields.items() if value is not None}
        return urlencode({**given, **units, "passed": self.passed}, doseq=True)

    def passing(self) -> Self:
        if self.province is None or self.province in self.passed:
            return self
        return replace(self, passed=(*self.passed, self.province))
