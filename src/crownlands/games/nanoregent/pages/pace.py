"""How long a page stays on each move. Edicts that leave its players alone are hurried past."""

from collections.abc import Collection

from crownlands.core.events import Event
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.presentation.words import settles

_HOLDS = {"revealed": 1700, "opposed": 1500, "struck": 1800, "objected": 900, "all_sealed": 900}
_ROLL, _OPPOSED_ROLL, _AID, _EVENT = 2600, 4200, 3200, 6000
_ROUTINE, _NOTABLE = 450, 1900
"""For the results of other people's edicts."""


def hold(events: list[Event], own: bool) -> int:
    """For how many milliseconds a page stays on the move that caused these events."""
    return max(map(_hold, events), default=0) + event_hold(events)


def event_hold(events: list[Event]) -> int:
    """The part of a hold that is for reading what the game master or the timeline announced."""
    return _EVENT * any(event.kind == "happened" for event in events)


def _hold(event: Event) -> int:
    if settles(event):
        return _ROLL if event.facts["defence"] is None else _OPPOSED_ROLL
    return _AID if "aid" in event.facts else _HOLDS.get(event.kind, 0)


def glance(events: list[Event], roles: Collection[str]) -> int | None:
    """The shorter hold of a move that does not touch these roles. None leaves it its full one.

    It reads only public events, so no timing depends on a sealed card or an uncalled pledge.
    """
    if _sees_all(roles) or event_hold(events):
        return None
    if any(not _touched(event).isdisjoint(roles) for event in events):
        return None
    if any(map(settles, events)):
        last = any(event.kind in ("month", "ended") for event in events)
        return _ROUTINE if is_routine(events, roles) and not last else _NOTABLE
    # A reveal that people can object to is still seen, as the dice wait and nothing follows it.
    return 0 if any(event.kind == "revealed" for event in events) else None


def is_routine(events: list[Event], roles: Collection[str]) -> bool:
    """Whether these events settle an edict that was nobody's business but another country's."""
    settled = next(filter(settles, events))
    edict = settled.facts["entry"]["edict"]
    told = edict["outcome"] == "story" or "text" in edict or "world" in edict
    costly = any(event.kind in ("cities_lost", "struck") for event in events)
    alone = _touched(settled) == {settled.seat}
    return alone and not (told or costly or _sees_all(roles) or settled.seat in roles)


def _sees_all(roles: Collection[str]) -> bool:
    """Spectators and officials have no country, and so no edict matters less than another."""
    return not roles or GM in roles or DICE in roles


def _touched(event: Event) -> set[str]:
    """The seats whose edict, defence, Aspects or aid an event is about."""
    if event.kind != "revealed" and not settles(event):
        return set()
    facts: Json = event.facts
    entry = facts.get("entry", facts)
    used = [*facts["points"], *(facts.get("defence") or ())]
    seats = [entry["by"], entry.get("defender"), *facts.get("aid", ()), *map(pools.holder_of, used)]
    return set(filter(None, seats))
