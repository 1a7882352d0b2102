"""Asks the designer before a request replaces or drops anyone's work.

Such a request is answered with a question and a token, and changes nothing. The page shows the
question, and repeats the request with the token. The token names what would be lost, so an
answer that comes late agrees to nothing that has been written since.
"""

import json
from collections.abc import Collection
from hashlib import blake2s
from typing import NamedTuple


class ConfirmationNeeded(Exception):
    """Stops a request until the designer agrees to what it would lose."""

    def __init__(self, question: str, yes: str, no: str, token: str) -> None:
        self.asked = {"question": question, "yes": yes, "no": no, "token": token}


class Confirmations(NamedTuple):
    """The tokens of the questions to which the designer has said yes, for one request."""

    tokens: Collection[str] = ()

    def require(self, question: str, yes: str, at_stake: object, no: str = "Keep it") -> None:
        """Raise ConfirmationNeeded, unless the designer has agreed to lose just that."""
        if (token := digest(at_stake)) not in self.tokens:
            raise ConfirmationNeeded(question, yes, no, token)


def digest(value: object) -> str:
    return blake2s(json.dumps(value, sort_keys=True).encode(), digest_size=12).hexdigest()
