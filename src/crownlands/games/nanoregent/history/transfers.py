"""Which lands and Cities changed hands, when the engine says only how many."""

from collections.abc import Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from crownlands.core.events import Event
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.history import carrying, plots, tongues
from crownlands.games.nanoregent.history.lands import (
    Cause,
    Lands,
    Place,
    Realm,
    Transfer,
    place_key,
    ruler_key,
)
from crownlands.games.nanoregent.history.tongues import Kind

NAMED_AT_FOUNDING = 20
"""The most lands that a country names as it is founded. The rest are only counted."""
CHARTED = 240
"""With so many lands named, the rest are only counted, except one that a rival takes."""


def at_start(state: State, carried: Lands) -> Lands:
    """The lands of a game's first position, as far as can be those `carried` from an episode."""
    ledger = _Ledger(carrying.reseated(carried, state.seats, state.names()), state.seats)
    for seat in [seat for seat in ledger.realms if seat not in state.countries]:
        ledger.leave(seat)
    for seat, country in state.countries.items():
        held = (country.territory, len(country.cities)) if state.holdings else (0, 0)
        ledger.found(seat, country.name, *held)
    return ledger.lands()


def follow(
    lands: Lands, seats: tuple[str, ...], move: Json, event: Event
) -> tuple[Lands, tuple[Transfer, ...]]:
    """The lands after one of a move's events, and what it did to them.

    A City that falls for want of Territory is put down to the event that took the Territory.
    """
    facts = event.facts
    if "names" not in facts:
        return lands, ()
    if event.kind == "founded" and event.seat:
        ledger, held = _Ledger(lands, seats), move.get("holdings", {})
        name = facts["names"][event.seat]
        ledger.found(event.seat, name, held.get("territory", 0), held.get("cities", 0))
    elif changes := [c for c in _changes(event) if c[1] in ("territory", "cities") and c[2]]:
        ledger = _Ledger(lands, seats)
        ledger.change(changes, passes=event.kind == "settled")
    else:
        return lands, ()
    return ledger.lands(), tuple(ledger.transfers)


_Change = tuple[str, str, int, Cause]


def _changes(event: Event) -> Iterator[_Change]:
    facts = event.facts
    if event.kind == "adjusted":
        yield facts["country"], facts["pool"], facts["amount"], "changed"
    if event.kind in ("settled", "happened"):
        for seat, pool, amount in facts["changes"]:
            yield seat, pool, amount, "changed"
    if event.kind == "settled":
        entry = facts["entry"]
        sides = [(entry.get("defender"), facts["resisted"]), (entry["by"], facts["burned"])]
        for seat, burned in [*sides, *facts.get("aid_burned", {}).items()]:
            for pool, points in burned.items():
                yield seat, pool, -points, "burned"


