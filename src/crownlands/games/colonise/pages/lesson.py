"""A lesson's step as a hint, so that the map and the cards point at it as they do at any hint."""

from crownlands.core.prose import a, apart, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots.advisor import Hint
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import orders, words


def places(state: State, move: Json) -> list[str]:
    """The Provinces that a move names. It is ordered from the first."""
    return [move[key] for key in ("province", "from", "to") if move.get(key) in state.provinces]


def hints_for(state: State, move: Json, say: str) -> dict[str, Hint]:
    """By its Province, the hint for a legal move. One that is made in no Province has none."""
    place = next(iter(places(state, move)), "")
    match move["do"]:
        case "build":
            heading = f"Build {a(title(move['building']))}"
        case "upgrade":
            heading = f"Upgrade the {title(move['building'])}"
        case "summon":
            heading = f"Summon {words.party({move['unit']: move.get('count', 1)})}"
        case "move":
            move = {"units": dict(state.provinces[place].army_of(move["by"]).ready), **move}
            heading = f"Move to {apart(move['to'])}"
        case "settle" | "found":
            heading = f"{title(move['do'])} {apart(place)}"
        case _:
            return {}
    bill = orders.bill(state, move) if move["do"] in ("build", "upgrade", "summon") else None
    return {place: Hint([move], place, heading, heading, say, bill=bill)}
