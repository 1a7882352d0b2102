"""Finding the edicts that were sealed but will never be revealed (N11.1)."""

# Not compiled: it is seldom run.

from collections.abc import Iterable, Sequence

from crownlands.core.events import Event
from crownlands.core.shapes import Json


def stand_ins(played: Iterable[tuple[Json, Sequence[Event]]]) -> dict[int, Json]:
    """An empty `declare` for each that was rewritten, or still sealed at the end, by its index."""
    sealed: dict[str, int] = {}
    unseen: dict[int, str] = {}
    for index, (move, events) in enumerate(played):
        if move["do"] == "declare":
            if (seat := move["by"]) in sealed:
                unseen[sealed[seat]] = seat
            sealed[seat] = index
        for event in events:
            if event.kind == "all_sealed":
                sealed.clear()
            elif event.kind == "ended":
                unseen |= {at: seat for seat, at in sealed.items()}
    return {at: {"by": seat, "do": "declare", "edicts": []} for at, seat in unseen.items()}
