"""Deleting tables, which needs no readable log, and never takes a campaign's history unasked."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted
from crownlands.storage.store import EpisodeRow, Store, TableRow
from crownlands.tables.access.grants import Credentials
from crownlands.tables.errors import Damaged, Forbidden, WriteConflict
from crownlands.tables.table import Table


def delete(store: Store, id: str, may: Callable[[TableRow], bool], *, campaign: bool) -> list[str]:
    """Gives the ids of what went. `may` says whether the asker hosts a table."""
    while True:
        row = store.table(id)
        if not may(row):
            raise Forbidden("Only the table’s host may do that.")
        episodes = store.episodes(row.campaign or id)
        known = [episode.id for episode in episodes]
        if campaign and not all(may(store.table(each)) for each in known):
            raise Forbidden("Only whoever hosts all of a campaign’s episodes may delete it.")
        if not campaign and is_continued(episodes, id) and _is_history(store, row):
            raise IllegalMove(
                "Later episodes keep their Chronicle in this one. Delete them first, "
                f"or the whole campaign of {counted(len(known), 'episode')}."
            )
        gone = known if campaign else [id]
        with suppress(WriteConflict):
            store.delete_tables(gone, row.campaign or id, known)
            return gone


def hosts(credentials: Credentials) -> bool:
    """With no log to ask. A host's grant is deleted as it is revoked, so a stored one holds."""
    return (
        credentials.keeper or credentials.owner or any(grant.host for grant in credentials.grants)
    )


def is_continued(episodes: Sequence[EpisodeRow], id: str) -> bool:
    """Whether the campaign has an episode later than this one."""
    return any(
        each.id == id and each.number < other.number for each in episodes for other in episodes
    )


def _is_history(store: Store, row: TableRow) -> bool:
    """No later episode comes from an unfinished one, and none can read a damaged one."""
    try:
        return Table(store, row).now.match.over
    except Damaged:
        return False
