"""What playtests measure in Colonise: a `Metrics` and a `RealmMetrics` of core/metrics.py."""

from collections.abc import Iterable, Sequence

from crownlands.core.events import Event
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots.evaluate.standing import STANDING_WEIGHTS as STANDING_WEIGHTS
from crownlands.games.colonise.bots.evaluate.standing import features as features
from crownlands.games.colonise.bots.evaluate.standing import standing as standing
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State

PERIOD = "round"
LAND = "Provinces"
CONQUEST, ROUND_LIMIT = "conquest", "round_limit"
FATES: dict[str, str] = {}
PATIENCE = 60
"""The rounds after which a playtest stops a game. Games between sound players take 15 to 40."""


def bounded(rules: Json) -> Json:
    return {}


def cut_off(engine: Colonise) -> int:
    return engine.field.rules.game.round_limit or engine.field.round + PATIENCE


def period(engine: Colonise) -> int:
    return engine.field.round


def resumed(engine: Colonise, rules: Json) -> Json | None:
    return None if engine.field.phase == "found" else {}


def items(engine: Colonise) -> dict[str, str]:
    rules = engine.field.rules
    units = {name: "hero" if unit.role == "hero" else "unit" for name, unit in rules.units.items()}
    return dict.fromkeys(rules.buildings, "building") | units


def used(event: Event) -> Iterable[tuple[str, int]]:
    if event.kind == "began":
        return [(event.facts["building"], 1)]
    return event.facts["units"].items() if event.kind == "summoned" else ()


def health(engine: object, seat: str) -> int:
    return 0


def fates(health: Sequence[int]) -> dict[str, bool]:
    return {}


def land(engine: Colonise) -> dict[str, int]:
    state = engine.field
    return {seat: len(state.realm(seat)) for seat in state.seats}


def factions(engine: Colonise) -> list[str]:
    return list(engine.field.rules.factions)


def factions_taken(engine: Colonise) -> dict[str, str]:
    return dict(engine.field.factions)


def victories(engine: Colonise) -> list[str]:
    rules = engine.field.rules
    timed = [ROUND_LIMIT] if rules.game.round_limit else []
    return [*map(_told_apart, rules.victory), CONQUEST, *timed] if rules.victory else []


def victory(engine: Colonise) -> str:
    state = engine.field
    if state.victory:
        return _told_apart(state.victory)
    one_team = set(state.survivors) <= set(state.team(state.winners[0]))
    return CONQUEST if one_team else ROUND_LIMIT


def _told_apart(victory: str) -> str:
    """A designer may give a victory the name of one of the game's own endings."""
    return f"{victory} (house rule)" if victory in (CONQUEST, ROUND_LIMIT) else victory


def barred(engine: Colonise) -> list[str]:
    state = engine.field
    possible = _possible(state)
    units = (name for name, unit in state.rules.units.items() if not _fits(unit.only, possible))
    return [*(name for name in state.rules.buildings if name not in possible["building"]), *units]


def _possible(state: State) -> dict[str, set[str]]:
    """For each key of an `only`, the names for which it could hold at some time in this game."""
    buildings = {kind for province in state.places for kind in province.buildings}
    possible = {
        "terrain": {province.terrain for province in state.places},
        "faction": set(state.factions.values()),
        "building": buildings,
        "owns": buildings,
    }
    while more := [
        name
        for name, building in state.rules.buildings.items()
        if name not in buildings
        and (not building.requires or building.requires in buildings)
        and _fits(building.only, possible)
    ]:
        buildings.update(more)
    return possible


def _fits(only: dict[str, list[str]], possible: dict[str, set[str]]) -> bool:
    return all(possible[key].intersection(names) for key, names in only.items())
