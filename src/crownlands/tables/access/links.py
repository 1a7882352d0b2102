"""Links that let a browser in. Only their digests are stored."""

from collections.abc import Collection
from contextlib import suppress

from crownlands.core.errors import IllegalMove
from crownlands.core.seats import SPECTATOR
from crownlands.storage.errors import WriteConflict
from crownlands.storage.rows import Grant
from crownlands.storage.store import Store
from crownlands.tables.access.grants import (
    REPLAY,
    TERMINAL,
    derived_token,
    digest,
    new_token,
    right_of,
    right_to,
)
from crownlands.tables.options import Options
from crownlands.tables.state import TableState
from crownlands.tables.table import Table

MAX_GRANTS = 500
"""Links and browsers at one table."""


def link_token(store: Store, id: str, state: TableState, secret: str, wanted: Grant) -> str:
    """A link's token. The secret's holder gets the same one until its right is revoked."""
    since = state.history.revoked.get(right_of(wanted), 0)
    token = derived_token(secret, f"{id} {since} {right_of(wanted)}")
    if store.tokens.grant(id, digest(token)) is None:
        _check_room(store.tokens.grants(id))
        with suppress(WriteConflict):
            store.tokens.add(id, wanted._replace(digest=digest(token), seq=state.history.last))
    return token


def redeem(store: Store, id: str, state: TableState, token: str, visitor: str) -> Grant | None:
    """Give the browser what the token is good for, if anything, and say what that is."""
    grant = store.tokens.grant(id, digest(token))
    if grant is None or not state.accepts(grant):
        return None
    grants, right = store.tokens.grants(id), right_of(grant)
    if any(g.visitor == visitor and right_of(g) == right and state.accepts(g) for g in grants):
        return grant
    if not grant.once:
        _check_room(grants)
    held = grant._replace(digest=digest(new_token()), once=False, visitor=visitor)
    try:
        store.tokens.add(id, held, spent=grant.digest if grant.once else None)
    except WriteConflict:
        return None
    return grant


def is_owners_own(store: Store, creator: str | None, options: Options) -> bool:
    """Whether the server's owner made the table, on any cookie or in a terminal, or took it up."""
    if options.adopted or creator == TERMINAL:
        return True
    # A table with guests may be that of someone else who has the owner's link.
    return creator is not None and not options.online and store.tokens.is_owner(creator)


def carried(table: Table, seats: Collection[str], options: Options) -> list[Grant]:
    """The grants for the game that follows, with these seats and options.

    Browsers come along, to their places or else to watch. A link to the finished game does not.
    """
    state, before = table.state, table.options
    own = {seat for seat in seats if options.is_held(seat) and seat not in options.gm_runs}
    held = {*options.guests} | (own - {*before.guests, *before.free})
    grants = [g for g in table.grants() if g.visitor and g.role != REPLAY and state.accepts(g)]
    watching = {g.seq for g in grants if right_of(g) == right_to(SPECTATOR)}
    late = {seq for seq in watching if seq and table.match_at(state.history, seq).over}
    return [
        grant._replace(
            digest=digest(new_token()), role=grant.role if grant.role in held else SPECTATOR, seq=0
        )
        for grant in grants
        if not (right_of(grant) == right_to(SPECTATOR) and grant.seq in late)
    ]


def _check_room(grants: list[Grant]) -> None:
    if len(grants) >= MAX_GRANTS:
        raise IllegalMove(
            f"This table has its limit of {MAX_GRANTS} links and devices. "
            "The host can make room by withdrawing the invitation."
        )
