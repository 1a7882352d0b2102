"""What playtests measure in Colonise: a `core.metrics.Metrics`."""

from collections.abc import Iterable, Sequence

from crownlands.core.events import Event
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots.evaluate.standing import STANDING_WEIGHTS as STANDING_WEIGHTS
from crownlands.games.colonise.bots.evaluate.standing import features as features
from crownlands.games.colonise.bots.evaluate.standing import standing as standing
from crownlands.games.colonise.engine import Colonise

PERIOD = "round"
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
