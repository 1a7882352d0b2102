"""The news of a month or a round, for a group's channel."""

from crownlands.core.prose import listed
from crownlands.tables.access.grants import Access
from crownlands.tables.reader import TableReader
from crownlands.tables.table import Table
from crownlands.web.game_pages import pages_of
from crownlands.web.views.table.scene import PageQuery, Scene


def headline(reader: TableReader, table: Table, chapter: str, *, last: bool) -> str:
    """It is drawn from a spectator's scene, and so holds no secret."""
    pages = pages_of(table.setup.game)
    scene = Scene(reader, table, Access(), PageQuery(), pages.hold)
    lines = [pages.headline(scene, chapter)]
    if last:
        winners = [*map(scene.name, scene.match.engine.winners)]
        lines.append(
            f"The game is over: {listed(winners)} won." if winners else "The game is over."
        )
    return "\n".join(filter(None, lines)) or f"{chapter} is over."
