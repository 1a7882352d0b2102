"""What a table is waiting for from one browser, and which of its months or rounds are over."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crownlands import catalog
from crownlands.tables.access.grants import TERMINAL, Access
from crownlands.tables.flow.orders import answerable
from crownlands.tables.log.history import LogEntry
from crownlands.tables.state import TableState

REWIND = "rewind request"
"""The subject of a wait for agreement to go back."""


class Wait(NamedTuple):
    """A table's wait for one browser."""

    subject: str
    """The question. A rewind or an undo that leads back to it does not change its name."""
    deadline: float | None = None


def has_company(state: TableState, access: Access) -> bool:
    """Whether the browser holds a place, and another person holds one too."""
    held = set(filter(state.history.options.is_held, state.places))
    return bool(access.places and held - {*access.places})


def is_present(access: Access, here: set[str]) -> bool:
    return not here.isdisjoint(access.places) or (access.creator and TERMINAL in here)


def wait_for(state: TableState, access: Access) -> Wait | None:
    """The wait for a browser, leaving out what the table answers by itself for someone away."""
    if state.match.over or not has_company(state, access):
        return None
    answered = {*answerable(state), *state.prompted}
    roles = [role for role in state.awaited if role in access.roles and role not in answered]
    due, request = state.history.due, state.history.request
    deadline = min((due[role] for role in roles if role in due), default=None)
    # A request comes first, as it lapses if the player moves instead. Their time still runs.
    if request and request.waits_for(access.places):
        return Wait(REWIND, deadline)
    if not roles:
        return None
    return Wait(state.held or state.match.engine.question(roles[0]) or "", deadline)


def chapter_now(state: TableState) -> str:
    """The month or the round that is being played, if the game has such things."""
    latest = (
        found for entry in reversed(state.history.line) if (found := [*_begun(state, [entry])])
    )
    return next(latest, [""])[-1]


def chapters_over(state: TableState) -> list[str]:
    """The months or rounds that have ended. A finished game that has none counts as one."""
    begun = list(_begun(state, state.history.line))
    return (begun or [""]) if state.match.over else begun[:-1]


def _begun(state: TableState, entries: Iterable[LogEntry]) -> Iterator[str]:
    events = (event for entry in entries for event in entry.events if event.only is None)
    return filter(None, map(catalog.words(state.match.setup.game).chapter, events))
