"""How long a page stays on each move, at court and in the field."""

from collections.abc import Collection

from crownlands.core.events import Event
from crownlands.games.colonise.pages import screen as field
from crownlands.games.nanoregent.pages import pace as court
from crownlands.games.regency.engine.decrees import KINDS
from crownlands.games.regency.engine.month import is_of_court


def hold(events: list[Event], own: bool) -> int:
    """For how many milliseconds a page stays on the move that caused these events."""
    if not events or not is_of_court(events[0]):
        return field.hold(events, own) + court.event_hold(events)
    # A month has its marches to show as well, so only decrees are dwelt on.
    return round(court.hold(events, own) * (1.2 if has_decree(events) else 0.7))


def glance(events: list[Event], roles: Collection[str]) -> int | None:
    """As at NanoRegent's court. A decree changes the map, which is everyone's business."""
    if not events or not is_of_court(events[0]) or has_decree(events):
        return None
    return court.glance(events, roles)


def has_decree(events: list[Event]) -> bool:
    edicts = (event.facts.get("entry", event.facts).get("edict") for event in events)
    return any(edict["outcome"] in KINDS for edict in edicts if edict)
