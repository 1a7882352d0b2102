"""Where to found a realm."""

from crownlands.games.colonise.bots.plan import Plan
from crownlands.games.colonise.engine import founding

_SITES_WEIGHED = 24
_OUT_OF_REACH = 4


def best_site(plan: Plan) -> str:
    """Its favourite among the sites that leave nearly the most land in easy reach.

    Each site is judged as it would stand once the next rival had answered it.
    """
    state = plan.state
    neighbours = state.board.neighbours
    taken = [name for name, province in state.provinces.items() if province.owner]
    sites = sorted(founding.sites(state), key=lambda name: -len(neighbours[name]))
    sites = sites[:_SITES_WEIGHED]
    last = plan.seat == founding.founders(state)[-1]

    def promise(site: str) -> float:
        rivals = taken
        if not last:
            far = state.board.distances(site)
            answers = [name for name in sites if far[name] >= max(1, plan.rules.setup.spacing)]
            if answers:
                rivals = [*taken, max(answers, key=lambda name: _room(plan, name, [*taken, site]))]
        return _room(plan, site, rivals)

    promises = {site: promise(site) for site in sites}
    enough = (1 - plan.style.latitude) * max(promises.values())
    return max((site for site in sites if promises[site] >= enough), key=plan.liking)


def _room(plan: Plan, site: str, rivals: list[str]) -> float:
    board = plan.state.board
    theirs = [board.distances(rival) for rival in rivals]
    room = 0.0
    for name, steps in board.distances(site).items():
        if steps > _OUT_OF_REACH:
            break
        rival_steps = min([far[name] for far in theirs], default=steps + 1)
        if steps <= rival_steps:
            room += (1 if steps < rival_steps else 0.5) * 2 / (1 + steps)
    return room + plan.style.elbow_room * min([3, *(far[site] for far in theirs)])
