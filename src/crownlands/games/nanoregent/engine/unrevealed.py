"""Finding the edicts and pledges that were sealed but will never be revealed (N11.1, N18.2)."""

# Not compiled: it is seldom run.

from collections.abc import Iterable, Sequence

from crownlands.core.events import Event
from crownlands.core.shapes import Json


def stand_ins(played: Iterable[tuple[Json, Sequence[Event]]]) -> dict[int, Json]:
    """What to show in place of each `declare` that holds a lasting secret, by its index.

    One that was rewritten, or still sealed at the end, is empty. Any other keeps only the pledges
    that were called.
    """
    sealed: dict[str, int] = {}
    latest: dict[str, int] = {}
    unseen: dict[int, str] = {}
    pledging: dict[int, Json] = {}
    called: set[tuple[int, str]] = set()
    for index, (move, events) in enumerate(played):
        seat = move["by"]
        if move["do"] == "declare":
            if seat in sealed:
                unseen[sealed[seat]] = seat
            sealed[seat] = latest[seat] = index
            if "pledges" in move:
                pledging[index] = move
        elif move["do"] == "oppose":
            called |= {(latest[friend], seat) for friend in move.get("call", ())}
        for event in events:
            if event.kind == "all_sealed":
                sealed.clear()
            elif event.kind == "ended":
                unseen |= {at: seat for seat, at in sealed.items()}
    shown = {at: _with_called_pledges(move, at, called) for at, move in pledging.items()}
    return {at: move for at, move in shown.items() if move != pledging[at]} | {
        at: {"by": seat, "do": "declare", "edicts": []} for at, seat in unseen.items()
    }


def _with_called_pledges(move: Json, at: int, called: set[tuple[int, str]]) -> Json:
    kept = [pledge for pledge in move["pledges"] if (at, pledge["to"]) in called]
    bare = {key: value for key, value in move.items() if key != "pledges"}
    return bare | {"pledges": kept} if kept else bare
