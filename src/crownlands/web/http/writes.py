"""Requests that change or make a table, with their `Idempotency-Key` and `If-Match` headers."""

import hashlib
from collections.abc import Callable
from typing import Annotated, NamedTuple

from fastapi import Depends, Header, Request, Response
from fastapi.concurrency import run_in_threadpool

from crownlands.core.shapes import Json
from crownlands.tables.access.grants import digest
from crownlands.tables.change import Actor
from crownlands.tables.table import Table
from crownlands.web.http.requests import COOKIE, Body, Visiting, read_json
from crownlands.web.http.responses import write_response
from crownlands.web.server.limits import client_address

SMALL_BODY = 10_000
"""Bytes below which a body is read without leaving the event loop."""
SHORTEST_KEY = 20
"""A shorter key for a new table may be a counter, which two programs at one address both send."""


class WriteRequest(NamedTuple):
    """What a request to change a table says."""

    body: Json
    question: str | None
    """The question that it answers, from `If-Match`."""
    key: str | None
    """Names the request and its repeats. No other sender's can have the same."""

    def write(self, table: Table, by: Actor, plan: Callable[..., None], *args: object) -> Response:
        """Make the change as the answer to this request's question, and at most once."""
        return write_response(
            table.write(by, plan, *args, question=self.question, request=self.key)
        )


async def read_write_request(
    visit: Visiting,
    data: Body,
    idempotency_key: Annotated[
        str | None, Header(description="A repeat by the same token gets the first answer.")
    ] = None,
    if_match: Annotated[
        str | None, Header(description="The `question` that this move answers.")
    ] = None,
) -> WriteRequest:
    body = read_json(data) if len(data) < SMALL_BODY else await run_in_threadpool(read_json, data)
    question = None if if_match in (None, "*") else str(if_match).removeprefix("W/").strip('"')
    key = digest(f"{visit.access.holder} {idempotency_key}") if idempotency_key else None
    return WriteRequest(body, question, key)


Writing = Annotated[WriteRequest, Depends(read_write_request)]

CreationKey = Annotated[
    str | None,
    Header(
        description=f"A random string of {SHORTEST_KEY} characters or more. "
        "A repeat gets the same table and tokens."
    ),
]


def creation_key(request: Request, key: str | None, data: bytes) -> str | None:
    """Names a request for a new table, so that only its own sender's repeat can match it."""
    if not key or len(key) < SHORTEST_KEY:
        return None
    sender = request.cookies.get(COOKIE) or client_address(request.scope)
    return repr((sender, key, request.url.query, hashlib.sha256(data).hexdigest()))
