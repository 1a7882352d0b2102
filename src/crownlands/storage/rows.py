"""The values that pass to and from the store. It does not look inside their JSON or snapshots."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from crownlands.core.shapes import Json


class TableRow(NamedTuple):
    """A saved game, apart from its log. `schema.tables` describes the columns."""

    id: str
    setup: str
    options: str
    secret: bytes
    creator: str | None
    campaign: str | None
    due: float | None = None


class EntryRow(NamedTuple):
    """One entry of a log as UTF-8 JSON, with a snapshot of the game after it."""

    seq: int
    entry: bytes
    snapshot: bytes

    @property
    def size(self) -> int:
        return len(self.entry) + len(self.snapshot)


class EpisodeRow(NamedTuple):
    """One table of a campaign."""

    id: str
    number: int


class Grant(NamedTuple):
    """A right at one table, held by whoever has a token, or by one browser."""

    digest: str
    role: str
    host: bool = False
    invited: bool = False
    once: bool = False
    """Whether it is spent by the first browser that opens its link."""
    visitor: str | None = None
    seq: int = 0
    """The table's last entry when it was issued."""


class Receipt(msgspec.Struct, frozen=True):
    """What is kept of the request that made a table, to answer its repeats."""

    salt: str
    roles: list[str]


class NewTable(NamedTuple):
    """All that is stored of a table as it is made."""

    row: TableRow
    grants: Sequence[Grant]
    log: Sequence[EntryRow]
    made_by: tuple[str, Receipt] | None = None
    """The digest of a request that must make no second table, and its receipt."""
    attempt: tuple[str, str] | None = None
    """The browser that is making an attempt at a shipped scenario, and the name of that."""


class ResultRow(NamedTuple):
    """How one seat did in a scenario. It is credited to the browsers that hold the seat."""

    scenario: str
    seat: str
    creator: str | None
    """The table's creator, if the seat is theirs, as they hold it with no grant."""
    stars: int
    round: int


class TableWrite(NamedTuple):
    """All that one change adds to a table. It is saved whole or not at all."""

    id: str
    request: str | None
    answer: Json
    """What a repeat of the `request` is to be told."""
    log: Sequence[EntryRow] = ()
    columns: Mapping[str, object] = {}
    """New values for the table's row."""
    revoked: Sequence[Grant] = ()
    """Grants with the same right as one of these, and an earlier `seq`, are deleted."""
    grants: Sequence[Grant] = ()
    next_table: NewTable | None = None
    """A rematch or a next episode, which is made in the same commit."""
    results: Sequence[ResultRow] = ()
    """Those of a scenario that the change ends."""
