"""Links that let a browser in. Only their digests are stored."""

from contextlib import suppress

from crownlands.core.errors import IllegalMove
from crownlands.tables.access import Grant, derived_token, digest, new_token
from crownlands.tables.errors import Clash
from crownlands.tables.store import Store
from crownlands.tables.table import Standing

MAX_GRANTS = 500
"""Links and browsers at one table."""


def link_token(store: Store, id: str, now: Standing, secret: str, wanted: Grant) -> str:
    """The same token whenever the secret's holder asks, until the right is revoked."""
    since = now.history.revoked.get(wanted.right, 0)
    token = derived_token(secret, f"{id} {since} {wanted.right}")
    if store.grant(id, digest(token)) is None:
        _check_room(store.grants(id))
        with suppress(Clash):
            store.add_grant(id, wanted._replace(digest=digest(token), seq=now.history.last))
    return token


def redeem(store: Store, id: str, now: Standing, token: str, visitor: str) -> bool:
    """Give the browser what the token is good for, and say whether it was good for anything."""
    grant = store.grant(id, digest(token))
    if grant is None or not now.honours(grant):
        return False
    grants = store.grants(id)
    if any(g.visitor == visitor and g.right == grant.right and now.honours(g) for g in grants):
        return True
    if not grant.once:
        _check_room(grants)
    held = grant._replace(digest=digest(new_token()), once=False, visitor=visitor)
    try:
        store.add_grant(id, held, spent=grant.digest if grant.once else None)
    except Clash:
        return False
    return True


def _check_room(grants: list[Grant]) -> None:
    if len(grants) >= MAX_GRANTS:
        raise IllegalMove(
            f"This table has its limit of {MAX_GRANTS} links and devices. "
            "The host can make room by withdrawing the invitation."
        )
