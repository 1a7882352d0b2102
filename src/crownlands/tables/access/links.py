"""Links that let a browser in. Only their digests are stored."""

from collections.abc import Collection
from contextlib import suppress

from crownlands.core.errors import IllegalMove
from crownlands.core.seats import SPECTATOR
from crownlands.storage.store import Store
from crownlands.tables.access.grants import (
    REPLAY,
    TERMINAL,
    Credentials,
    Grant,
    derived_token,
    digest,
    new_token,
    right_to,
)
from crownlands.tables.errors import WriteConflict
from crownlands.tables.options import Options
from crownlands.tables.table import Table, TableState

MAX_GRANTS = 500
"""Links and browsers at one table."""


def link_token(store: Store, id: str, now: TableState, secret: str, wanted: Grant) -> str:
    """The same token whenever the secret's holder asks, until the right is revoked."""
    since = now.history.revoked.get(wanted.right, 0)
    token = derived_token(secret, f"{id} {since} {wanted.right}")
    if store.grant(id, digest(token)) is None:
        _check_room(store.grants(id))
        with suppress(WriteConflict):
            store.add_grant(id, wanted._replace(digest=digest(token), seq=now.history.last))
    return token


def redeem(store: Store, id: str, now: TableState, token: str, visitor: str) -> Grant | None:
    """Give the browser what the token is good for, if anything, and say what that is."""
    grant = store.grant(id, digest(token))
    if grant is None or not now.honours(grant):
        return None
    grants = store.grants(id)
    if any(g.visitor == visitor and g.right == grant.right and now.honours(g) for g in grants):
        return grant
    if not grant.once:
        _check_room(grants)
    held = grant._replace(digest=digest(new_token()), once=False, visitor=visitor)
    try:
        store.add_grant(id, held, spent=grant.digest if grant.once else None)
    except WriteConflict:
        return None
    return grant


def browser_credentials(
    store: Store, id: str, keeper: str | None, options: Options, visitor: str
) -> Credentials:
    """The server's owner hosts every table, but has the host's places only at their own."""
    grants = tuple(store.grants(id, visitor))
    if visitor == keeper or not store.is_owner(visitor):
        return Credentials(visitor, grants, keeper=visitor == keeper)
    guest = any(grant.role in options.guests for grant in grants)
    return Credentials(
        visitor, grants, not guest and is_owners_own(store, keeper, options), owner=True
    )


def is_owners_own(store: Store, keeper: str | None, options: Options) -> bool:
    """Whether the server's owner made the table, on any cookie or in a terminal, or took it up."""
    if options.adopted or keeper == TERMINAL:
        return True
    # A table with guests may be that of someone else who has the owner's link.
    return keeper is not None and not options.online and store.is_owner(keeper)


def carried(table: Table, seats: Collection[str], options: Options) -> list[Grant]:
    """The grants for the game that follows, with these seats and options.

    Browsers come along, to their places or else to watch. A link to the finished game does not.
    """
    now, before = table.now, table.options
    own = {seat for seat in seats if options.is_held(seat) and seat not in options.gm_runs}
    held = {*options.guests} | (own - {*before.guests, *before.free})
    grants = [g for g in table.grants() if g.visitor and g.role != REPLAY and now.honours(g)]
    watching = {g.seq for g in grants if g.right == right_to(SPECTATOR)}
    late = {seq for seq in watching if seq and table.match_at(now.history, seq).over}
    return [
        grant._replace(
            digest=digest(new_token()), role=grant.role if grant.role in held else SPECTATOR, seq=0
        )
        for grant in grants
        if not (grant.right == right_to(SPECTATOR) and grant.seq in late)
    ]


def _check_room(grants: list[Grant]) -> None:
    if len(grants) >= MAX_GRANTS:
        raise IllegalMove(
            f"This table has its limit of {MAX_GRANTS} links and devices. "
            "The host can make room by withdrawing the invitation."
        )
