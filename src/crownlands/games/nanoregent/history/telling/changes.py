"""Gains and losses as clauses, and the sentences that routine edicts share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from crownlands.core.prose import Sentence, opening, sentence
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.history.lands import Place, Transfer
from crownlands.games.nanoregent.history.telling.memory import Memory
from crownlands.games.nanoregent.history.telling.writer import Draft, Writer, joined, plain
from crownlands.games.nanoregent.presentation.words import aspect, pool_name

COUNTRIES_TO_A_SENTENCE = 3
Clause = tuple[str, Sentence]
"""A seat, and what it did, to follow its name."""


def clauses(
    write: Writer, edict: Json, changes: Iterable[Sequence[Any]], transfers: Sequence[Transfer]
) -> Iterator[Clause]:
    """A clause for each of these changes of an edict. Lands are named if they can be."""
    for seat, pool, change in changes:
        way = "up" if change > 0 else "down"
        if not change:
            yield seat, write.say("no change", pool=pool_name(pool))
        elif pool == "territory":
            moved = (t for t in transfers if t.place.kind == "land" and t.cause == "changed")
            land = next((t for t in moved if seat == (t.taker if change > 0 else t.giver)), None)
            if land is None:
                yield seat, write.say(f"far land {way}")
            elif change > 0 and (land.giver or land.former):
                yield seat, write.say("land got" if land.giver else "land again", land=land.place)
            else:
                yield seat, write.say(f"land {way}", land=land.place)
        elif edict["outcome"] == "create":
            yield seat, write.say("aspect new", pool=pool_name(pool))
        else:
            kind = "aspect" if ":" in pool else "stores" if pool == "resources" else "stat"
            yield seat, write.say(f"{kind} {way}", pool=pool_name(pool))


def goal(write: Writer, edict: Json) -> Sentence:
    """What an edict with no target was for, to follow "to"."""
    outcome = edict["outcome"]
    if outcome in ("territory", "resources", "cities"):
        return write.say(f"to {outcome}")
    if outcome in ("create", "increase") and not edict.get("world"):
        return write.say(f"to {outcome}", pool=aspect(edict["aspect"]))
    if "changes" not in edict and any(
        outcome in c.stats for c in write.month.end.countries.values()
    ):
        return write.say("to stat", pool=pool_name(outcome))
    return write.say("to title", title=edict["title"])


def in_sentences(
    write: Writer, said: Iterable[Clause], lead: Sentence | None = None
) -> list[Sentence]:
    """Clauses under their countries' names, with a few countries to each sentence."""
    by_seat: dict[str, list[Sentence]] = {}
    for seat, clause in said:
        if clause not in by_seat.setdefault(seat, []):
            by_seat[seat].append(clause)
    seats, found = list(by_seat), []
    size = 2 if len(seats) % COUNTRIES_TO_A_SENTENCE == 1 else COUNTRIES_TO_A_SENTENCE
    for start in range(0, len(seats), size):
        parts = []
        for seat in seats[start : start + size]:
            name = write.voice.name(seat)
            begins = seat == seats[start] and (start or lead is None)
            subject = sentence("{name}", {"name": opening(name) if begins else name})
            parts.append(joined([subject, joined(by_seat[seat], ", ", " and ")]))
        whole = joined(parts, "; ")
        found.append(joined([lead or Sentence(), whole, plain(".")][bool(start) :], ""))
    return found


def tell_losses(write: Writer, draft: Draft, transfers: Sequence[Transfer], memory: Memory) -> None:
    """The lands and Cities that were burned as a price, and the Cities that lost their land."""
    burned: dict[str, list[Place]] = {}
    for moved in transfers:
        if moved.cause == "burned" and moved.giver:
            burned.setdefault(moved.giver, []).append(moved.place)
    for seat, places in burned.items():
        draft.add(write.say("burned", seat, places=write.places(places)))
        draft.offer(22, write.say("# burned", seat, place=places[0]))
    for moved in transfers:
        if moved.cause == "moved":
            draft.add(write.say("city moved", city=moved.place, land=moved.land))
        elif moved.cause == "fell":
            built = memory.founded.get(moved.place.key)
            key, when = ("young city fell", write.when(built)) if built else ("city fell", "")
            draft.add(write.say(key, moved.giver, city=moved.place, when=when))
            draft.offer(75, write.say("# city fell", city=moved.place))
