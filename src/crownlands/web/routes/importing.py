"""Making a table from an uploaded record. These routes are internal."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from crownlands import catalog, files
from crownlands.core.shapes import fit
from crownlands.core.support.slow import slow
from crownlands.tables.lifecycle import importing
from crownlands.tables.options import STAND_IN, Options
from crownlands.web.game_pages import game_named
from crownlands.web.http.requests import address_to_charge, body, service_of, visitor
from crownlands.web.http.responses import json_response
from crownlands.web.http.writes import CreationKey, creation_key
from crownlands.web.views.opponents import opponents
from crownlands.web.views.rendering import macros_of

router = APIRouter(include_in_schema=False)

RecordFile = Annotated[bytes, Depends(body("record"))]


@router.post("/files/record")
def inspect_record(data: RecordFile) -> Response:
    """What the import dialog must ask about. A scenario with one seat for a person is `ready`."""
    game, over, seats, options, scenario = slow(
        importing.inspect, data, keep=False, small=importing.is_small(data)
    )
    menu = opponents(game_named(game))
    levels = options.bots
    people = [seat for seat in seats if seat not in (*levels, *options.free, *options.gm_runs)]
    if scenario and not levels:
        rival = catalog.bot_in_play(game_named(game), STAND_IN)
        levels = dict.fromkeys(people[1:], rival)
    elif scenario and len(levels) == len(seats):
        levels = {seat: levels[seat] for seat in seats[1:]}
    players = [
        {
            "seat": seat,
            "name": options.name_of(seat),
            "bot": levels.get(seat, ""),
            "person": _person(seat, options),
        }
        for seat in seats
    ]
    return json_response(
        {
            "seats": seats,
            "players": players,
            "over": over,
            "ready": over or bool(scenario and len(people) == 1),
            "question": "Who plays which seat?" if scenario else "Who plays on?",
            "bots": str(macros_of("macros/common.html").bot_options(menu)),
        }
    )


def _person(seat: str, options: Options) -> str:
    """Who has the seat if no bot does."""
    if seat in options.free:
        return "A guest, by invitation"
    return "The game master" if seat in options.gm_runs else "A person"


@router.post("/tables")
def import_record(
    request: Request, data: RecordFile, bots: str = "{}", idempotency_key: CreationKey = None
) -> Response:
    levels = fit(files.parse(bots.encode(), "request"), dict[str, str], "bots")
    key, address = creation_key(request, idempotency_key, data), address_to_charge(request)
    created = service_of(request).import_record(data, levels, visitor(request), key, address)
    return json_response({"id": created.id}, 201)
