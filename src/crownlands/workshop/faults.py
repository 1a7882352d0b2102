"""Putting each of a game's complaints about a ruleset beside the value that it names."""

import re
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.glossary import Path
from crownlands.core.shapes import MAX_NAME, quote
from crownlands.lab.rules.outline import Outline, OutlineEntry, Section
from crownlands.lab.rules.soundness import changes_between, in_force
from crownlands.lab.rules.values import Place, Value
from crownlands.workshop.editing import with_value

MAX_FAULTS = 8


class Fault(NamedTuple):
    place: Place | None
    subject: str
    text: str


def mark_problems(sheet: Outline) -> list[Fault]:
    """A game stops at its first complaint, so each value at fault is set back to hear the next."""
    found: list[Fault] = []
    rules = sheet.rules
    while len(found) < MAX_FAULTS:
        try:
            in_force(sheet.game, changes_between(sheet.standard, rules))
            break
        except InvalidRecord as error:
            fault = _placed(sheet, str(error))
        place = fault.place
        if place and place.problem:
            break
        found.append(fault)
        if place:
            place.problem = fault.text
        if not isinstance(place, Value):
            break
        rules = with_value(rules, place.path, place.standard)
    return found


def mark_loops(sheet: Outline) -> list[Fault]:
    """Of a sound sheet."""
    places, found = {place.path: place for place in sheet.places()}, []
    for path, text in catalog.free_loops(sheet.game, sheet.rules):
        place = places[path]
        place.caution = text
        found.append(Fault(place, _subject(place), text))
    return found


def _placed(sheet: Outline, message: str) -> Fault:
    where, _, cause = message.partition(": ")
    named = [place for place in sheet.places() if _is_within(where, place.path)]
    place = max(reversed(named), key=lambda each: len(each.path), default=None)
    if not isinstance(place, Value):
        beside = [value for value in sheet.values() if where in _spellings(value.path[:-1])]
        meant = [v for v in beside if re.search(rf"\b{re.escape(v.path[-1])}\b", cause)]
        place = max(meant, key=lambda value: value.changed, default=place)
        for value in meant:
            if "_" in value.path[-1]:
                cause = cause.replace(value.path[-1], f"“{value.term.label}”")
    if place is None or not cause:
        return Fault(place, _subject(place), message)
    if isinstance(place, Value) and place.form == "amounts":
        keys = (key for key in place.now if where in _spellings((*place.path, key)))
        cause = "".join(f"{place.choices[key]}: " for key in keys) + cause
    return Fault(place, _subject(place), cause[:1].upper() + cause[1:])


def _spellings(path: Path) -> tuple[str, str]:
    """The two ways in which messages write a place."""
    bare = (f".{k}" if k.isidentifier() and len(k) <= MAX_NAME else f"[{quote(k)}]" for k in path)
    return ".".join(("rules", *path)), "".join(("rules", *bare))


def _is_within(where: str, path: Path) -> bool:
    return any(
        f"{where}.".startswith((f"{each}.", f"{each}[", f"{each} ")) for each in _spellings(path)
    )


def _subject(place: Place | None) -> str:
    if isinstance(place, Section):
        return place.chapter.title
    return place.name if isinstance(place, OutlineEntry | Value) else "These rules"
