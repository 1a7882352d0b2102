"""What playtests measure in Regency: a `Metrics` and a `RealmMetrics` of core/metrics.py."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from crownlands.core.events import Event
from crownlands.core.metrics import Tally
from crownlands.core.shapes import Json
from crownlands.games.colonise import metrics as field
from crownlands.games.colonise.engine import Colonise
from crownlands.games.nanoregent import metrics as court
from crownlands.games.regency.bots.evaluate.standing import STANDING_WEIGHTS as STANDING_WEIGHTS
from crownlands.games.regency.bots.evaluate.standing import features as features
from crownlands.games.regency.bots.evaluate.standing import standing as standing
from crownlands.games.regency.engine import Regency
from crownlands.games.regency.engine.month import is_of_court

T = TypeVar("T")

PERIOD = "month"
LAND = field.LAND
# As in Colonise, every game has an end and no seat has a fate.
bounded, FATES, fates, health = field.bounded, field.FATES, field.fates, field.health


def _of_the_field(measure: Callable[[Colonise], T]) -> Callable[[Regency], T]:
    return lambda engine: measure(Colonise(engine.field))


cut_off = _of_the_field(field.cut_off)
land = _of_the_field(field.land)
factions = _of_the_field(field.factions)
factions_taken = _of_the_field(field.factions_taken)
victories = _of_the_field(field.victories)
victory = _of_the_field(field.victory)


def barred(engine: Regency) -> list[str]:
    """A levy gives its troops whatever their `only` says (C21.3)."""
    levy = engine.whole.regency.decrees.levy
    return [name for name in field.barred(Colonise(engine.field)) if not levy or name != levy.unit]


def period(engine: Regency) -> int:
    return engine.whole.month


def resumed(engine: Regency, rules: Json) -> Json | None:
    """No position stands in the middle of a court (R6.4)."""
    state = engine.whole
    phase = state.phase if state.at_court else state.field.phase
    return {} if phase in ("declare", "roll", "act") else None


def items(engine: Regency) -> dict[str, str]:
    decrees = engine.whole.regency.in_force
    outcomes = {name: "decree" if name in decrees else "outcome" for name in engine.court.outcomes}
    return outcomes | {"story": "story"} | field.items(Colonise(engine.field))


def tallies(engine: Regency) -> dict[str, Tally]:
    return court.court_tallies(engine.court)


def used(event: Event) -> Iterable[tuple[str, int]]:
    return court.used(event) if is_of_court(event) else field.used(event)
