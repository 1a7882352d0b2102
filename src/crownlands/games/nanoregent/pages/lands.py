"""The form in which players rename their ruler, lands and Cities."""

from typing import NamedTuple

from crownlands.games.nanoregent.history.lands import ruler_key
from crownlands.games.nanoregent.pages.chronicle import Chronicle


class NameField(NamedTuple):
    """One name to change. Left empty, it goes back to the `default`."""

    key: str
    label: str
    name: str
    default: str


def name_fields(chronicle: Chronicle) -> dict[str, list[NameField]]:
    """The names that the visitor may change, by the seat that holds them."""
    scene, names, found = chronicle.scene, chronicle.names, {}
    realms = chronicle.months[-1].end.lands.realms
    for seat in (seat for seat in scene.setup.seats if seat in realms):
        if scene.may_annotate(key := ruler_key(seat)):
            realm = realms[seat]
            found[seat] = [NameField(key, "Ruler", names.ruler(seat), realm.ruler)]
            cities = {city.plot: city for city in realm.cities}
            for land in realm.lands:
                found[seat] += [
                    NameField(place.key, label, names.name(place), place.name)
                    for label, place in (("Land", land), ("Its City", cities.get(land.plot)))
                    if place
                ]
    return found
