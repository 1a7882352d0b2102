"""Chapter 17: the game master's events, and the timeline's."""

import msgspec
from msgspec import UNSET

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.shapes import check_name, quote, suggest
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.engine.entries import PastEvent
from crownlands.games.nanoregent.engine.moves import Announce
from crownlands.games.nanoregent.engine.ruleset import EventChange, PlannedEvent
from crownlands.games.nanoregent.engine.state import WORLD, Change, State


def check_event(state: State, event: Announce | PlannedEvent) -> None:
    """Refuse an event that no game under these rules could have (N17.1, N17.2)."""
    limits = state.rules.table
    pools.check_text(event.title, limits.title_length, "An event’s title")
    if event.text is not UNSET:
        pools.check_text(event.text, limits.text_length, "An event’s text")
    for change in event.changes or []:
        _check_change(state, change)


def _check_change(state: State, change: EventChange) -> None:
    pool, holder = change.pool, pools.holder_of(change.pool)
    if not change.amount:
        raise IllegalMove(f"The change to {quote(pool)} cannot be 0.")
    if holder is None:
        if pool not in (known := [*state.rules.setup.stats, *state.holdings]):
            raise IllegalMove(f"There is no pool {quote(pool)}. {suggest(pool, known)}")
        return
    if holder == WORLD and not state.rules.aspects.world:
        raise IllegalMove("The world holds no Aspects under these rules.")
    if change.country is not UNSET:
        raise IllegalMove(f"{quote(pool)} names its holder, so its change takes no 'country'.")
    pools.check_aspect_name(state, pool.partition(":")[2])


def check_timeline(state: State, where: str) -> None:
    """Raise InvalidRecord for a faulty event in the ruleset."""
    for name, event in state.rules.timeline.items():
        check_name(name, f"{where}.timeline: the event")
        try:
            check_event(state, event)
        except IllegalMove as error:
            raise InvalidRecord(f"{where}.timeline.{name}: {error}") from None


def check_announce(state: State, move: Announce) -> None:
    """N17.4"""
    if state.current is not None:
        raise IllegalMove("An event is announced only while no edict is on the table.")
    check_event(state, move)
    seats = state.seats
    for change in move.changes or []:
        named = (
            (pools.holder_of(change.pool) or None) if change.country is UNSET else change.country
        )
        if named is not None and named not in seats:
            raise IllegalMove(f"There is no seat {quote(named)}. {suggest(named, seats)}")


def announce(state: State, move: Announce) -> None:
    _happen(state, move, "N17.4", move.by)


def follow_timeline(state: State) -> None:
    """Make this month's planned events happen, in name order (N17.5)."""
    timeline = state.rules.timeline
    for name in sorted([name for name, event in timeline.items() if event.month == state.month]):
        _happen(state, timeline[name], "N17.5", None)


def _happen(state: State, event: Announce | PlannedEvent, rule: str, by: str | None) -> None:
    """N17.3"""
    made: list[Change] = []
    for change in event.changes or []:
        for seat in _reached(state, change):
            made.append(pools.change_within_limits(state, seat, change.pool, change.amount))
    past = PastEvent(state.month, len(state.chronicle), event.title, event.text, event.changes)
    state.past_events = (*state.past_events, past)
    changes = [list(change) for change in made if change.amount]
    state.tell("happened", rule, by, event=msgspec.to_builtins(past), changes=changes)
    pools.apply_limits(state)


def _reached(state: State, change: EventChange) -> list[str]:
    """The countries that a change is for, or the world. Anyone else is passed over."""
    holder = pools.holder_of(change.pool)
    if holder == WORLD:
        return [WORLD]
    named = change.country if holder is None else holder
    return [seat for seat in state.countries if named is UNSET or seat == named]
