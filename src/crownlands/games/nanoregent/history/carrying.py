"""Handing the lands on to the next episode, as an annotation that its record keeps."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from crownlands.games.nanoregent.history.lands import Lands, Names, Place
from crownlands.games.nanoregent.history.tongues import TONGUES

KEY = "data.lands"

_MOST_LANDS, _FARTHEST, _LONGEST_NAME = 1000, 60, 200


def written(lands: Lands, annotations: Mapping[str, str]) -> str:
    """The lands under the names that players gave them, which so outlast a player who leaves."""
    names = Names(lands, annotations)

    def renamed(places: tuple[Place, ...]) -> tuple[Place, ...]:
        return tuple(replace(place, name=names.name(place)) for place in places)

    realms = {
        seat: replace(realm, lands=renamed(realm.lands), cities=renamed(realm.cities))
        for seat, realm in lands.realms.items()
    }
    kept = replace(lands, realms=realms, charted=renamed(lands.charted))
    return msgspec.json.encode(kept).decode()


def read(text: str) -> Lands | None:
    """The lands that were handed on, or None if a file's editor has spoilt them."""
    try:
        lands = msgspec.json.decode(text, type=Lands)
    except msgspec.DecodeError:
        return None
    return lands if _is_sound(lands) else None


def _is_sound(lands: Lands) -> bool:
    realms, charted = lands.realms.values(), lands.charted
    held = [land for realm in realms for land in realm.lands]
    places = [*charted, *(city for realm in realms for city in realm.cities)]
    spots = [*(place.plot for place in places), *(realm.home for realm in realms)]
    return (
        len(charted) == len({land.plot for land in charted}) <= _MOST_LANDS
        and len(places) == len({place.key for place in places} & lands.named.keys())
        and len(held) == len(set(held) & set(charted))
        and all(land.kind == "land" for land in charted)
        and all(len(place.name) <= _LONGEST_NAME for place in places)
        and all(max(map(abs, spot)) <= _FARTHEST for spot in spots)
        and all(
            realm.tongue in range(len(TONGUES))
            and 0 <= realm.far_cities <= realm.far_lands
            and len(realm.open_lands()) == len(realm.lands) - len(realm.cities)
            for realm in realms
        )
    )
