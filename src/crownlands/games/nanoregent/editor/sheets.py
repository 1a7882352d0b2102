"""A scenario's countries as its editor shows them, and what is wrong with them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crownlands.core.glossary import Path
from crownlands.core.prose import apart, possessive, title
from crownlands.core.scenario_editing import Figure, Remark
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.editor.seats import consequences
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.nanoregent.history.lands import place_key, ruler_key
from crownlands.games.nanoregent.history.tongues import Kind
from crownlands.games.nanoregent.presentation.timeline import reached
from crownlands.games.nanoregent.presentation.words import aspect

NAMED = 12
"""How many of a country's lands, and of its Cities, have a field for their names."""


class Name(NamedTuple):
    """The name of a ruler, a land or a City. If it is left empty, the table makes one up."""

    path: Path
    key: str
    label: str
    text: str


class CountrySheet:
    """The fields of one seat's country."""

    def __init__(self, draft: Json, seat: str, holdings: Sequence[str]) -> None:
        self.seat, self.path = seat, ("countries", str(draft["seats"].index(seat)))
        self._names = draft["scenario"]["annotations"]
        country = draft["position"]["countries"].get(seat)
        self.written, country = country is not None, country or {}
        self.name: str = country.get("name", seat)
        self.ruler = self._name("ruler", ruler_key(seat), "Ruler")
        self.stats = [
            Figure((*self.path, "stats", stat), title(stat), points)
            for stat, points in country.get("stats", {}).items()
        ]
        held = {holding: country.get(holding, 0) for holding in HOLDINGS}
        if isinstance(held["cities"], list):
            held["cities"] = len(held["cities"])
        self._held = {key: Figure((*self.path, key), title(key), n) for key, n in held.items()}
        self.holdings = [self._held[key] for key in holdings]
        self.aspects = _aspects((*self.path, "aspects"), country.get("aspects", {}))
        self.places = [*self._places("land", "territory"), *self._places("city", "cities")]
        self.consequences = sum(reached(change) == seat for change in consequences(draft))

    def problems(self) -> Iterator[str]:
        called = apart(self.name.strip() or "A country")
        if not self.name.strip():
            yield "A country needs a name."
        for each in (*self.stats, *self.holdings, *self.aspects):
            if each.wrong:
                named = f"Aspect {aspect(each.label)}" if each in self.aspects else each.label
                yield each.problem(f"{possessive(called)} {named}")
        cities, territory = self._held["cities"], self._held["territory"]
        if not (cities.wrong or territory.wrong) and int(cities.now) > int(territory.now):
            yield f"{called} has more Cities than Territory."

    def _places(self, kind: Kind, holding: str) -> Iterator[Name]:
        held = self._held[holding]
        for number in range(1, 1 + (0 if held.wrong else min(NAMED, int(held.now)))):
            key = place_key(kind, number, self.seat)
            yield self._name(f"{kind} {number}", key, f"{title(kind)} {number}")

    def _name(self, field: str, key: str, label: str) -> Name:
        return Name((*self.path, field), key, label, self._names.get(key, ""))


class Sheets:
    """The fields of a scenario's countries, one for each seat, and of its world."""

    def __init__(self, draft: Json, rules: Json, holdings: Sequence[str] = HOLDINGS) -> None:
        position = draft["position"]
        self.countries = [CountrySheet(draft, seat, holdings) for seat in draft["seats"]]
        self.month = Figure(("month",), "It begins in month", position["month"], 1, 10**6)
        self.world = _aspects(("world",), position["world"])
        self.has_world = rules["aspects"].get("world") is True
        self.fewest: int = rules["table"]["min_seats"]
        self.most: int = rules["table"]["max_seats"]

    def problems(self) -> Iterator[Remark]:
        for index, country in enumerate(self.countries):
            yield from (Remark(("seats", str(index)), text) for text in country.problems())
        for each in self.world:
            if each.wrong:
                yield Remark(("world",), each.problem(f"The world’s Aspect {aspect(each.label)}"))
        if self.world and not self.has_world:
            text = "The world has no Aspects under these rules. Remove them, or choose other rules."
            yield Remark(("world",), text)


def _aspects(path: Path, held: Json) -> list[Figure]:
    return [Figure((*path, name), name, points, 1) for name, points in held.items()]
