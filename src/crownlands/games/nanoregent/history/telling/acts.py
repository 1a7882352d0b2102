"""What one country did, or tried to do, to another, as the public events show it."""

from typing import NamedTuple

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.history.months import Happening
from crownlands.games.nanoregent.presentation import deeds

_HARMFUL = ("invade", "raid", "sabotage", "steal")
_FRIENDLY = ("gift", "cede")
_BY_OUTCOME = {"territory": "invade", "resources": "raid", "create": "impose"}


class Act(NamedTuple):
    """A settled edict, or in Regency a battle or a capture."""

    by: str
    target: str | None
    kind: str
    """Invade, raid, sabotage, steal, impose, gift, cede or other; or own, with no target."""
    result: str
    attack: bool
    """Whether it counts towards a feud: it was plainly harmful, or its target resisted it."""
    defender: str | None = None
    aiders: tuple[str, ...] = ()

    @property
    def succeeded(self) -> bool:
        return self.result == "success"

    @property
    def is_gift(self) -> bool:
        return self.kind in _FRIENDLY and self.succeeded


def is_settled(happening: Happening) -> bool:
    """Whether it settles an edict. Regency's field has events of the same kind."""
    return happening.event.kind == "settled" and "entry" in happening.event.facts


def opposed(settled: Json) -> bool:
    return bool(settled["defence"] or settled.get("aid"))


def of_edict(settled: Json) -> Act:
    entry = settled["entry"]
    kind, target = _kind(entry["edict"]), entry["edict"].get("target")
    resented = kind in _HARMFUL or (kind not in _FRIENDLY and opposed(settled))
    attack = bool(target) and resented and entry["result"] != "lapsed"
    aiders = tuple(settled.get("aid", ()))
    return Act(entry["by"], target, kind, entry["result"], attack, entry.get("defender"), aiders)


def _kind(edict: Json) -> str:
    if "target" not in edict:
        return "own"
    if "changes" not in edict:
        return _BY_OUTCOME.get(edict["outcome"], "other")
    theirs = {
        change["pool"]: change["amount"]
        for change in edict["changes"]
        if change["country"] == edict["target"] and ":" not in change["pool"]
    }
    if not theirs:
        return "steal" if deeds.deed_of(edict) is deeds.STEAL else "other"
    if min(theirs.values()) > 0:
        return "cede" if "territory" in theirs else "gift"
    if max(theirs.values()) > 0:
        return "other"
    return "invade" if "territory" in theirs else "raid" if "resources" in theirs else "sabotage"
