"""Which roles the people at this keyboard play. They are those of the table's host."""

from crownlands.core.seats import DICE
from crownlands.storage.store import Store
from crownlands.tables.access import links, seating
from crownlands.tables.access.grants import Access, Credentials
from crownlands.tables.change import Actor
from crownlands.tables.state import TableState
from crownlands.tables.table import Table
from crownlands.terminal.io.prompter import Prompter, Quit

CREDENTIALS = Credentials("", creator=True)


def take_host_roles(prompter: Prompter, store: Store, table: Table) -> None:
    """Take the host's roles at a table made elsewhere, and tell its players. Raises Quit."""
    if table.state.match.over or links.is_owners_own(store, table.creator, table.options):
        return
    if table.setup.game.seals:
        prompter.screen.say(
            "This table was made in a browser or by a program. To play here you take up its "
            "host’s places and see their secrets, and everyone at the table is told."
        )
        if not prompter.run(lambda: prompter.confirm("Play here?", default=False)):
            raise Quit
    table.write(Actor(), seating.adopt)


def access_at(state: TableState) -> Access:
    """The rights of this keyboard: every role that is not a bot's, a guest's or left for one."""
    return state.access(CREDENTIALS) or Access()


def due(state: TableState) -> str | None:
    """The role here that the game waits for."""
    roles, options = access_at(state).roles, state.history.options
    if options.gathering:
        return None
    if state.match.awaiting == [DICE] and options.dice == "auto":
        return DICE if roles else None
    return next((role for role in state.awaited if role in roles), None)


def able_to_move(state: TableState) -> list[str]:
    """The roles here that have some move to make, in turn or out of it."""
    if state.history.options.gathering:
        return []
    roles = (role for role in access_at(state).roles if role != DICE)
    return [role for role in roles if state.match.seen_by(role).ask().options]
