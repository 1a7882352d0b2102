"""Where a party may go: the Provinces that it may enter or pass through (C6.3, C18.3, C19.3)."""

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted, title
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import Counts, Province, State

Via = tuple[str, ...]


def hostile(seat: str, province: Province) -> bool:
    """Whether another realm owns the Province or has units in it, or a garrison guards it."""
    owner, army = province.owner, province.army
    return (
        (owner is not None and owner != seat)
        or (army is not None and army.owner != seat)
        or province.garrison is not None
    )


def barred(state: State, seat: str, province: Province) -> bool:
    """Whether the Province holds an ally's units, or is an ally's with no enemy in it (C19.3)."""
    army = province.army
    return state.allied(seat, province.owner if army is None else army.owner)


def passable(state: State, seat: str, province: Province) -> bool:
    """Whether a fast party may pass through the Province (C18.3)."""
    return not hostile(seat, province) and province.terrain not in state.tables.rough


def check_via(state: State, seat: str, path: list[str], party: Counts) -> None:
    """Refuse a path of several borders, from its first Province to its last, unless it is open."""
    most = formulas.speed(state, party)
    if len(path) - 1 > most:
        raise IllegalMove(f"That party can cross {counted(most, 'border')}, not {len(path) - 1}.")
    places = [state.province(name) for name in path]
    if len(set(path)) < len(path):
        raise IllegalMove("A party cannot come to the same Province twice in one move.")
    for step in range(1, len(path)):
        check_border(state, places[step - 1], places[step])
    for place in places[1:-1]:
        if hostile(seat, place):
            raise IllegalMove(f"No party can pass through {place.name}: {holder(place)} it.")
        if not passable(state, seat, place):
            land = title(place.terrain).lower()
            raise IllegalMove(f"No party can pass through {place.name}: it is rough land ({land}).")


def check_border(state: State, origin: Province, target: Province) -> None:
    if target.name not in state.board.neighbours[origin.name]:
        raise IllegalMove(f"{origin.name} does not border {target.name}.")


def holder(province: Province) -> str:
    """What makes a Province hostile, as a refusal says it."""
    return "another realm holds" if province.garrison is None else "a garrison guards"


def shortest(state: State, seat: str, origin: str, most: int, avoid: Via = ()) -> dict[str, Via]:
    """Each Province within so many borders by open land, with a shortest way there.

    They are nearest first, and a party may not be allowed to enter them all.
    """
    found: dict[str, Via] = {}
    neighbours: dict[str, tuple[str, ...]] = state.board.neighbours
    queue: list[tuple[str, Via]] = [(origin, ())]
    for name, via in queue:
        for onward in neighbours[name]:
            if onward not in found and onward != origin and onward not in avoid:
                found[onward] = via
                if len(via) + 1 < most and passable(state, seat, state.provinces[onward]):
                    queue.append((onward, (*via, onward)))
    return found


def routes(state: State, seat: str, origin: Province, party: Counts) -> dict[str, list[Via]]:
    """Where a party may go, and its ways there, shortest first.

    Only the last Province passed bears on a move (C18.4), so each way has a different last one.
    """
    most, armed = formulas.speed(state, party), formulas.troops(state, party) > 0
    reached = shortest(state, seat, origin.name, most)
    found: dict[str, list[Via]] = {
        name: [] if via else [via]
        for name, via in reached.items()
        if may_enter(state, seat, state.provinces[name], armed=armed)
    }
    for last, via in reached.items():
        if len(via) + 1 < most and passable(state, seat, state.provinces[last]):
            for name in state.board.neighbours[last]:
                if name in found and name not in via:
                    found[name].append((*via, last))
    return found


def may_enter(state: State, seat: str, province: Province, *, armed: bool) -> bool:
    """Whether a party, with a troop or without, may end its move there (C6.3, C19.3)."""
    return not (barred(state, seat, province) if armed else hostile(seat, province))
