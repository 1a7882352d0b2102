"""Deleting tables, which needs no readable log, and never takes a campaign's history unasked."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted
from crownlands.storage.errors import Damaged, WriteConflict
from crownlands.storage.rows import EpisodeRow, TableRow
from crownlands.storage.store import Store
from crownlands.tables.access.grants import Credentials
from crownlands.tables.errors import Forbidden
from crownlands.tables.table import Table


def delete(store: Store, id: str, may: Callable[[TableRow], bool], *, campaign: bool) -> list[str]:
    """Delete a table or its campaign, and give the ids. `may` says if the asker hosts a table."""
    while True:
        row = store.tables.get(id)
        if not may(row):
            raise Forbidden("Only the table’s host may do that.")
        episodes = store.tables.episodes(row.campaign or id)
        ids = [episode.id for episode in episodes]
        if campaign and not all(may(store.tables.get(each)) for each in ids):
            raise Forbidden("Only whoever hosts all of a campaign’s episodes may delete it.")
        if not campaign and is_continued(episodes, id) and _is_history(store, row):
            raise IllegalMove(
                "Later episodes keep their Chronicle in this one. Delete them first, "
                f"or the whole campaign of {counted(len(ids), 'episode')}."
            )
        gone = ids if campaign else [id]
        with suppress(WriteConflict):
            store.tables.delete(gone, row.campaign or id, ids)
            return gone


def hosts(credentials: Credentials) -> bool:
    """Whether they are a host's. It needs no log, as a host's grant is deleted when revoked."""
    return (
        credentials.creator or credentials.owner or any(grant.host for grant in credentials.grants)
    )


def is_continued(episodes: Sequence[EpisodeRow], id: str) -> bool:
    """Whether the campaign has an episode later than this one."""
    return any(
        each.id == id and each.number < other.number for each in episodes for other in episodes
    )


def _is_history(store: Store, row: TableRow) -> bool:
    """Whether later episodes can have read it, which takes a finished and undamaged table."""
    try:
        return Table(store, row).state.match.over
    except Damaged:
        return False
