"""The other episodes of a table's campaign, as far as one visitor may read them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crownlands.tables.reader import TableReader
from crownlands.tables.table import Table

if TYPE_CHECKING:
    from crownlands.web.views.table.scene import Scene


class CampaignView:
    """Finds the tables that come before and after a scene's own."""

    def __init__(self, scene: "Scene", reader: TableReader, table: Table) -> None:
        self._scene, self._reader, self._table = scene, reader, table

    def episodes(self) -> list["Scene"]:
        """The scene itself, and the other episodes as a spectator sees them.

        Earlier episodes are this one's history. A later one takes a way into its own table.
        """
        own = self._scene
        if own.access.replay:
            return [own]
        tables = self._reader.episodes(self._table)
        scenes = (own if table.id == own.id else own.spectating(table) for table in tables)
        return [e for e in scenes if self._is_known(e.options.episode) or self.may_open(e)]

    def previous(self) -> "Scene | None":
        """The episode before, as a spectator sees it, whether or not the visitor may read it."""
        own = self._scene
        if own.options.episode == 1:
            return None
        tables = self._reader.episodes(self._table)
        earlier = [table for table in tables if table.options.episode < own.options.episode]
        return own.spectating(earlier[-1]) if earlier else None

    def damaged(self, read: Sequence["Scene"]) -> list[int]:
        """The numbers of those that `episodes` could not read, with 0 for an unreadable number."""
        if self._scene.access.replay:
            return []
        stored = self._reader.store.tables.episodes(self._table.campaign)
        found = {e.id for e in read}
        return [e.number for e in stored if e.id not in found and self._is_known(e.number)]

    def may_open(self, other: "Scene") -> bool:
        """Whether the visitor has a way into another episode's table."""
        table, access, store = other.campaign._table, self._scene.access, self._reader.store
        browser = store.devices.browser(access.holder)
        # The holder may be the server's owner, and this only a device that is linked to theirs.
        browser = browser._replace(owner=access.owner or (browser.owner and not browser.linked))
        grants = store.tokens.grants(table.id, access.holder)
        credentials = self._reader.credentials_with(table, other.options, browser, grants)
        return other is self._scene or table.state.access(credentials) is not None

    def _is_known(self, episode: int) -> bool:
        return episode <= self._scene.options.episode or self._scene.access.host
