"""Tokens, and what their holders may do."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from crownlands.core.game import Engine
from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.core.shapes import Json, quote
from crownlands.storage.rows import Grant
from crownlands.tables.errors import Forbidden
from crownlands.tables.options import Options, going_with, places

HOST = "host"
INVITATION = "invitation"
REPLAY = ""
"""The role of a replay link. No seat can have this name."""
TERMINAL = "terminal"
"""The creator of a table that the `crownlands` command made. No cookie has this digest."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def derived_token(secret: str, purpose: str) -> str:
    """A token that the secret's holder can be shown again, though only its digest is stored."""
    made = hmac.digest(secret.encode(errors="replace"), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(made[:24]).decode()


def digest(token: str) -> str:
    """All that is stored of a token. Tokens are random, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def right_to(role: str) -> str:
    return f"role {role}"


def rights_to(place: str, options: Options) -> list[str]:
    return [right_to(role) for role in going_with(place, options)]


def right_of(grant: Grant) -> str:
    """The name under which a log entry revokes the grant."""
    return HOST if grant.host else INVITATION if grant.invited else right_to(grant.role)


def grant_of(right: str) -> Grant:
    """A grant of that right, with no token yet."""
    if right in (HOST, INVITATION):
        return Grant("", SPECTATOR, host=right == HOST, invited=right == INVITATION)
    return Grant("", right.partition(" ")[2])


class Access(NamedTuple):
    """What one visitor may do at a table as it stands."""

    holder: str = ""
    """The digest of the token or the cookie."""
    roles: tuple[str, ...] = ()
    """The seats and officials that the holder moves for."""
    host: bool = False
    viewer: str = SPECTATOR
    """Whose view the holder gets without lifting a curtain."""
    places: tuple[str, ...] = ()
    """The places that are the holder's, even while a bot stands in."""
    invited: bool = False
    creator: bool = False
    owner: bool = False
    """Whether this is the server's owner, at a table that another browser or a program made."""
    replay: bool = False
    """Whether the holder has only a replay link, which gives this one game."""

    def mover(self, move: Json) -> str:
        """The role that makes a move: its `by`, or else the holder's first. Raises Forbidden."""
        if not self.roles:
            raise Forbidden("This token can watch, but not move.")
        role = move.get("by", self.roles[0])
        if role not in self.roles:
            raise Forbidden(f"This token cannot move for {quote(role)}.")
        return str(role)


class Credentials(NamedTuple):
    """The grants and the identity that a request has shown. `TableState.access` judges them."""

    holder: str
    grants: tuple[Grant, ...] = ()
    creator: bool = False
    """Whether this is the browser that made the table. It holds every place left to nobody."""
    owner: bool = False
    linked: bool = False
    """Whether they are a linked device's, which can be cut off with no entry in the log."""

    def access(self, engine: Engine[Any], seats: Sequence[str], options: Options) -> Access | None:
        # Shown as a token, a link that works once would let its giver look without spending it.
        held = {grant.role for grant in self.grants if not grant.once}
        if not (held or self.creator or self.owner):
            return None
        replay = held == {REPLAY} and not (self.creator or self.owner)
        # A table's first tokens are its maker's, who has no right to what is left for a guest.
        for place in options.free:
            if place == GM or not options.gathering:
                held -= {*going_with(place, options)}
        if self.creator:
            held |= {*filter(options.is_held, places(engine, seats, options))} - {*options.guests}
        own = [role for role in (*seats, *engine.officials, DICE) if role in held]
        roles = dict.fromkeys(role for place in own for role in going_with(place, options))
        run = options.gm_runs if GM in own else []
        people = [role for role in own if role != DICE and role not in run] or own
        people = [role for role in people if role not in options.lent] or people
        return Access(
            self.holder,
            tuple(role for role in roles if role not in options.bots),
            self.creator or self.owner or any(grant.host for grant in self.grants),
            people[0] if len(people) == 1 else SPECTATOR,
            tuple(own),
            any(grant.invited for grant in self.grants),
            self.creator,
            self.owner,
            replay,
        )
