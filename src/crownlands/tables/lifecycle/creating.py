"""Getting a new table ready to be saved: its first entries, its id and its tokens."""

import pickle
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from crownlands import setups
from crownlands.core.game import Setup
from crownlands.core.match import Match
from crownlands.core.records.annotations import check_annotations, of_scenario
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.records.seating import for_seats
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.text import distinct_names
from crownlands.storage.rows import EntryRow, Grant, NewTable, Receipt, TableRow
from crownlands.tables.access.grants import derived_token, digest, new_token
from crownlands.tables.flow.orders import next_due
from crownlands.tables.log import capacity
from crownlands.tables.log.history import History, LogEntry
from crownlands.tables.log.pending import PendingEntries
from crownlands.tables.options import Options, TableOrder, options_for
from crownlands.tables.serialising import packed_options, packed_setup, stored_options
from crownlands.tables.state import TableState, deadlines
from crownlands.tables.table import Table


class CreatedTable(NamedTuple):
    """A new table's id and tokens. The tokens themselves are stored nowhere."""

    id: str
    tokens: dict[str, str]
    host_token: str

    @classmethod
    def of(cls, id: str, receipt: Receipt, request: str) -> "CreatedTable":
        """Derive the tokens from the request, so that a repeat of it gets the same ones."""
        source = f"{receipt.salt} {request}"
        tokens = {role: derived_token(source, f"role {role}") for role in receipt.roles}
        return cls(id, tokens, derived_token(source, "host"))


class PreparedTable(NamedTuple):
    """A game in the form in which it is stored, which is quick to send between processes."""

    row: TableRow
    """With no id yet."""
    log: list[EntryRow]
    roles: list[str]

    def __reduce__(self) -> tuple[Any, ...]:
        # By columns, a long log pickles several times as fast as it does row by row.
        return _from_columns, (self.row, [*zip(*self.log, strict=True)], self.roles)

    def issue(
        self,
        creator: str | None,
        request: str | None = None,
        campaign: str | None = None,
        grants: Sequence[Grant] = (),
    ) -> tuple[NewTable, CreatedTable]:
        """Give the table an id and tokens. Saving it conflicts if the `request` has made one."""
        receipt = Receipt(new_token(), self.roles)
        created = CreatedTable.of(secrets.token_hex(8), receipt, request or new_token())
        issued = [Grant(digest(token), role) for role, token in created.tokens.items()]
        issued.append(Grant(digest(created.host_token), SPECTATOR, host=True))
        row = self.row._replace(id=created.id, creator=creator, campaign=campaign)
        made_by = (digest(request), receipt) if request else None
        name = stored_options(row).scenario
        attempt = (creator, name) if creator and name else None
        return NewTable(row, [*issued, *grants], self.log, made_by, attempt), created


def _from_columns(row: TableRow, columns: list[Any], roles: list[str]) -> PreparedTable:
    return PreparedTable(row, [*map(EntryRow, *columns)], roles)


def prepare(order: TableOrder) -> PreparedTable:
    """The table that an order asks for. Raises InvalidRecord."""
    setup = ordered(order)
    return begun(setup, options_for(order, setup))


def is_small(order: TableOrder) -> bool:
    """Whether preparing it costs less than asking a worker process to."""
    return len(pickle.dumps(order)) < 30_000


def ordered(order: TableOrder, after: Table | None = None) -> Setup:
    """The setup of a new game, which may be the episode `after` another. Raises InvalidRecord."""
    names = [seat.name for seat in order.seats]
    scenario = order.scenario and for_seats(order.scenario, names)
    if scenario and after:
        # A seed would give each episode the dice of the one before.
        scenario = replace(scenario, seed="")
    setup = setups.arrange(order.game, names, order.rules, order.map, order.position, scenario)
    check_annotations(of_scenario(scenario), names)
    distinct_names.check_setup(setup, after.setup.seats if after else ())
    inherited = capacity.state_bytes(after.state.match.engine) if after else 0
    capacity.check_start(setup, setup.game.start(setup), inherited)
    return setup


def begun(setup: Setup, options: Options) -> PreparedTable:
    """A table at the start of its game, with its own dice."""
    return prepared(new_log(setups.begin(setup, DiceSource(None)), options), secret_for(setup))


def secret_for(setup: Setup) -> bytes:
    """The secret of a new table's dice: a random one, unless its scenario has a seed."""
    seed = setup.scenario and setup.scenario.seed
    return new_secret(seed) if seed else new_secret()


def new_log(match: Match, options: Options) -> PendingEntries:
    """A log that holds only entry 0, the start."""
    log = PendingEntries(match, options)
    log.add(LogEntry(0))
    return log


def prepared(log: PendingEntries, secret: bytes) -> PreparedTable:
    """The table that has this log, once what is due has been rolled and timed."""
    options, match = log.options, log.match
    log.match = Match(match.setup, match.engine, DiceSource(secret, log.entries[-1].thrown))
    log.roll_what_is_due()
    if due := deadlines(None, TableState(History(options), log.match)):
        log.amend(due=due)
    watcher = (DICE,) if options.dice == "watcher" else ()
    state = TableState(History(options, due=due), log.match)
    setup, first_due = packed_setup(log.match.setup), next_due(state)
    row = TableRow("", setup, packed_options(options), secret, None, None, first_due)
    roles = [*log.match.seats, *log.match.engine.officials, *watcher, SPECTATOR]
    return PreparedTable(row, log.rows(), roles)
