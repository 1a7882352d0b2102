"""What one country did, or tried to do, to another, as the public events show it."""

from typing import NamedTuple

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.history.months import Happening
from crownlands.games.nanoregent.presentation.intent import FRIENDLY, HARMFUL, intent_of


class Act(NamedTuple):
    """A settled edict, or in Regency a battle or a capture."""

    by: str
    target: str | None
    kind: str
    """Its intent, as `intent_of` gives it."""
    result: str
    attack: bool
    """Whether it counts towards a feud: it was plainly harmful, or a resisted meddling."""
    defender: str | None = None
    aiders: tuple[str, ...] = ()

    @property
    def succeeded(self) -> bool:
        return self.result == "success"

    @property
    def is_gift(self) -> bool:
        return self.kind in FRIENDLY and self.succeeded


def is_settled(happening: Happening) -> bool:
    """Whether it settles an edict. Regency's field has events of the same kind."""
    return happening.event.kind == "settled" and "entry" in happening.event.facts


def opposed(settled: Json) -> bool:
    return bool(settled["defence"] or settled.get("aid"))


def of_edict(settled: Json) -> Act:
    entry = settled["entry"]
    kind, target = intent_of(entry["edict"]), entry["edict"].get("target")
    resented = kind in HARMFUL or (kind in ("impose", "other") and opposed(settled))
    attack = resented and entry["result"] != "lapsed"
    aiders = tuple(settled.get("aid", ()))
    return Act(entry["by"], target, kind, entry["result"], attack, entry.get("defender"), aiders)
