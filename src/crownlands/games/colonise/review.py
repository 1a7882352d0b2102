"""Colonise's turns, as a review names and tells them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, sentence
from crownlands.core.review import Played
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import add
from crownlands.games.colonise.presentation import words

HORIZON = 4
TRIALS = 64

_NOTHING = "{Who} ended the turn with nothing done."


def called(engine: Colonise) -> str:
    return "Founding" if engine.field.phase == "found" else f"Round {engine.field.round}"


def situation(engine: Colonise, reader: str, players: Mapping[str, str]) -> Sentence:
    state = engine.field
    who = "You" if state.turn == reader else players.get(state.turn, state.turn)
    if state.phase == "found":
        return sentence("{Who} had to choose where to begin.", {"Who": who})
    held = words.goods(state.stocks[state.turn])
    return sentence("{Who} had {goods} to spend.", {"Who": who, "goods": held})


def tell(
    engine: Colonise, turn: Sequence[Played], reader: str, players: Mapping[str, str]
) -> list[Sentence]:
    seat = turn[0].move["by"]
    # What follows the end of a turn, or a founding, is the start of the next.
    orders = takewhile(lambda played: played.move["do"] != "end", turn)
    events = (e for move, caused in orders for e in caused[: 1 if move["do"] == "found" else None])
    named = (replace(e, facts=e.facts | {"players": players}) for e in _summed(events))
    told = [line for event in named if (line := words.tell(event, reader))]
    return told or [words.fill(_NOTHING, Event("", "", seat, {"players": players}), reader)]


def _summed(events: Iterable[Event]) -> Iterator[Event]:
    """The events, with all purchases as one, and each Province's summonings and upgrades too."""
    kept: dict[object, Event] = {}
    for order, event in enumerate(events):
        facts = event.facts
        alike = event.kind in ("bought", "summoned", "upgraded")
        key = (event.kind, facts.get("province"), facts.get("building")) if alike else order
        if earlier := kept.get(key):
            sums = {k: dict(earlier.facts[k]) for k in ("goods", "price", "units") if k in facts}
            for name, total in sums.items():
                add(total, facts[name])
            event = replace(event, facts=facts | sums)
        kept[key] = event
    yield from kept.values()
