"""Where to found a realm."""

from functools import lru_cache

from crownlands.core.maps.board import Board
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import founding

_SITES_WEIGHED = 24
_OUT_OF_REACH = 4
_CLOSE = 3


def best_site(plan: TurnPlan) -> str:
    """Its favourite among the sites that leave nearly the most land in easy reach."""
    state, style = plan.state, plan.style
    promises = _promises(
        state.board,
        tuple(founding.sites(state)),
        tuple(name for name, province in state.provinces.items() if province.owner),
        0 if plan.seat == founding.founders(state)[-1] else max(1, plan.rules.setup.spacing),
        # Founding beside a rival pays only if there is no third realm to profit.
        style.elbow_room if len(state.seats) == 2 else max(style.crowding, style.elbow_room),
        style.contested,
    )
    enough = (1 - style.latitude) * max(promises.values())
    sites = sorted(promises, key=lambda site: (-min(promises[site], enough), -plan.liking(site)))
    return sites[plan.fork(len(sites), "found")]


@lru_cache(maxsize=512)
def _promises(
    board: Board,
    sites: tuple[str, ...],
    taken: tuple[str, ...],
    spacing: int,
    elbow_room: float,
    contested: float,
) -> dict[str, float]:
    """Each site as it would stand once the next rival had answered it, `spacing` or more away."""
    weighed = sorted(sites, key=lambda name: -len(board.neighbours[name]))[:_SITES_WEIGHED]

    def promise(site: str) -> float:
        rivals, far = taken, board.distances(site)
        if spacing and (answers := [name for name in weighed if far[name] >= spacing]):
            rivals += (
                max(answers, key=lambda name: _room(board, name, (*taken, site), 0, contested)),
            )
        return _room(board, site, rivals, elbow_room, contested)

    return {site: promise(site) for site in weighed}


def _room(
    board: Board, site: str, rivals: tuple[str, ...], elbow_room: float, contested: float
) -> float:
    theirs = [board.distances(rival) for rival in rivals]
    room = 0.0
    for name, steps in board.distances(site).items():
        if steps > _OUT_OF_REACH:
            break
        rival_steps = min([far[name] for far in theirs], default=steps + 1)
        if steps <= rival_steps:
            room += (1 if steps < rival_steps else contested) * 2 / (1 + steps)
    gap = min([_CLOSE, *(far[site] for far in theirs)])
    return room + elbow_room * (gap if elbow_room > 0 else gap - _CLOSE)
