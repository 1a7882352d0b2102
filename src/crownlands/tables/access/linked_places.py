"""Says in a table's log when linked devices hold places that were different people's."""

from collections.abc import Mapping, Sequence

from crownlands.core.prose import listed
from crownlands.storage.rows import Grant
from crownlands.tables.access.grants import HOST
from crownlands.tables.change import Change
from crownlands.tables.log.notes import Note
from crownlands.tables.options import Options
from crownlands.tables.state import TableState
from crownlands.tables.table import Table


def unannounced(
    table: Table, state: TableState, joining: Mapping[str, str] = {}, unsaved: Sequence[Grant] = ()
) -> list[list[str]]:
    """Each set of rival places that one visitor holds, of which the log says nothing yet.

    `joining` has the visitors of any cookies that are about to be linked.
    """
    history = state.history
    if not history.options.online or state.match.over:
        return []
    if not (linked := {**table.linked(), **joining}):
        return []
    held: dict[str, set[str]] = {visitor: set() for visitor in linked.values()}
    for grant in (*table.grants(), *unsaved):
        visitor = linked.get(grant.visitor or "")
        if visitor and state.accepts(grant):
            held[visitor].add(grant.role)
    if table.creator in linked:
        made = filter(history.options.is_held, state.places)
        held[linked[table.creator]] |= {*made} - {*history.options.guests}
    found = []
    for roles in held.values():
        places = [place for place in state.places if place in roles]
        if len({HOST if history.hosts(place) else place for place in places}) > 1:
            note, since = _note(history.options, places), max(map(history.held_since, places))
            if not any(entry.note == note and entry.seq >= since for entry in history.notes):
                found.append(places)
    return found


def announce(change: Change, joining: Mapping[str, str] = {}) -> None:
    for places in unannounced(change.table, change.preview(), joining, change.grants):
        change.note(_note(change.options, places))


def _note(options: Options, places: list[str]) -> Note:
    return Note("linked", detail=listed([options.title_of(place) for place in places]))
