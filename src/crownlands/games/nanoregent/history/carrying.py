"""Handing the lands on to the next episode, as an annotation that its record keeps."""

from collections.abc import Callable, Collection, Mapping

import msgspec
from msgspec.structs import replace

from crownlands.core.records.annotations import seat_of
from crownlands.games.nanoregent.history.lands import Lands, Names, Place, ruler_key
from crownlands.games.nanoregent.history.tongues import TONGUES

KEY = "data.lands"

_MOST_LANDS, _FARTHEST, _LONGEST_NAME = 1000, 24, 200


def written(lands: Lands, annotations: Mapping[str, str]) -> str:
    """The lands under the names that players gave them, which so outlast a player who leaves."""
    names = Names(lands, annotations)
    renamed = _with_places(lands, lambda place: replace(place, name=names.name(place)))
    given = (text for key, text in annotations.items() if key in lands.named)
    reserved = tuple(sorted({*lands.reserved, *given}))
    return msgspec.json.encode(replace(renamed, reserved=reserved)).decode()


def reseated(lands: Lands, seats: Collection[str], countries: Mapping[str, str]) -> Lands:
    """The lands for an episode with these seats, and these names of countries by seat.

    A realm follows its country to a seat of another name. A place that was named by a seat which
    has gone gets a key with no seat in it, since only such a key can still be annotated.
    """
    heirs = {name: seat for seat, name in countries.items() if seat not in lands.realms}
    realms, named = {}, dict(lands.named)
    for old, realm in lands.realms.items():
        seat = old if old in seats else heirs.pop(realm.country, old)
        realms[seat], named[ruler_key(seat)] = realm, realm.ruler
    keys = {}
    for place in _places(lands):
        if seat_of(place.key) not in (None, *seats):
            keys[place.key] = f"{place.kind}.left.{len(named)}"
            named[keys[place.key]] = place.name
    former = {keys.get(key, key): seat for key, seat in lands.former.items()}
    return _with_places(
        replace(lands, realms=realms, named=named, former=former),
        lambda place: replace(place, key=keys.get(place.key, place.key)),
    )


def _places(lands: Lands) -> list[Place]:
    return [*lands.charted, *(city for realm in lands.realms.values() for city in realm.cities)]


def _with_places(lands: Lands, changed: Callable[[Place], Place]) -> Lands:
    realms = {
        seat: replace(r, lands=tuple(map(changed, r.lands)), cities=tuple(map(changed, r.cities)))
        for seat, r in lands.realms.items()
    }
    return replace(lands, realms=realms, charted=tuple(map(changed, lands.charted)))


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
    places = _places(lands)
    names = [*lands.named.values(), *(p.name for p in places), *(realm.ruler for realm in realms)]
    spots = [*(place.plot for place in places), *(realm.home for realm in realms)]
    return (
        len(charted) == len({land.plot for land in charted}) <= _MOST_LANDS
        and len(places) == len({place.key for place in places} & lands.named.keys())
        and len(held) == len(set(held) & set(charted))
        and all(land.kind == "land" for land in charted)
        and all(len(name) <= _LONGEST_NAME for name in names)
        and all(max(map(abs, spot)) <= _FARTHEST for spot in spots)
        and all(
            realm.tongue in range(len(TONGUES))
            and 0 <= realm.far_cities <= realm.far_lands
            and len(realm.open_lands()) == len(realm.lands) - len(realm.cities)
            for realm in realms
        )
    )
