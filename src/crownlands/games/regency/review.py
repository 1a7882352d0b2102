"""Regency's turns, as a review names and tells them: at court, or on the map."""

from collections.abc import Iterable, Mapping, Sequence

from crownlands.core.prose import Sentence
from crownlands.core.review import Played
from crownlands.games.colonise import review as field
from crownlands.games.colonise.engine import Colonise
from crownlands.games.nanoregent import review as court
from crownlands.games.regency.engine import Regency
from crownlands.games.regency.presentation.words import Voice

HORIZON = 3
TRIALS = 40


def called(engine: Regency) -> str | None:
    state = engine.whole
    if state.at_court:
        return (
            f"Month {state.month}, at court" if state.phase == "declare" else court.called(engine)
        )
    return "Founding" if state.field.phase == "found" else f"Month {state.month}, on the map"


def situation(engine: Regency, reader: str, players: Mapping[str, str]) -> Sentence | None:
    if engine.whole.at_court:
        return court.on_the_table(engine.whole, Voice({}, reader, players))
    return field.situation(Colonise(engine.field), reader, players)


def tell(
    engine: Regency, turn: Sequence[Played], reader: str, players: Mapping[str, str]
) -> Iterable[Sentence]:
    if engine.whole.at_court:
        return court.told(turn, Voice({}, reader, players))
    return field.tell(Colonise(engine.field), turn, reader, players)
