"""Dice that can be checked afterwards. docs/formats.md gives the method."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, final

from crownlands.core.game import Throw
from crownlands.core.records.record import Proof
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json

_FATE_MARKS = {"+": 1, "+1": 1, "1": 1, "0": 0, "o": 0, "-": -1, "-1": -1}


def typed_fate(typed: str) -> list[tuple[str, int | None]]:
    """Read typed Fate dice, as `+ 0 -` or `1 0 -1`: each mark, with its face if it is one."""
    marks = re.findall(r"[+-]1?|[^\s,;/]", typed.lower().replace("−", "-").replace("–", "-"))
    return [(mark, _FATE_MARKS.get(mark)) for mark in marks]


def new_secret(seed: object = None, purpose: str = "dice") -> bytes:
    """A secret to draw dice from: a random one, or the one that a seed stands for."""
    if seed is None:
        return secrets.token_bytes(32)
    return hashlib.sha256(f"crownlands {purpose} {seed}".encode()).digest()


def commitment(secret: bytes) -> str:
    """The hash of a secret, which is published before any roll."""
    return hashlib.sha256(secret).hexdigest()


def die(secret: bytes, number: int, faces: Sequence[int]) -> int:
    """The face of a game's die `number`, counted from 0."""
    fair = 2**64 - 2**64 % len(faces)
    attempt = 0
    while True:
        code = _keyed(secret).copy()
        code.update(b"%d:%d" % (number, attempt))
        value = int.from_bytes(code.digest()[:8])
        if value < fair:
            return faces[value % len(faces)]
        attempt += 1


@lru_cache(maxsize=64)
def _keyed(secret: bytes) -> hmac.HMAC:
    """Copying this takes half as long as setting the key for each die."""
    return hmac.new(secret, digestmod="sha256")


@final
class DiceSource:
    """A game's dice: the secret they come from, and how many have been thrown. It never changes."""

    __slots__ = ("hash", "secret", "thrown")

    def __init__(self, secret: bytes | None, thrown: int = 0, hash: str | None = None) -> None:
        self.secret = secret
        self.thrown = thrown
        self.hash = hash
        """The hash that a loaded record gave."""

    def __reduce__(self) -> tuple[Any, ...]:
        return DiceSource, (self.secret, self.thrown, self.hash)

    @classmethod
    def of(cls, proof: Proof | None) -> "DiceSource":
        """The dice of a record, from before its first roll."""
        if proof is None:
            return cls(new_secret())
        return cls(bytes.fromhex(proof.secret) if proof.secret else None, 0, proof.hash)

    def faces(self, throw: Throw) -> list[int]:
        """What the next dice show. `after` moves on past them."""
        assert self.secret is not None
        return [die(self.secret, self.thrown + n, throw.faces) for n in range(throw.dice)]

    def after(self, throw: Throw) -> "DiceSource":
        return DiceSource(self.secret, self.thrown + throw.dice, self.hash)

    def proof(self, moves: Iterable[tuple[Json, bool]], *, reveal: bool) -> Proof:
        """The proof for a record. `moves` pairs each move with whether it was a verified roll."""
        unverified = [
            number
            for number, (move, verified) in enumerate(moves, 1)
            if move["by"] == DICE and not verified
        ]
        secret = self.secret.hex() if self.secret and reveal else None
        return Proof(self.hash or commitment(self.secret or b""), secret, unverified)
