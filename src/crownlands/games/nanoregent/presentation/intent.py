"""What an edict means for its target, as the history and the bots' stories both judge it."""

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.presentation import deeds

HARMFUL = ("invade", "raid", "sabotage", "steal")
FRIENDLY = ("gift", "cede")
_BY_OUTCOME = {"territory": "invade", "resources": "raid", "create": "impose"}
_BY_OUTCOME |= {"increase": "other", "story": "other"}


def intent_of(edict: Json) -> str:
    """One of `HARMFUL` or `FRIENDLY`, or "impose" for a new Aspect, or "other".

    It is "own" with no target, and "poach" if it has one but would change only its declarer.
    """
    if "target" not in edict:
        return "own"
    if "changes" not in edict:
        return _BY_OUTCOME.get(edict["outcome"], "poach")
    aimed = [change for change in edict["changes"] if change["country"] == edict["target"]]
    theirs = {change["pool"]: change["amount"] for change in aimed if ":" not in change["pool"]}
    if not theirs:
        return "steal" if deeds.deed_of(edict) is deeds.STEAL else "other" if aimed else "poach"
    if min(theirs.values()) > 0:
        return "cede" if "territory" in theirs else "gift"
    if max(theirs.values()) > 0:
        return "other"
    return "invade" if "territory" in theirs else "raid" if "resources" in theirs else "sabotage"
