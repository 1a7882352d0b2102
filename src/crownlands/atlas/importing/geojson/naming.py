"""Choosing the property that names Provinces, and grouping features by it."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count

from crownlands.atlas.importing.geojson.features import Feature
from crownlands.atlas.importing.geojson.notes import Notes, counted, listed
from crownlands.atlas.importing.result import NamingError
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.geometry import MAX_DRAWN
from crownlands.core.shapes import MAX_NAME, Json, quote, suggest
from crownlands.core.text.look_alikes import look_of

Groups = dict[str, list[Feature]]  # each Province's features

_MOST_OFFERED = 30
_USUAL = "name", "name_en", "nom", "nombre", "nome", "naam", "title", "label", "admin"


class Properties:
    """The properties of a file's features, with the number of Provinces that each would make."""

    def __init__(self, features: Sequence[Feature], preferred: Sequence[str] = ()) -> None:
        """If any properties are `preferred`, only those are offered, and in that order."""
        self._features, self._preferred = features, preferred
        self._values: dict[str, list[object]] = {}
        for feature in features:
            for key, value in feature.properties.items():
                if _text(value):
                    self._values.setdefault(key, []).append(value)
        self.counts = {
            key: len({look_of(_text(value)) for value in set(values)})
            for key, values in self._values.items()
        }
        fitting = (key for key, count in self.counts.items() if 2 <= count <= MAX_DRAWN)
        ranked = sorted(fitting, key=self._rank)[:_MOST_OFFERED]
        self.offered = tuple([key for key in preferred if key in ranked] or ranked)
        """Those that make a map of a playable size, likeliest first."""

    def _rank(self, key: str) -> tuple[object, ...]:
        values, folded = self._values[key], key.casefold()
        wordy = all(isinstance(v, str) and not any(map(str.isdigit, v)) for v in set(values))
        return (
            2 * len(values) <= len(self._features),
            _USUAL.index(folded) if folded in _USUAL else len(_USUAL),
            not (wordy and ("name" in folded or folded.endswith("nm"))),
            not wordy,
            -self.counts[key],
        )

    def choose(self, asked: str | None) -> str | None:
        """The property to name Provinces by, or None to number them. Raises NamingError."""
        if asked is None:
            if fitting := [key for key in self._preferred if key in self.offered]:
                return fitting[0]
            # Names that are too many are refused, since another property would make another map.
            best = min(self.counts, key=self._rank, default=None)
            if best is None or (self.counts[best] < 2 and best.casefold() not in _USUAL):
                return self.offered[0] if self.offered else None
            asked = best
        alike = [key for key in self.counts if key.casefold() == asked.casefold()]
        if not alike:
            hint = suggest(asked, self.counts)
            hint = f" {hint}" if hint.startswith("Did") else ""
            raise self.refusal(f"No feature has a value for the property {quote(asked)}.{hint}")
        return asked if asked in alike else alike[0]

    def check_count(self, provinces: int, key: str | None) -> None:
        """Raise NamingError unless a map can have so many Provinces."""
        if not 2 <= provinces <= MAX_DRAWN:
            source = "The file has" if key is None else f"Naming by {quote(key)} makes"
            bound = "a map needs at least 2" if provinces < 2 else f"the limit is {MAX_DRAWN}"
            raise self.refusal(f"{source} {counted(provinces, 'Province')}; {bound}.")

    def refusal(self, reason: str) -> InvalidRecord:
        choices = listed(f"{quote(key)} ({self.counts[key]})" for key in self.offered)
        advice = (
            f"These properties can name Provinces, and would make so many: {choices}."
            if choices
            else f"No property has from 2 to {MAX_DRAWN} different values."
        )
        return NamingError(f"{reason} {advice}", self.offered)


def group(features: Sequence[Feature], key: str | None, notes: Notes) -> Groups:
    """Features with the same value together, under a name that a Province can have."""
    by_look: dict[str, tuple[str, list[Feature]]] = {}
    nameless = []
    for feature in features:
        text = "" if key is None else _text(feature.properties.get(key))
        if look := look_of(text):
            by_look.setdefault(look, (text, []))[1].append(feature)
        else:
            nameless.append(feature)
    taken = set(by_look)
    groups: Groups = {}
    shortened = []
    endings = count(2)
    for text, members in by_look.values():
        name = text
        if len(text) > MAX_NAME:
            name = text[: MAX_NAME - 1].rstrip() + "\N{HORIZONTAL ELLIPSIS}"
            while look_of(name) in taken:
                name = f"{text[: MAX_NAME - 8].rstrip()}\N{HORIZONTAL ELLIPSIS} {next(endings)}"
            taken.add(look_of(name))
            shortened.append(name)
        groups[name] = members
    notes.about(f"Names shortened to {MAX_NAME} characters", shortened)
    notes.about(
        "Merged from features with the same name",
        (f"{name} ({len(members):,})" for name, members in groups.items() if len(members) > 1),
    )
    numbered = dict(zip(_numbers(taken), nameless, strict=False))
    lack = "no property names them" if key is None else f"they have no {quote(key)}"
    notes.about(f"Numbered, since {lack}", numbered)
    return groups | {name: [feature] for name, feature in numbered.items()}


def title_of(content: Json) -> str | None:
    """The map's own name, which some programs save beside its features."""
    return _text(content.get("name"))[:MAX_NAME].strip() or None


def _numbers(taken: set[str]) -> Iterator[str]:
    return (f"Province {n}" for n in count(1) if f"province {n}" not in taken)


def _text(value: object) -> str:
    """A value as one line of text, or nothing if it cannot be a name."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    if not isinstance(value, str):
        return str(value).removesuffix(".0")
    if not value.isprintable():
        value = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in value)
    return " ".join(unicodedata.normalize("NFC", value).split())
