"""The one event stream that all of a browser's tabs share. Its route is internal."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from crownlands.web.http.requests import credentials_of, service_of
from crownlands.web.http.streams import Streams

router = APIRouter(include_in_schema=False)

MAX_TABLES = 32
"""`stream.js` repeats it."""


@router.get("/events")
async def tab_events(
    request: Request, table: Annotated[list[str], Query(max_length=MAX_TABLES)]
) -> Response:
    """A table that the visitor may not open has "ended", just as one that does not exist."""
    streams: Streams = request.state.streams
    events = streams.merged(service_of(request), set(table), partial(credentials_of, request))
    headers = {"X-Accel-Buffering": "no"}
    return StreamingResponse(events, media_type="text/event-stream", headers=headers)
