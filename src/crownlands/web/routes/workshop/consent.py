"""Asking before a request replaces or drops anyone's work.

Such a request is answered with a question and a token, and changes nothing. The page shows the
question, and repeats the request with `?agreed=TOKEN`. The token names what would be lost, so an
answer that comes late agrees to nothing that has been written since.
"""

import json
from collections.abc import Callable, Coroutine
from hashlib import blake2s
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from crownlands.web.routes.api import json_response


class Question(Exception):
    """Stops a request until the person agrees."""

    def __init__(self, text: str, yes: str, token: str, no: str = "Keep it") -> None:
        self.asked = {"question": text, "yes": yes, "no": no, "token": token}


class AskingRoute(APIRoute):
    """A route that may answer with a `Question`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_ask(request: Request) -> Response:
            try:
                return await handle(request)
            except Question as question:
                return json_response(question.asked)

        return handle_or_ask


def digest(value: object) -> str:
    return blake2s(json.dumps(value, sort_keys=True).encode(), digest_size=12).hexdigest()


def require(request: Request, text: str, yes: str, at_stake: object, no: str = "Keep it") -> None:
    """Raises Question, unless the person has agreed to lose just that."""
    if (token := digest(at_stake)) not in request.query_params.getlist("agreed"):
        raise Question(text, yes, token, no)
