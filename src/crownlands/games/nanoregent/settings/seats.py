"""A setting's seats, which are called after their countries."""

from collections.abc import Iterator
from itertools import count

from crownlands.core.records.annotations import key_of, seat_of, subject_of
from crownlands.core.shapes import MAX_NAME, Json
from crownlands.core.text.look_alikes import look_of
from crownlands.games.nanoregent.presentation.timeline import aimed_at, reached

RULER_OF = "Ruler of"
"""How the name of a country's seat begins."""


def prepared(setting: Json) -> list[str]:
    """The seats that have a country, or that the timeline or a name is for."""
    named = {*setting["position"]["countries"], *map(seat_of, setting["scenario"]["annotations"])}
    named |= {reached(change) for _, change in changes_in(setting)}
    return [seat for seat in setting["seats"] if seat in named]


def changes_in(setting: Json) -> Iterator[tuple[Json, Json]]:
    """Each consequence in the timeline, after its event."""
    for event in setting["rules"].get("timeline", {}).values():
        yield from ((event, change) for change in event.get("changes", ()))


def rename_seats(setting: Json, fewest: int) -> None:
    """Call each country's seat after it, wherever it is named, and make up the numbers."""
    countries, kept = setting["position"]["countries"], prepared(setting)
    # The timeline may name someone who is no seat, and who must not become one.
    taken = {reached(change) for _, change in changes_in(setting)} | {*kept}
    taken -= {*countries}
    names = {seat: seat for seat in kept}
    for seat, country in countries.items():
        printable = "".join(c if c.isprintable() and c != ":" else " " for c in country["name"])
        names[seat] = _unused(" ".join([RULER_OF, *printable.split()]), taken)
    spare = (_unused(f"Player {number}", taken) for number in range(len(kept) + 1, fewest + 1))
    setting["seats"] = [*names.values(), *spare]
    setting["position"]["countries"] = {names[seat]: each for seat, each in countries.items()}
    setting["scenario"]["annotations"] = {
        key_of(subject_of(key), names[seat]) if (seat := seat_of(key)) in names else key: text
        for key, text in setting["scenario"]["annotations"].items()
    }
    for _, change in changes_in(setting):
        change.update(aimed_at(change, names.get(reached(change), reached(change))))


def remove_seat(setting: Json, seat: str) -> None:
    """Take away a seat with its country, its names and the consequences that are for it alone."""
    setting["seats"].remove(seat)
    setting["position"]["countries"].pop(seat, None)
    names = setting["scenario"]["annotations"]
    setting["scenario"]["annotations"] = {k: v for k, v in names.items() if seat_of(k) != seat}
    for event in setting["rules"].get("timeline", {}).values():
        if "changes" in event:
            event["changes"] = [each for each in event["changes"] if reached(each) != seat]


def _unused(wanted: str, taken: set[str]) -> str:
    """A seat's name that is like none of those `taken`, which it joins."""
    looks = set(map(look_of, taken))
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (wanted[: MAX_NAME - len(ending)].strip() + ending for ending in endings)
    taken.add(name := next(name for name in names if look_of(name) not in looks))
    return name
