"""The one event stream that all of a browser's tabs share. Its route is internal."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from crownlands.web.http.requests import address_to_charge, credentials_of, service_of
from crownlands.web.http.streams import EventStream, Streams

router = APIRouter(include_in_schema=False)

MAX_TABLES = 32
"""`stream.js` repeats it."""


@router.get("/events")
async def tab_events(
    request: Request,
    table: Annotated[list[str], Query(max_length=MAX_TABLES)],
    away: Annotated[tuple[str, ...], Query(max_length=MAX_TABLES)] = (),
) -> Response:
    """Follow several tables. One that the visitor may not open has "ended", as if deleted.

    At those that are `away`, whose tabs have long been hidden, the visitor is not present.
    """
    streams: Streams = request.state.streams
    credentials, address = partial(credentials_of, request), address_to_charge(request)
    return EventStream(streams.merged(service_of(request), set(table), credentials, address, away))
