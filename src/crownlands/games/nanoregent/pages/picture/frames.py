"""A picture with a frame for each month. Each part is drawn once, and says when it is seen."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import msgspec
from markupsafe import Markup

from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.prose import apart, counted
from crownlands.games.nanoregent.history.lands import Lands, Names, Realm
from crownlands.games.nanoregent.pages.picture.island import Island, island_of, name_of
from crownlands.web.views.heraldry import Arms
from crownlands.web.views.rendering import macros_of

_Part = TypeVar("_Part", bound=Hashable)

_MARGIN = 44
_LONGEST_LABEL = 18
_LARGE_SCALE = 0.7
"""Pixels to a map unit, when the picture is enlarged."""


class Site(NamedTuple):
    """A land or a City, and the Province of the drawing in which it lies."""

    name: str
    province: str


class Holding(msgspec.Struct, frozen=True, cache_hash=True):
    """What one country holds in a frame."""

    arms: Arms
    country: str
    ruler: str
    lands: tuple[Site, ...]
    cities: tuple[Site, ...] = ()
    far_lands: int = 0
    far_cities: int = 0

    def in_words(self) -> str:
        """Such as "Saltmarsh, with the City of Gullhaven; Reedholme"."""
        cities = {city.province: f", with the City of {apart(city.name)}" for city in self.cities}
        parts = [apart(land.name) + cities.get(land.province, "") for land in self.lands]
        if self.far_lands:
            built = f", with {counted(self.far_cities, 'City')}" * bool(self.far_cities)
            parts.append(f"{counted(self.far_lands, 'Territory')} beyond the sea{built}")
        return f"{'; '.join(parts) or 'No land'}."


class Frame(NamedTuple):
    """The countries at the end of one month."""

    caption: str
    holdings: tuple[Holding, ...]
    waste: tuple[Site, ...] = ()
    changed: frozenset[str] = frozenset()
    """The Provinces that changed hands in that month."""


class Picture:
    """The parts of the frames, for `picture.html`. At first the last frame is seen."""

    def __init__(self, drawing: Island | MapSvg, frames: Sequence[Frame]) -> None:
        self.drawing, self.frames = drawing, frames
        width, height = drawing.width + 2 * _MARGIN, drawing.height + 2 * _MARGIN
        self.view_box = f"{-_MARGIN} {-_MARGIN} {width} {height}"
        self.large_width = round(width * _LARGE_SCALE)

    def drawn(self, macro: str) -> Markup:
        """The picture as one of `picture.html`'s macros shows it. Most moves leave it as it was."""
        return _drawn(macro, self.drawing, tuple(self.frames))

    def realms(self) -> list[tuple[Markup, Markup]]:
        """Each realm's wash and hatching."""
        found = self._parts(
            lambda frame: (
                (each.arms.tincture, frozenset(land.province for land in each.lands))
                for each in frame.holdings
            )
        )
        return [(_realm(self.drawing, *realm), when) for realm, when in found]

    def changes(self) -> list[tuple[str, Markup]]:
        """An outline round each land that has just changed hands."""
        found = self._parts(lambda frame: frame.changed)
        return [(self.drawing.outline([province]), when) for province, when in sorted(found)]

    def lands(self) -> list[tuple[tuple[Site, Arms | None], Markup]]:
        return self._parts(
            lambda frame: [
                *((land, each.arms) for each in frame.holdings for land in each.lands),
                *((land, None) for land in frame.waste),
            ]
        )

    def cities(self) -> list[tuple[Site, Markup]]:
        return self._parts(lambda frame: (c for each in frame.holdings for c in each.cities))

    def bearings(self) -> list[Arms]:
        return sorted({each.arms for frame in self.frames for each in frame.holdings})

    def key(self) -> list[tuple[Holding, Markup]]:
        """The same in words: every holding, with each country's together."""
        order = [each.arms for frame in self.frames[::-1] for each in frame.holdings]
        found = self._parts(lambda frame: frame.holdings)
        return sorted(found, key=lambda part: order.index(part[0].arms))

    @staticmethod
    def label(site: Site) -> str:
        name = site.name
        return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"

    def _parts(self, of: Callable[[Frame], Iterable[_Part]]) -> list[tuple[_Part, Markup]]:
        """Each part, with the attributes by which `picture.js` shows it in its frames."""
        seen: dict[_Part, list[int]] = {}
        for index, frame in enumerate(self.frames):
            for part in of(frame):
                seen.setdefault(part, []).append(index)
        return [(part, _when(tuple(frames), len(self.frames))) for part, frames in seen.items()]


@lru_cache(maxsize=32)
def _drawn(macro: str, drawing: Island | MapSvg, frames: tuple[Frame, ...]) -> Markup:
    return Markup(getattr(macros_of("nanoregent/picture.html"), macro)(Picture(drawing, frames)))


@lru_cache(maxsize=512)
def _when(frames: tuple[int, ...], count: int) -> Markup:
    if len(frames) == count:
        return Markup()
    hidden = " hidden" * (frames[-1] != count - 1)
    return Markup(f' data-frames="{" ".join(map(str, frames))}"{hidden}')


@lru_cache(maxsize=256)
def _realm(drawing: Island | MapSvg, tincture: str, provinces: frozenset[str]) -> Markup:
    return Markup(drawing.realms({tincture: provinces}))


def island_for(standings: Iterable[Lands]) -> Island:
    """The island that has room for all of these."""
    spots = set()
    for lands in standings:
        spots |= {land.plot for land in lands.charted}
        spots |= {realm.home for realm in lands.realms.values()}
    return island_of(frozenset(spots))


def holdings_of(
    lands: Lands,
    annotations: Mapping[str, str],
    arms: Mapping[str, Arms],
    country: Callable[[str], str],
) -> tuple[Holding, ...]:
    """Each country's named lands and Cities, in the order of the seats."""
    names, given = Names(lands, annotations), frozenset(annotations.items())
    return tuple(
        _holding(lands.realms[seat], given, bearing, country(seat), names.ruler(seat))
        for seat, bearing in arms.items()
        if seat in lands.realms
    )


@lru_cache(maxsize=256)
def _holding(
    realm: Realm, given: frozenset[tuple[str, str]], arms: Arms, country: str, ruler: str
) -> Holding:
    names = Names(Lands(), dict(given))
    lands, cities = (
        tuple([Site(names.name(place), name_of(place.plot)) for place in places])
        for places in (realm.lands, realm.cities)
    )
    return Holding(arms, country, ruler, lands, cities, realm.far_lands, realm.far_cities)
