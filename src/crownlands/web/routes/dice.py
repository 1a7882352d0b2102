"""The page on which a browser checks a finished game's dice for itself. It is internal."""

from fastapi import APIRouter, Response

from crownlands import setups
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import rolls
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.tables.lifecycle import exporting
from crownlands.web.http.requests import Visiting
from crownlands.web.views.rendering import page

router = APIRouter(include_in_schema=False)

_QUICK = 300
"""Moves that are replayed sooner than a worker process could be asked."""


def _proof(data: Json) -> Json:
    record = read_record(data)
    thrown = [
        {"die": list(roll.throw.faces), "fell": roll.faces, "typed": not roll.verified}
        for roll in rolls(setups.reopen(record), record)
    ]
    return {"secret": record.dice and record.dice.secret, "rolls": thrown}


@router.get("/tables/{id}/dice")
def dice(visit: Visiting) -> Response:
    table, state = visit.table, visit.table.state
    proof = None
    if state.match.over:
        small = len(state.history.line) < _QUICK
        proof = slow(
            _proof, exporting.record(table, state), key=(table.id, state.history.last), small=small
        )
    return page(
        "pages/dice.html",
        id=table.id,
        game=table.setup.game,
        hash=table.dice_hash,
        seeded=table.seeded,
        proof=proof,
    )
