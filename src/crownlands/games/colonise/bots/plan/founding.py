"""Where to found a realm, and as which faction."""

from functools import lru_cache
from random import Random
from typing import Final, final

from crownlands.games.colonise.bots.evaluate.ground import fitness, ground, head_start
from crownlands.games.colonise.bots.evaluate.routes import Routes
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import founding
from crownlands.games.colonise.engine.moves import Found
from crownlands.games.colonise.engine.state import State

_SITES_WEIGHED: Final = 24
_OUT_OF_REACH: Final = 4
_CLOSE: Final = 3
_GUARDED: Final = 0.6
"""What land counts for while a garrison holds it."""


@final
class _Site:
    """A place to found in, as it would stand once later founders had answered it."""

    def __init__(self, index: int, land: list[tuple[int, float]], gap: int) -> None:
        self.index = index
        self.land = land
        """The Provinces that no other realm is nearer to, and what each counts for."""
        self.gap = gap
        """Borders to the nearest rival, if close."""


def best_start(plan: TurnPlan) -> Found:
    """Its favourite among the factions, and then the sites, that promise nearly the most."""
    return _best_of(plan, founding.free_factions(plan.state) or [""])


def site_for(state: State, faction: str) -> str:
    """The best site for a founder who has chosen a faction."""
    return _best_of(TurnPlan(state, Style(latitude=0.0)), [faction]).province


def _best_of(plan: TurnPlan, names: list[str]) -> Found:
    state, latitude = plan.state, plan.style.latitude
    sites = _sites(
        plan.routes,
        tuple([state.provinces[name].index for name in founding.sites(state)]),
        tuple([at.index for at in state.places if at.owner and not _ally(plan, at.index)]),
        tuple([at.index for at in state.places if _ally(plan, at.index)]),
        _answers(plan),
        max(1, state.rules.setup.spacing),
        plan.style.contested,
    )
    factions = {name: _promises(plan, sites, name) for name in names}
    faction = _faction(plan, {name: max(each.values()) for name, each in factions.items()})
    promises = factions[faction]
    enough = (1 - latitude) * max(promises.values())
    best = sorted(promises, key=lambda site: (-min(promises[site], enough), -plan.likings[site]))
    site = state.places[best[plan.fork(len(best), "found")]].name
    return Found(plan.seat, site, faction) if faction else Found(plan.seat, site)


def _answers(plan: TurnPlan) -> int:
    """How many of the later founders it allows for. On plain ground among three, one will do."""
    order = founding.founders(plan.state)
    later = len(order) - 1 - order.index(plan.seat)
    return later if len(order) > 3 or _varies(plan) else min(1, later)


def _varies(plan: TurnPlan) -> bool:
    """Whether one Province may promise more than another, whatever their neighbours."""
    rules = plan.state.rules
    return bool(rules.factions or rules.terrain) or plan.rule_cache.terrain_matters


def _ally(plan: TurnPlan, index: int) -> bool:
    return plan.state.allied(plan.seat, plan.state.places[index].owner)


def _faction(plan: TurnPlan, promises: dict[str, float]) -> str:
    """One by lot of those that are near the best: their figures are too rough to trust further."""
    if len(promises) == 1:
        return next(iter(promises))
    most = max(promises.values())
    enough = most - plan.style.curiosity * plan.style.latitude * abs(most)
    luck = Random(sum(plan.likings))
    lots = {name: luck.random() for name in plan.state.rules.factions}
    best = sorted(promises, key=lambda name: (-min(promises[name], enough), lots[name]))
    return best[plan.fork(len(best), "faction")]


def _promises(plan: TurnPlan, sites: list[_Site], faction: str) -> dict[int, float]:
    """Each site's worth to a faction, in Provinces."""
    state, style, rule_cache = plan.state, plan.style, plan.rule_cache
    # Founding beside a rival pays only if there is no third realm to profit.
    elbow_room = style.elbow_room
    if len(state.seats) > 2:
        elbow_room = max(style.crowding, elbow_room)
    worths = [1.0] * len(state.places)
    varies = _varies(plan)
    if varies:
        start = head_start(rule_cache, faction)
        terrains = {at.terrain for at in state.places}
        fit = {terrain: start * fitness(rule_cache, terrain, faction) for terrain in terrains}
        worths = [fit[at.terrain] * (_GUARDED if at.garrison else 1.0) for at in state.places]
    allies = [at for at in state.places if _ally(plan, at.index)]
    promises = {}
    for site in sites:
        room = 0.0
        for index, share in site.land:
            room += share * worths[index]
        if varies:
            room *= ground(rule_cache, state.places[site.index].terrain, faction).as_home
        if allies:
            apart = plan.routes.to_nearest(allies)[site.index]
            room /= 1 + style.kinship * max(0, apart - _CLOSE + 1)
        promises[site.index] = room + elbow_room * (site.gap - (0 if elbow_room > 0 else _CLOSE))
    return promises


@lru_cache(maxsize=512)
def _sites(
    routes: Routes,
    free: tuple[int, ...],
    rivals: tuple[int, ...],
    allies: tuple[int, ...],
    answers: int,
    spacing: int,
    contested: float,
) -> list[_Site]:
    """The likeliest sites, each as if so many rivals had then founded where most room was left."""
    weighed = sorted(free, key=lambda site: -len(routes.neighbours[site]))[:_SITES_WEIGHED]
    reaches = [_reach(routes, site) for site in weighed]
    sites = []
    for site, reach in zip(weighed, reaches, strict=True):
        foes, far = list(rivals), routes.to(site)
        for _ in range(answers):
            others = routes.spread([*foes, *allies, site])
            if left := [other for other in reaches if others[other[0]] >= spacing]:
                rooms = [_size(routes, other, others, contested) for other in left]
                foes.append(left[rooms.index(max(rooms))][0])
        # With no rival at all, every Province is as if out of their reach.
        theirs = routes.spread(foes.copy()) if foes else [_OUT_OF_REACH + 1] * len(far)
        # Land that is nearer to an ally is not lost to the team.
        land = _room(routes, reach, theirs, contested)
        if allies:
            near = routes.spread(list(allies))
            land = [(at, share * (contested if near[at] < far[at] else 1)) for at, share in land]
        sites.append(_Site(site, land, min(_CLOSE, theirs[site])))
    return sites


def _reach(routes: Routes, site: int) -> list[int]:
    """The site and the land in easy reach of it, the nearest first."""
    reached = [site]
    far = routes.spread(reached)
    return [index for index in reached if far[index] <= _OUT_OF_REACH]


def _room(
    routes: Routes, reach: list[int], theirs: list[int], contested: float
) -> list[tuple[int, float]]:
    """The land of a site's reach that no rival is nearer to, and what each counts for."""
    far = routes.to(reach[0])
    return [(at, _share(far[at], theirs[at], contested)) for at in reach if far[at] <= theirs[at]]


def _size(routes: Routes, reach: list[int], theirs: list[int], contested: float) -> float:
    """The sum of that land."""
    size, far = 0.0, routes.to(reach[0])
    for index in reach:
        if far[index] <= theirs[index]:
            size += _share(far[index], theirs[index], contested)
    return size


def _share(steps: int, theirs: int, contested: float) -> float:
    """Far land counts for less, as does land that a rival is just as near to."""
    return (1.0 if steps < theirs else contested) * 2 / (1 + steps)
