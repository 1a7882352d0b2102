"""Where to found a realm."""

from functools import lru_cache
from typing import Final

from crownlands.games.colonise.bots.evaluate.routes import Routes
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import founding

_SITES_WEIGHED: Final = 24
_OUT_OF_REACH: Final = 4
_CLOSE: Final = 3


def best_site(plan: TurnPlan) -> str:
    """Its favourite among the sites that leave nearly the most land in easy reach."""
    state, style = plan.state, plan.style
    promises = _promises(
        plan.routes,
        tuple([state.provinces[name].index for name in founding.sites(state)]),
        tuple([place.index for place in state.places if place.owner]),
        0 if plan.seat == founding.founders(state)[-1] else max(1, state.rules.setup.spacing),
        # Founding beside a rival pays only if there is no third realm to profit.
        style.elbow_room if len(state.seats) == 2 else max(style.crowding, style.elbow_room),
        style.contested,
    )
    enough = (1 - style.latitude) * max(promises.values())
    sites = sorted(promises, key=lambda site: (-min(promises[site], enough), -plan.likings[site]))
    return state.places[sites[plan.fork(len(sites), "found")]].name


@lru_cache(maxsize=512)
def _promises(
    routes: Routes,
    sites: tuple[int, ...],
    taken: tuple[int, ...],
    spacing: int,
    elbow_room: float,
    contested: float,
) -> dict[int, float]:
    """Each site as it would stand once the next rival had answered it, `spacing` or more away."""
    weighed = sorted(sites, key=lambda site: -len(routes.neighbours[site]))[:_SITES_WEIGHED]
    reaches = [_reach(routes, site) for site in weighed]
    promises = {}
    for site, reach in zip(weighed, reaches, strict=True):
        rivals, far = list(taken), routes.to(site)
        if spacing and (answers := [other for other in reaches if far[other[0]] >= spacing]):
            others = routes.spread([*taken, site])
            rooms = [_room(routes, answer, others, contested) for answer in answers]
            rivals.append(answers[rooms.index(max(rooms))][0])
        # With no rival at all, every Province is as if out of their reach.
        theirs = routes.spread(rivals) if rivals else [_OUT_OF_REACH + 1] * len(far)
        gap = min(_CLOSE, theirs[site])
        room = _room(routes, reach, theirs, contested)
        promises[site] = room + elbow_room * (gap if elbow_room > 0 else gap - _CLOSE)
    return promises


def _reach(routes: Routes, site: int) -> list[int]:
    """The site and the land in easy reach of it, the nearest first."""
    reached = [site]
    far = routes.spread(reached)
    return [index for index in reached if far[index] <= _OUT_OF_REACH]


def _room(routes: Routes, reach: list[int], theirs: list[int], contested: float) -> float:
    """The land of a site's reach that no rival is nearer to, with far land counting for less."""
    room, far = 0.0, routes.to(reach[0])
    for index in reach:
        steps = far[index]
        if steps <= theirs[index]:
            room += (1.0 if steps < theirs[index] else contested) * 2 / (1 + steps)
    return room
