"""Tokens, and what their holders may do."""

import hashlib
import secrets
from typing import NamedTuple

from crownlands.core.seats import DICE, SPECTATOR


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

    @property
    def viewer(self) -> str:
        """Whose view the holder gets without choosing a seat."""
        players = [role for role in self.roles if role != DICE] or self.roles
        return players[0] if len(players) == 1 else SPECTATOR
