"""Making a table from an uploaded record. These routes are internal."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from crownlands import files, setups
from crownlands.core.record import read_record
from crownlands.core.replay import replay
from crownlands.core.shapes import fit
from crownlands.web.api import json_response
from crownlands.web.game_pages import game_named
from crownlands.web.opponents import opponents
from crownlands.web.rendering import part
from crownlands.web.requests import body, hall_of, visitor

router = APIRouter(include_in_schema=False)

RecordFile = Annotated[bytes, Depends(body("record"))]


@router.post("/files/record")
def inspect_record(data: RecordFile) -> Response:
    """What the import dialog must ask about."""
    record = read_record(files.parse(data, "record"))
    match = setups.reopen(record)
    for _ in replay(match, record):
        pass
    bots = str(part("parts.html").bot_options(opponents(game_named(record.game))))
    return json_response({"seats": match.seats, "over": match.over, "bots": bots})


@router.post("/tables")
def import_record(request: Request, data: RecordFile, bots: str = "{}") -> Response:
    levels = fit(files.parse(bots.encode(), "request"), dict[str, str], "bots")
    opened = hall_of(request).import_record(files.parse(data, "record"), levels, visitor(request))
    return json_response({"id": opened.id}, 201)
