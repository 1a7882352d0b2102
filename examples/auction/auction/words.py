"""Events as sentences: a `crownlands.core.prose.Words`."""

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, counted, listed, sentence
from crownlands.core.shapes import Json


def tell(event: Event, reader: str) -> Sentence | None:
    if event.kind == "offered":
        return sentence("The lot is worth {worth:*}.", event.facts)
    if event.kind == "sold":
        buyers = listed("you" if seat == reader else seat for seat in event.facts["buyers"])
        price = counted(event.facts["coins"], "coin")
        return sentence("It went to {buyers:*} for {price}.", {"buyers": buyers, "price": price})
    return None


def chapter(event: Event) -> str | None:
    return f"Lot {event.facts['lot']}" if event.kind == "offered" else None


def describe(move: Json) -> str:
    return str(move["do"])
