"""Gains and losses as clauses, and the sentences that routine edicts share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from crownlands.core.prose import Sentence, listed, opening, sentence
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.history.lands import Place, Transfer
from crownlands.games.nanoregent.history.telling.memory import Memory
from crownlands.games.nanoregent.history.telling.writer import Draft, Writer, joined, plain
from crownlands.games.nanoregent.presentation.words import aspect, pool_name

DEEDS_TO_A_SENTENCE = 4
"""A sentence takes in another country only while it stays so short."""


class Clause(NamedTuple):
    """Something that a seat did. Clauses that differ only in their `thing` are said as one."""

    seat: str
    key: str
    thing: str = ""
    detail: str = ""
    rival: str | None = None
    """The target of an edict that changed only its declarer."""


def clauses(
    write: Writer, edict: Json, changes: Iterable[Sequence[Any]], transfers: Sequence[Transfer]
) -> Iterator[Clause]:
    """A clause for each of these changes of an edict. Lands are named if they can be."""
    for seat, pool, change in changes:
        way = "up" if change > 0 else "down"
        if not change:
            yield Clause(seat, "no change", pool_name(pool))
        elif pool == "territory":
            moved = (t for t in transfers if t.place.kind == "land" and t.cause == "changed")
            land = next((t for t in moved if seat == (t.taker if change > 0 else t.giver)), None)
            if land and change > 0 and (land.giver or land.former):
                way = "got" if land.giver else "again"
            named = write.places([land.place]) if land else ""
            yield Clause(seat, f"land {way}" if land else f"far land {way}", named)
        elif edict["outcome"] == "create":
            yield Clause(seat, "aspect new", pool_name(pool))
        else:
            kind = "aspect" if ":" in pool else "stores" if pool == "resources" else "stat"
            yield Clause(seat, f"{kind} {way}", pool_name(pool))


def goal(write: Writer, edict: Json) -> Sentence:
    """What an edict that would change only its declarer was for, to follow "to"."""
    outcome = edict["outcome"]
    if "target" in edict:
        return write.say("to poach", b=edict["target"])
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
    by_seat: dict[str, list[Clause]] = {}
    for clause in said:
        by_seat.setdefault(clause.seat, []).append(clause)
    groups: list[list[str]] = []
    for seat in by_seat:
        if groups and sum(len(by_seat[s]) for s in [*groups[-1], seat]) <= DEEDS_TO_A_SENTENCE:
            groups[-1].append(seat)
        else:
            groups.append([seat])
    found = []
    for group in groups:
        parts: list[Sentence] = []
        for seat in group:
            name = write.voice.name(seat)
            subject = sentence("{name}", {"name": name if parts or lead else opening(name)})
            parts.append(joined([subject, _predicate(write, by_seat[seat])]))
        found.append(joined([lead or Sentence(), joined(parts, "; "), plain(".")], ""))
        lead = None
    return found


def _predicate(write: Writer, said: Sequence[Clause]) -> Sentence:
    """All that one country did, to follow its name."""
    done = [clause.thing for clause in said if clause.thing and not clause.key.startswith("own")]
    # A second try at what it did anyway is not worth a word.
    said = [c for c in said if not (c.key.startswith("own") and c.thing.endswith(tuple(done)))]
    parts = []
    for rival in dict.fromkeys([*(clause.rival for clause in said if clause.rival), None]):
        these, alike = [c for c in said if c.rival == rival], dict[tuple[str, str], list[str]]()
        for clause in these:
            alike.setdefault((clause.key, clause.detail), []).append(clause.thing)
        for (key, detail), things in alike.items():
            parts.append(write.say(key, it=listed(dict.fromkeys(things)), detail=detail))
        if rival:
            parts[-1] = joined([parts[-1], write.say("in rivalry", b=rival)])
    crowded = any(" and " in span.text for part in parts for span in part)
    return joined(parts, ", ", ", and " if crowded else " and ")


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
            draft.offer(77 if built else 75, write.say("# city fell", city=moved.place))
