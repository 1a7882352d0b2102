"""The page on which a browser checks a finished game's dice for itself. It is internal."""

from fastapi import APIRouter, Response

from crownlands import setups
from crownlands.core.record import read_record
from crownlands.core.replay import rolls
from crownlands.web.rendering import page
from crownlands.web.requests import Visiting

router = APIRouter(include_in_schema=False)


@router.get("/tables/{id}/dice")
def dice(visit: Visiting) -> Response:
    table, now = visit.table, visit.table.now
    proof = None
    if now.match.over:
        record = read_record(table.record(now))
        thrown = [
            {"die": list(roll.throw.faces), "fell": roll.faces, "typed": not roll.verified}
            for roll in rolls(setups.reopen(record), record)
        ]
        proof = {"secret": record.dice and record.dice.secret, "rolls": thrown}
    return page("dice.html", id=table.id, game=table.setup.game, hash=table.dice_hash, proof=proof)
