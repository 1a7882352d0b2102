"""What a finished scenario adds to its players' progress, and reading that back."""

from crownlands.catalog import scenarios
from crownlands.catalog.results import result_of
from crownlands.storage.queries.progress import BestResult
from crownlands.storage.rows import ResultRow
from crownlands.storage.store import Store
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.state import TableState


def counts(state: TableState) -> bool:
    """Whether the game earns progress: it was started by name, and no seat changed hands alone."""
    history = state.history
    # Among guests the computer stands in for whoever is away, and that must spoil nobody's game.
    swapped = not history.options.online and any(
        entry.note and entry.note.kind in ("bot", "take") for entry in history.notes
    )
    return history.options.scenario is not None and not swapped


def earned(state: TableState, creator: str | None) -> list[ResultRow]:
    """The results of the people at a table, if its game is over and counts."""
    options, setup = state.history.options, state.match.setup
    if not (options.scenario and setup.scenario and state.match.over and counts(state)):
        return []
    sides = setup.seats if is_for_groups(options.scenario) else setup.scenario.people(setup.seats)
    rows = []
    for seat in sides:
        result = result_of(setup, state.match.engine, seat)
        if result and seat not in (*options.bots, *options.gm_runs):
            maker = None if seat in options.guests else creator
            rows.append(ResultRow(options.scenario, seat, maker, result.stars, result.round))
    return rows


def is_for_groups(name: str) -> bool:
    """Whether people may play any of the scenario's seats, as they may in a setting."""
    return any(each.name == name and each.kind == "settings" for each in scenarios.shipped())


def played(store: Store, cookie: str) -> dict[str, BestResult | None]:
    """The scenarios that a browser has begun, the latest first, each with any result.

    The server's owner has one progress, on every browser and in the terminal.
    """
    visitor = _keeper(store, cookie)
    return store.progress.played(visitor, with_owners=visitor == TERMINAL)


def next_attempt(store: Store, cookie: str, name: str) -> int:
    """The number of a browser's next table of a scenario, from 1."""
    visitor = _keeper(store, cookie)
    return store.progress.attempts(name, visitor, with_owners=visitor == TERMINAL) + 1


def _keeper(store: Store, cookie: str) -> str:
    return TERMINAL if store.devices.is_pooled(cookie) else store.devices.browser(cookie).visitor
