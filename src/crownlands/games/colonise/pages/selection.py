"""What the player has selected. It travels as a query string, which the page hands back."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from crownlands.games.colonise.engine import founding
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
    back: str | None = None
    """The last Province that the march leaves, which tells its ways apart."""
    faction: str | None = None
    """A founder's choice, which every other selection keeps."""
    origin: str | None = None
    """Where an army was chosen just before, which could be sent to this Province."""

    @classmethod
    def read(cls, query: QueryParams, state: State) -> Self:
        turn = f"{state.round}.{state.seats.index(state.turn)}.{state.phase == 'over':d}"
        if query.get("turn") != turn:
            # Whoever watches others play may keep the scoreboard's card open.
            watching = query.get("panel") == "realms" and state.phase != "over"
            return cls(turn, panel="realms" if watching else None)
        province = query.get("province") if query.get("province") in state.provinces else None
        faction = query.get("faction")
        given = {kind: query.get(f"u.{kind}", "") for kind in state.rules.units}
        party = {k: int(n) for k, n in given.items() if n.isdecimal() and len(n) < 19}
        return cls(
            turn,
            tuple(query.getlist("passed")),
            province,
            query.get("tab"),
            query.get("to") if province and query.get("to") in state.provinces else None,
            party or None,
            query.get("panel"),
            query.get("back"),
            faction if faction and faction in founding.free_factions(state) else None,
            query.get("from") if province and query.get("from") in state.provinces else None,
        )

    def select(
        self,
        province: str | None = None,
        *,
        tab: str | None = None,
        to: str | None = None,
        party: Counts | None = None,
        panel: str | None = None,
        back: str | None = None,
        origin: str | None = None,
    ) -> str:
        """The query for another selection in the same turn."""
        fields = {"turn": self.turn, "province": province, "tab": tab, "to": to, "panel": panel}
        fields |= {"back": back, "faction": self.faction, "from": origin}
        units = {f"u.{kind}": count for kind, count in (party or {}).items()}
        given = [(key, value) for key, value in (fields | units).items() if value is not None]
        return _query(*given) + "".join("&" + _query(("passed", name)) for name in self.passed)

    def of_faction(self, faction: str | None) -> Self:
        return replace(self, faction=faction)

    def passing(self) -> Self:
        if self.province is None or self.province in self.passed:
            return self
        return replace(self, passed=(*self.passed, self.province))


@lru_cache(maxsize=256)
def _query(*fields: tuple[str, object]) -> str:
    """Each Province on the map has a query, and every page of a turn has the same ones."""
    return urlencode(fields)
