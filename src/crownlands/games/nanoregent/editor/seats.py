"""A scenario's seats, which are called after their countries."""

from collections.abc import Iterator, Mapping

from crownlands.core.records.annotations import seat_of
from crownlands.core.scenario_editing import rekeyed, reseat, seat_name
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.presentation.timeline import aimed_at, reached

RULER_OF = "Ruler of"
"""How the name of a country's seat begins."""


def prepared(draft: Json) -> list[str]:
    """The seats that have a country or a briefing, or that the timeline or a name is for."""
    told = draft["scenario"]
    named = {*draft["position"]["countries"], *told["briefings"]}
    named |= {*map(seat_of, told["annotations"]), *map(reached, consequences(draft))}
    return [seat for seat in draft["seats"] if seat in named]


def consequences(draft: Json) -> Iterator[Json]:
    """Each change that an event in the timeline makes."""
    for event in draft["rules"].get("timeline", {}).values():
        yield from event.get("changes", ())


def rename_seats(draft: Json, size: int) -> None:
    """Call each country's seat after it, and fill up to `size` with seats that found their own."""
    countries, kept = draft["position"]["countries"], prepared(draft)
    spare = [seat for seat in draft["seats"] if seat not in kept]
    while spare and len(kept) + len(spare) > size:
        del spare[0]
    names = {seat: seat for seat in draft["seats"] if seat in (*kept, *spare)}
    # The timeline may name someone who is no seat, and who must not become one.
    taken = {*map(reached, consequences(draft)), *names} - {*countries}
    for seat, country in countries.items():
        names[seat] = seat_name(f"{RULER_OF} {country['name']}", taken)
        taken.add(names[seat])
    added: list[str] = []
    for number in range(len(names) + 1, size + 1):
        added.append(seat_name(f"Player {number}", [*taken, *added]))
    follow_seats(draft, names)
    reseat(draft, names, added)


def follow_seats(draft: Json, names: Mapping[str, str]) -> None:
    """Hand countries and consequences to their seats' new names, and drop those of the others."""
    position, gone = draft["position"], {*draft["seats"]} - {*names}
    position["countries"] = rekeyed(position["countries"], names)
    for event in draft["rules"].get("timeline", {}).values():
        if "changes" in event:
            event["changes"] = [
                aimed_at(each, names.get(reached(each), reached(each)))
                for each in event["changes"]
                if reached(each) not in gone
            ]