class _Ledger:
    """A working copy of the lands, which notes each transfer as it is made."""

    def __init__(self, lands: Lands, seats: tuple[str, ...]) -> None:
        self.realms, self._seats = dict(lands.realms), seats
        self._charted, self._former = list(lands.charted), dict(lands.former)
        self._named, self._reserved = dict(lands.named), lands.reserved
        self.transfers: list[Transfer] = []

    def lands(self) -> Lands:
        charted = tuple(self._charted)
        return Lands(dict(self.realms), charted, self._former, self._named, self._reserved)

    @property
    def _full(self) -> bool:
        return len(self._charted) >= CHARTED

    def leave(self, seat: str) -> None:
        self._former |= {land.key: seat for land in self.realms.pop(seat).lands}

    def found(self, seat: str, country: str, territory: int, cities: int) -> None:
        """Give a country a ruler if it has none, and just so many lands and Cities."""
        if seat not in self.realms:
            tongue = tongues.tongue_of(country, {each.tongue for each in self.realms.values()})
            ruler = tongues.ruler_name(tongue, seat + country, self._names_in_use())
            self._named[ruler_key(seat)] = ruler
            home = plots.home(self._seats.index(seat), len(self._seats), self._taken())
            self.realms[seat] = Realm(country, tongue, ruler, home)
        realm = self.realms[seat]
        if (realm.territory, realm.city_count) == (territory, cities):
            return
        while len(self.realms[seat].lands) > territory:
            self._lose(seat, None, "changed")
        while len(self.realms[seat].lands) < min(territory, NAMED_AT_FOUNDING):
            self._chart(seat)
        realm = self.realms[seat]
        sites = {land.plot for land in realm.lands}
        standing = tuple(city for city in realm.cities if city.plot in sites)[:cities]
        self._set(seat, cities=standing, far_lands=territory - len(realm.lands), far_cities=0)
        for _ in range(min(cities, len(realm.lands)) - len(standing)):
            self._build(seat)
        self._set(seat, far_cities=cities - len(self.realms[seat].cities))

    def change(self, changes: list[_Change], *, passes: bool) -> None:
        """Make an event's changes. If land `passes`, one country's loss is another's gain."""
        gains = [(s, n) for s, pool, n, _ in changes if pool == "territory" and n > 0]
        losses = [(s, -n, why) for s, pool, n, why in changes if pool == "territory" and n < 0]
        cities = [(s, n, why) for s, pool, n, why in changes if pool == "cities"]
        wanted = {seat: realm.city_count for seat, realm in self.realms.items()}
        for seat, amount, cause in cities:
            wanted[seat] += amount
            for _ in range(min(-amount, self.realms[seat].city_count)):
                self._raze(seat, cause)
        owed = []
        for seat, amount, cause in losses:
            rival = passes and cause == "changed" and gains and gains[0][0] != seat
            taker = gains.pop(0)[0] if rival else None
            for _ in range(amount):
                if self.realms[seat].territory:
                    self._lose(seat, taker, cause)
                else:
                    owed.append((seat, cause))
        for seat, amount in gains:
            for _ in range(amount):
                self._gain(seat)
        # An event may take away what it has just given.
        for seat, cause in owed:
            self._lose(seat, None, cause)
        for seat in dict.fromkeys(seat for seat, *_ in changes):
            self._house(seat, min(wanted[seat], self.realms[seat].territory))

    def _house(self, seat: str, wanted: int) -> None:
        """Move or fell the Cities that have lost their land, then build any new ones."""
        sites = {land.plot for land in self.realms[seat].lands}
        for city in [city for city in self.realms[seat].cities if city.plot not in sites][::-1]:
            if self.realms[seat].city_count > wanted:
                self._remove(seat, city, "fell")
            else:
                land = self._site(seat)
                moved = replace(city, plot=land.plot)
                self._set(
                    seat, cities=[moved if c == city else c for c in self.realms[seat].cities]
                )
                self.transfers.append(Transfer(moved, seat, seat, "moved", land))
        while self.realms[seat].city_count > wanted:
            self._raze(seat, "fell")
        while self.realms[seat].city_count < wanted:
            self._build(seat)

    def _gain(self, seat: str) -> None:
        realm, lost = self.realms[seat], {t.place.key for t in self.transfers if t.giver == seat}
        near = {plot for land in realm.lands for plot in plots.neighbours(land.plot)}
        waste = (land for land in self.lands().waste() if land.key not in lost)
        land = next((each for each in waste if each.plot in near or not near or self._full), None)
        if land is not None:
            self._set(seat, lands=(*realm.lands, land))
            former = self._former.get(land.key)
            self.transfers.append(Transfer(land, None, seat, "changed", land, former))
        elif self._full:
            self._set(seat, far_lands=realm.far_lands + 1)
        else:
            self._chart(seat)

    def _lose(self, seat: str, taker: str | None, cause: Cause) -> None:
        realm = self.realms[seat]
        far_goes_first = realm.far_lands > realm.far_cities or not realm.open_lands()
        if self._full and taker is None and realm.far_lands and far_goes_first:
            left = realm.far_lands - 1
            self._set(seat, far_lands=left, far_cities=min(left, realm.far_cities))
            return
        if (not realm.open_lands() and realm.far_lands > realm.far_cities) or not realm.lands:
            self._bring_near(seat)
        # A country that pays for an invasion with land keeps the one that it took.
        taken = [each.place for each in self.transfers if each.giver and each.taker == seat]
        land = self.lands().at_stake(seat, taker, taken)
        assert land is not None
        self._set(seat, lands=[each for each in self.realms[seat].lands if each != land])
        if taker is not None:
            self._set(taker, lands=(*self.realms[taker].lands, land))
        self.transfers.append(Transfer(land, seat, taker, cause, land, self._former.get(land.key)))
        self._former[land.key] = seat

    def _build(self, seat: str) -> None:
        if self._full and not self.realms[seat].open_lands():
            self._set(seat, far_cities=self.realms[seat].far_cities + 1)
            return
        land = self._site(seat)
        city = self._name(seat, "city", land.plot)
        self._set(seat, cities=(*self.realms[seat].cities, city))
        self.transfers.append(Transfer(city, None, seat, "changed", land))

    def _raze(self, seat: str, cause: Cause) -> None:
        """The newest City goes first, as it is the likeliest to have the highest countdown."""
        if self._full and self.realms[seat].far_cities:
            self._set(seat, far_cities=self.realms[seat].far_cities - 1)
            return
        if not self.realms[seat].cities:
            self._bring_near(seat, with_city=True)
        self._remove(seat, self.realms[seat].cities[-1], cause)

    def _remove(self, seat: str, city: Place, cause: Cause) -> None:
        self._set(seat, cities=[each for each in self.realms[seat].cities if each != city])
        land = next(land for land in self._charted if land.plot == city.plot)
        self.transfers.append(Transfer(city, seat, None, cause, land))

    def _site(self, seat: str) -> Place:
        """The land in which the country's next City stands."""
        if not self.realms[seat].open_lands():
            self._bring_near(seat)
        return self.realms[seat].open_lands()[0]

    def _bring_near(self, seat: str, *, with_city: bool = False) -> None:
        """Name one of the far lands, since something is about to happen to it."""
        realm, told = self.realms[seat], len(self.transfers)
        built = with_city or realm.far_cities == realm.far_lands
        self._set(seat, far_lands=realm.far_lands - 1, far_cities=realm.far_cities - built)
        land = self._chart(seat)
        if built:
            self._set(seat, cities=(*realm.cities, self._name(seat, "city", land.plot)))
        del self.transfers[told:]

    def _chart(self, seat: str) -> Place:
        realm = self.realms[seat]
        taken = self._taken(but=seat)
        plot = plots.next_to([land.plot for land in realm.lands], realm.home, taken)
        land = self._name(seat, "land", plot)
        self._charted.append(land)
        self._set(seat, lands=(*realm.lands, land))
        self.transfers.append(Transfer(land, None, seat, "changed", land))
        return land

    def _taken(self, but: str | None = None) -> set[plots.Plot]:
        """The plots that have a land, or are kept for another seat's first."""
        size = len(self._seats)
        kept = {realm.home for seat, realm in self.realms.items() if seat != but}
        if but is not None:
            waiting = [at for at, seat in enumerate(self._seats) if seat not in self.realms]
            kept |= {plots.home(at, size, ()) for at in waiting}
        return kept | {land.plot for land in self._charted}

    def _name(self, seat: str, kind: Kind, plot: plots.Plot) -> Place:
        realm = self.realms[seat]
        key = next(k for n in count(1) if (k := place_key(kind, n, seat)) not in self._named)
        taken = self._names_in_use()
        self._named[key] = tongues.place_name(realm.tongue, seat + realm.country, kind, taken)
        return Place(key, self._named[key], plot)

    def _names_in_use(self) -> set[str]:
        countries = (each.country for each in self.realms.values())
        return {*self._named.values(), *self._reserved, *countries}

    def _set(self, seat: str, **fields: int | Iterable[Place]) -> None:
        kept = {k: value if isinstance(value, int) else tuple(value) for k, value in fields.items()}
        self.realms[seat] = replace(self.realms[seat], **kept)
