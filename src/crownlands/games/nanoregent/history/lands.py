"""Who rules, and who holds which land and City, at one moment."""

from collections.abc import Container, Mapping
from typing import Literal, NamedTuple

import msgspec

from crownlands.core.records.annotations import key_of
from crownlands.games.nanoregent.history import plots
from crownlands.games.nanoregent.history.plots import Plot
from crownlands.games.nanoregent.history.tongues import Kind


class Place(msgspec.Struct, frozen=True):
    """A land or a City. Read its name through `Names`, as players may have changed it."""

    key: str
    """`land.N:SEAT` or `city.N:SEAT`, for the Nth that the seat has named, from 1."""
    name: str
    plot: Plot
    """Where it lies. A City has the plot of its land."""

    @property
    def kind(self) -> Kind:
        return "land" if self.key.startswith("land") else "city"


class Realm(msgspec.Struct, frozen=True, cache_hash=True):
    """One country's ruler, and its lands and Cities in the order in which it came by them."""

    country: str
    tongue: int
    ruler: str
    home: Plot
    lands: tuple[Place, ...] = ()
    cities: tuple[Place, ...] = ()
    far_lands: int = 0
    """How many more Territories it has, which are too many to name."""
    far_cities: int = 0
    """How many Cities stand in those."""

    @property
    def territory(self) -> int:
        return len(self.lands) + self.far_lands

    @property
    def city_count(self) -> int:
        return len(self.cities) + self.far_cities

    def city_in(self, land: Place) -> Place | None:
        return next((city for city in self.cities if city.plot == land.plot), None)

    def open_lands(self) -> list[Place]:
        """Its lands in which no City stands."""
        built = {city.plot for city in self.cities}
        return [land for land in self.lands if land.plot not in built]


Cause = Literal["changed", "burned", "fell", "moved"]


class Transfer(NamedTuple):
    """A land or a City that was gained, lost or passed from one country to another.

    An outcome or an event `changed` it, or it `burned` as a price. A City whose land is lost
    `fell`, or else `moved` to another land, and then its giver is its taker.
    """

    place: Place
    giver: str | None
    taker: str | None
    cause: Cause
    land: Place
    """The land itself, or the one in which the City stands or stood."""
    former: str | None = None
    """Who held the land before its giver did, or before it lay waste."""


class Lands(msgspec.Struct, frozen=True):
    """Every realm and every land that has ever had a name. It is replaced, never changed."""

    realms: dict[str, Realm] = {}
    charted: tuple[Place, ...] = ()
    """All the lands, including those that lie waste."""
    former: dict[str, str] = {}
    """The seat that last lost each land, by its key."""
    named: dict[str, str] = {}
    """Every name that we have given, by its key."""
    reserved: tuple[str, ...] = ()
    """Names that people had given before the episode began, which ours must not repeat."""

    def holder(self, key: str) -> str | None:
        """The seat whose ruler, land or City has this key."""
        for seat, realm in self.realms.items():
            if key == ruler_key(seat) or any(p.key == key for p in realm.lands + realm.cities):
                return seat
        return None

    def waste(self) -> list[Place]:
        """The lands that were given up, and that nobody holds."""
        if sum(len(realm.lands) for realm in self.realms.values()) == len(self.charted):
            return []
        held = {land.key for realm in self.realms.values() for land in realm.lands}
        return [land for land in self.charted if land.key not in held]

    def at_stake(
        self, holder: str, taker: str | None = None, spared: Container[Place] = ()
    ) -> Place | None:
        """The land that the holder would lose next, to that taker or else to the wild.

        The `spared` lands go last, and before them those with Cities. A taker gets back what it
        lost, or else the land nearest to its own.
        """
        realm = self.realms.get(holder)
        if realm is None or not realm.lands:
            return None
        ranks = (realm.open_lands(), realm.lands)
        unspared = ([land for land in rank if land not in spared] for rank in ranks)
        choices = next(filter(None, unspared), realm.lands)
        if taker not in self.realms:
            return max(reversed(choices), key=lambda land: plots.gap(land.plot, realm.home))
        other = self.realms[taker]
        own = [land.plot for land in other.lands] or [other.home]
        return min(
            choices,
            key=lambda land: (
                self.former.get(land.key) != taker,
                min(plots.gap(land.plot, plot) for plot in own),
                -plots.gap(land.plot, realm.home),
            ),
        )


def ruler_key(seat: str) -> str:
    return key_of("ruler", seat)


def place_key(kind: Kind, number: int, seat: str) -> str:
    return key_of(f"{kind}.{number}", seat)


class Names:
    """What rulers and places are called: by the table's annotations, or else by our own names."""

    def __init__(self, lands: Lands, annotations: Mapping[str, str] = {}) -> None:
        self._lands, self._given = lands, annotations

    def name(self, place: Place) -> str:
        return self._given.get(place.key) or place.name

    def ruler(self, seat: str) -> str:
        """Such as "Queen Maud", or "" for a seat that has never had a country."""
        key = ruler_key(seat)
        return self._given.get(key) or self._lands.named.get(key, "")

    def for_a_fresh_start(self) -> dict[str, str]:
        """The annotations with which a new game would begin with the names that are held here."""
        found = {}
        for seat, realm in self._lands.realms.items():
            found[ruler_key(seat)] = self.ruler(seat)
            # A new game builds its Cities in its first lands.
            sites = {city.plot: at for at, city in enumerate(realm.cities)}
            lands = sorted(realm.lands, key=lambda land: sites.get(land.plot, len(sites)))
            for places in (lands, realm.cities):
                for number, place in enumerate(places, 1):
                    found[place_key(place.kind, number, seat)] = self.name(place)
        return found
