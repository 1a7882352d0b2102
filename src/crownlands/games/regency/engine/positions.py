"""Reading a position (R6.4), and keeping snapshots."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from collections.abc import Iterable
from typing import Literal

import msgspec

from crownlands.core.events import Event
from crownlands.core.shapes import Json, fit, only_these, respell
from crownlands.games.colonise.engine import positions as field_positions
from crownlands.games.colonise.engine import view as field_view
from crownlands.games.nanoregent.engine import positions as court_positions
from crownlands.games.nanoregent.engine.moves import Count
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.regency.engine import month
from crownlands.games.regency.engine.moves import Edict
from crownlands.games.regency.engine.state import RECESS, State

MAP_KEYS = ("realms", "provinces", "garrisons", "factions", "claims")
"""The keys of the field's state that stand while the court sits (R6.2, C21.3)."""
_TURN = ("turn", "roll", "upgrades")


class _Position(msgspec.Struct, frozen=True):
    month: Count = 1
    phase: Literal["declare", "roll", "act"] = "declare"
    countries: dict[str, Json] = {}


def set_out(state: State, position: Json) -> None:
    """Fill a blank state. Raises InvalidRecord."""
    known = (
        *_Position.__struct_fields__,
        *MAP_KEYS,
        *_TURN,
        *["world"] * state.rules.aspects.world,
    )
    given = only_these(position, known, "position", also=["last_month"])
    own = {key: given[key] for key in _Position.__struct_fields__ if key in given}
    read, field = fit(own, _Position, "position"), state.field
    at_court = read.phase == "declare"
    keys = MAP_KEYS if at_court else (*MAP_KEYS, *_TURN, "phase")
    part = {key: given[key] for key in keys if key in given}
    # At court it is nobody's turn, so there is none to check.
    set_out_field = field_positions.lay_out if at_court else field_positions.set_out
    set_out_field(field, part | {"round": read.month})
    state.seats = tuple(field.survivors)
    written = respell(read.countries, field.seats, "position.countries")
    countries = {seat: _without_holdings(written.get(seat, {})) for seat in state.seats}
    court_positions.set_out(
        state, {"month": read.month, "countries": countries, "world": given.get("world", {})}
    )
    state.phase, state.unannounced = "declare" if at_court else RECESS, at_court
    if at_court:
        field.round -= 1
        month.pause_field(field)


def _without_holdings(country: Json) -> Json:
    return {key: value for key, value in country.items() if key.casefold() not in HOLDINGS}


def snapshot(state: State) -> Json:
    return {"court": court_positions.snapshot(state), "field": field_view.dump(state.field)}


def restore(state: State, data: Json, events: Iterable[Event]) -> None:
    field_positions.restore(state.field, data["field"])
    state.seats = tuple(state.field.survivors)
    in_recess = data["court"]["phase"] == RECESS
    court = data["court"] | {"phase": "resolve"} if in_recess else data["court"]
    court_positions.restore(state, court, filter(month.is_of_court, events), Edict)
    if in_recess:
        state.phase = RECESS
