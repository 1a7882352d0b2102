"""Why a control cannot be used. The engine gives the reason."""

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Match
from crownlands.core.shapes import Json


def refusal(match: Match, move: Json) -> str | None:
    try:
        match.check(move)
    except IllegalMove as error:
        return str(error)
    return None
