"""Getting a new table ready to be saved: its first entries, its id and its tokens."""

import pickle
import secrets
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from crownlands import setups
from crownlands.core.dice import DiceSource, new_secret
from crownlands.core.game import Setup
from crownlands.core.match import Match
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.text import distinct_names
from crownlands.storage.store import NewTable, Packed, Receipt, TableRow
from crownlands.tables import capacity
from crownlands.tables.access.grants import Grant, derived_token, digest, new_token
from crownlands.tables.history import History
from crownlands.tables.options import Options, TableOrder, options_for
from crownlands.tables.pending import PendingEntries
from crownlands.tables.table import Table, TableState, deadlines, packed_setup


class Opened(NamedTuple):
    """A new table. Its tokens are known only here."""

    id: str
    tokens: dict[str, str]
    host_token: str

    @classmethod
    def of(cls, id: str, receipt: Receipt, request: str) -> "Opened":
        """The same request gets the same tokens, though the database holds neither it nor them."""
        source = f"{receipt.salt} {request}"
        tokens = {role: derived_token(source, f"role {role}") for role in receipt.roles}
        return cls(id, tokens, derived_token(source, "host"))


class Prepared(NamedTuple):
    """A game in the form in which it is stored, which is quick to send between processes."""

    setup: str
    options: str
    secret: bytes
    due: float | None
    log: list[Packed]
    roles: list[str]

    def issue(
        self,
        keeper: str | None,
        request: str | None = None,
        campaign: str | None = None,
        grants: Sequence[Grant] = (),
    ) -> tuple[NewTable, Opened]:
        """With a `request`, saving the table clashes if that request has made one already."""
        receipt = Receipt(new_token(), self.roles)
        opened = Opened.of(secrets.token_hex(8), receipt, request or new_token())
        issued = [Grant(digest(token), role) for role, token in opened.tokens.items()]
        issued.append(Grant(digest(opened.host_token), SPECTATOR, host=True))
        row = TableRow(opened.id, self.setup, self.options, self.secret, keeper, campaign, self.due)
        made_by = (digest(request), receipt) if request else None
        return NewTable(row, [*issued, *grants], self.log, made_by), opened


def prepare(order: TableOrder) -> Prepared:
    """Raises InvalidRecord."""
    setup = ordered(order)
    return begun(setup, options_for(order, setup))


def is_small(order: TableOrder) -> bool:
    """Whether preparing it costs less than asking a worker process to."""
    return len(pickle.dumps(order)) < 30_000


def ordered(order: TableOrder, after: Table | None = None) -> Setup:
    """The setup of a new game, which may be the episode `after` another. Raises InvalidRecord."""
    names = [seat.name for seat in order.seats]
    setup = setups.arrange(order.game, names, order.rules, order.map, order.position)
    distinct_names.check_setup(setup, after.setup.seats if after else ())
    inherited = capacity.state_bytes(after.now.match.engine) if after else 0
    capacity.check_start(setup, setup.game.start(setup), inherited)
    return setup


def begun(setup: Setup, options: Options) -> Prepared:
    secret = new_secret()
    return prepared(first_draft(setups.begin(setup, DiceSource(secret))), options, secret)


def first_draft(match: Match) -> PendingEntries:
    draft = PendingEntries(match, seq=0, thrown=0)
    draft.note_start()
    return draft


def prepared(draft: PendingEntries, options: Options, secret: bytes) -> Prepared:
    draft.roll_what_is_due(options)
    if due := deadlines(None, TableState(History(options), draft.match)):
        draft.amend(due=due)
    watcher = (DICE,) if options.dice == "watcher" else ()
    return Prepared(
        packed_setup(draft.match.setup),
        msgspec.json.encode(options).decode(),
        secret,
        min(due.values(), default=None),
        [each.packed() for each in draft.log],
        [*draft.match.seats, *draft.match.engine.officials, *watcher, SPECTATOR],
    )
