"""Tokens, and what their holders may do."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import NamedTuple, Self

from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.tables.options import Options


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    """All that is stored of a token. Tokens are random, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Access(NamedTuple):
    holder: str
    """The digest of the token or the cookie."""
    roles: tuple[str, ...]
    """The seats and officials that the holder moves for."""
    host: bool
    viewer: str
    """Whose view the holder gets without lifting a curtain."""

    @classmethod
    def of(cls, holder: str, roles: Sequence[str], options: Options, *, host: bool) -> Self:
        """The game master's own countries come with that role."""
        own = options.gm_runs if GM in roles else []
        people = [role for role in roles if role != DICE and role not in own] or roles
        viewer = people[0] if len(people) == 1 else SPECTATOR
        return cls(holder, tuple(dict.fromkeys([*roles, *own])), host, viewer)
