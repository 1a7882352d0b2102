"""Reading a position (N9.4, N18.3), and keeping snapshots."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import astuple, replace

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.events import Event
from crownlands.core.shapes import Json, fit, only_known, only_these, respell
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.engine.entries import Current, Entry, PastEvent
from crownlands.games.nanoregent.engine.moves import Count, Edict, Pledge, Whole
from crownlands.games.nanoregent.engine.state import Country, State

_READ = ("month", "countries")
_BLANK = Edict("", {}, "")
_Aspects = Annotated[dict[str, Whole], msgspec.Meta(max_length=1000)]


class _Country(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str | UnsetType = UNSET
    stats: dict[str, Whole] = {}
    territory: Whole = 0
    resources: Whole = 0
    cities: Annotated[list[Count], msgspec.Meta(max_length=10_000)] = []
    aspects: _Aspects = {}
    imposed: list[str] = []
    income: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 0
    shifts: Whole = 0
    free_aspects: Whole = 0
    used: Any = None
    score: Any = None


class _Position(msgspec.Struct, frozen=True):
    month: Count = 1
    countries: Json = {}
    world: _Aspects = {}


def set_out(state: State, position: Json) -> None:
    """Fill a blank state. Raises InvalidRecord."""
    # Other keys are passed over, so that a state is a position.
    keys = (*_READ, "world") if state.rules.aspects.world else _READ
    read = fit(only_these(position, keys, "position", also=["last_month"]), _Position, "position")
    state.month, state.world = read.month, dict(read.world)
    try:
        for aspect in state.world:
            pools.check_aspect_name(state, aspect)
    except IllegalMove as error:
        raise InvalidRecord(f"position.world: {error}") from None
    # A leaver's name may differ only in letter case from that of a seat that stays.
    unmatched = [seat for seat in state.seats if seat not in read.countries]
    unseated = {key: data for key, data in read.countries.items() if key not in state.seats}
    countries = read.countries | respell(unseated, unmatched, "position.countries")
    for seat in state.seats:
        if seat in countries:
            state.countries[seat] = _country(state, seat, countries[seat])
    pools.apply_limits(state)


def _country(state: State, seat: str, data: object) -> Country:
    where = f"position.countries.{seat}"
    given = fit(data, _Country, where)
    stats = only_known(given.stats, state.rules.setup.stats, "Stat", f"{where}.stats")
    name = seat if given.name is UNSET else given.name
    try:
        # The seat's own name is the default, which `table.name_length` does not bind.
        if name != seat:
            pools.check_text(name, state.rules.table.name_length, "A country’s name")
        for aspect in given.aspects:
            pools.check_aspect_name(state, aspect)
    except IllegalMove as error:
        raise InvalidRecord(f"{where}: {error}") from None
    return Country(
        name,
        {stat: stats.get(stat, 0) for stat in state.rules.setup.stats},
        given.territory,
        given.resources,
        sorted(given.cities),
        dict(given.aspects),
        sorted(given.aspects.keys() & given.imposed),
        given.income,
        given.shifts,
        given.free_aspects,
    )


class _KeptCountry(msgspec.Struct):
    """A country in a snapshot, with its fields in the order of `Country.values`."""

    name: str
    stats: dict[str, int]
    territory: int = 0
    resources: int = 0
    cities: list[int] = []
    aspects: dict[str, int] = {}
    imposed: list[str] = []
    income: int = 0
    shifts: int = 0
    free_aspects: int = 0
    used: dict[str, int] = {}


class _Snapshot(msgspec.Struct):
    """What tables store. It leaves out what grows, such as the chronicle: the log holds that."""

    phase: Literal["setup", "declare", "resolve", "over"]
    month: int
    last_month: int
    countries: dict[str, _KeptCountry]
    edicts: dict[str, list[Json]]
    marker: int
    current: Json | None
    finish: list[str]
    winners: list[str]
    unannounced: bool = False
    pledges: dict[str, tuple[Pledge, ...]] = {}
    world: dict[str, int] = {}


def snapshot(state: State) -> Json:
    """The state as a `_Snapshot` in JSON."""
    kept = {
        "phase": state.phase,
        "month": state.month,
        "last_month": state.last_month,
        "countries": {seat: _KeptCountry(*each.values()) for seat, each in state.countries.items()},
        "edicts": {seat: list(hand) for seat, hand in state.edicts.items()},
        "marker": state.marker,
        "current": state.current,
        "finish": sorted(state.finish),
        "winners": list(state.winners),
        "unannounced": state.unannounced,
    }
    if state.pledges:
        kept["pledges"] = {seat: list(made) for seat, made in state.pledges.items()}
    if state.world:
        kept["world"] = state.world
    data: Json = msgspec.to_builtins(kept)
    return data


def restore(state: State, data: Json, events: Iterable[Event], edict_type: type[Edict]) -> None:
    """Fill a blank state from a snapshot and the events up to it."""
    kept = msgspec.convert(data, _Snapshot)
    state.phase, state.month, state.last_month = kept.phase, kept.month, kept.last_month
    state.countries = {seat: Country(*astuple(each)) for seat, each in kept.countries.items()}
    state.marker = kept.marker
    if kept.current is not None:
        # Current alone would read its edict as a plain Edict.
        rest = msgspec.convert(kept.current | {"edict": _BLANK}, Current)
        state.current = replace(rest, edict=msgspec.convert(kept.current.get("edict"), edict_type))
    state.edicts = {
        seat: tuple(msgspec.convert(each, edict_type) for each in hand)
        for seat, hand in kept.edicts.items()
    }
    state.finish, state.winners = frozenset(kept.finish), tuple(kept.winners)
    state.unannounced, state.pledges, state.world = kept.unannounced, kept.pledges, kept.world
    _read_history(state, events, edict_type)


def _read_history(state: State, events: Iterable[Event], edict_type: type[Edict]) -> None:
    chronicle, past, state.aiders = state.own_chronicle(), [], {}
    for event in events:
        if event.kind == "happened":
            past.append(msgspec.convert(event.facts["event"], PastEvent))
        elif event.kind == "settled":
            if "aid" in event.facts:
                state.aiders[len(chronicle)] = tuple(event.facts["aid"])
            entry = event.facts["entry"]
            chronicle.append(
                Entry(**entry | {"edict": msgspec.convert(entry["edict"], edict_type)})
            )
        elif event.kind == "narrated":
            index = event.facts["index"]
            chronicle[index] = replace(chronicle[index], story=event.facts["text"])
    state.past_events = tuple(past)
