"""What playtests measure in Regency: a `core.metrics.Metrics`."""

from collections.abc import Iterable

from crownlands.core.events import Event
from crownlands.core.shapes import Json
from crownlands.games.colonise import metrics as field
from crownlands.games.colonise.engine import Colonise
from crownlands.games.nanoregent import metrics as court
from crownlands.games.regency.bots.evaluate.standing import STANDING_WEIGHTS as STANDING_WEIGHTS
from crownlands.games.regency.bots.evaluate.standing import features as features
from crownlands.games.regency.bots.evaluate.standing import standing as standing
from crownlands.games.regency.engine import Regency
from crownlands.games.regency.engine.month import is_of_court

PERIOD = "month"
# As in Colonise, every game has an end and no seat has a fate.
bounded, FATES, fates, health = field.bounded, field.FATES, field.fates, field.health


def cut_off(engine: Regency) -> int:
    return field.cut_off(Colonise(engine.field))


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


def used(event: Event) -> Iterable[tuple[str, int]]:
    return court.used(event) if is_of_court(event) else field.used(event)
