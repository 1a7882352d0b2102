"""When a computer rival offers to surrender: as in Colonise, but with the court counted too."""

from crownlands.core.match import Seen
from crownlands.games.colonise.standing.surrender import beyond_hope
from crownlands.games.regency.bots.evaluate.standing import standing
from crownlands.games.regency.engine import Regency


def hopeless(seen: Seen) -> bool:
    engine = seen.peek()
    assert isinstance(engine, Regency)
    return beyond_hope(engine.field, seen.seat, standing(engine))
