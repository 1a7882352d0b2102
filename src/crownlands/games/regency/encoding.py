"""Regency as numbered actions and observations: Colonise's, and then NanoRegent's."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from crownlands.core.moves import Move
from crownlands.core.shapes import Json
from crownlands.envs.encoding import Cells, named
from crownlands.games.colonise.encoding import ColoniseEncoding
from crownlands.games.colonise.engine import Colonise
from crownlands.games.nanoregent.encoding import NanoRegentEncoding, Places
from crownlands.games.nanoregent.engine import NanoRegent
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.regency.engine import Regency, decrees


class _CourtEncoding(NanoRegentEncoding):
    """NanoRegent's encoding, with the Province and the building that a decree may name."""

    def aims(self, state: Any) -> dict[str, Sequence[str]]:
        taken = {key for name in state.regency.in_force for key in decrees.KINDS[name].fields}
        places = decrees.places(state.field).items()
        return super().aims(state) | {key: named(key, each) for key, each in places if key in taken}

    def write_aims(
        self, state: State, place: Places, seat: str, edict: Edict, cells: Cells, at: int
    ) -> None:
        super().write_aims(state, place, seat, edict, cells, at)
        aim = decrees.Aim.of(edict)
        if aim.province:
            cells[at + self.aim_cells[f"province.province:{aim.province}"]] = 1
        if aim.building:
            cells[at + self.aim_cells[f"building.building:{aim.building}"]] = 1


class RegencyEncoding:
    """Colonise's encoding and the court's, side by side. Each answers in its own phases."""

    SECRET: ClassVar[frozenset[str]] = NanoRegentEncoding.SECRET

    def __init__(self, engine: Regency, seats: Sequence[str]) -> None:
        field = self._field = ColoniseEncoding(Colonise(engine.field), seats)
        court = self._court = _CourtEncoding(NanoRegent(engine.court), seats)
        self.faces, self.dice = max(field.faces, court.faces), field.dice + court.dice
        verbs = [*field.fields["do"], *court.fields["do"]]
        self.fields = field.fields | court.fields | {"do": verbs}
        self.features = field.features + court.features

    def question(
        self, engine: Regency, seat: str, draft: Json, field: str, options: Sequence[Any]
    ) -> tuple[str, Sequence[str]]:
        if isinstance(active_game := engine.active_game, Colonise):
            return self._field.question(active_game, seat, draft, field, options)
        return self._court.question(active_game, seat, draft, field, options)

    def public_part(self, move: Move) -> Move | None:
        return self._court.public_part(move)

    def shown_to(self, engine: Regency, seat: str) -> Json:
        return self._court.shown_to(NanoRegent(engine.court), seat)

    def defeated(self, engine: Regency) -> Collection[str]:
        return engine.field.defeated

    def write(self, engine: Regency, seat: str, cells: Cells, start: int) -> None:
        self._field.write(Colonise(engine.field), seat, cells, start)
        self._court.write(NanoRegent(engine.court), seat, cells, start + len(self._field.features))
