"""Chapter 15: conditions."""

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import listed, title
from crownlands.games.colonise.engine.state import Counts, Province, State

Condition = dict[str, list[str]]


def holds(
    state: State,
    condition: Condition,
    seat: str | None,
    place: Province,
    group: Counts | None = None,
    against: Counts | None = None,
    side: str = "",
) -> bool:
    """Whether a condition holds for a realm in a place (C15.1). A garrison's seat is None."""
    for key, names in condition.items():
        if key == "terrain":
            passes = place.terrain in names
        elif key == "building":
            passes = _has_any(place.buildings, names)
        elif key == "faction":
            passes = seat is not None and state.factions.get(seat) in names
        elif key == "owns":
            passes = seat is not None and _owns_any(state, seat, names)
        elif key == "unit":
            passes = group is not None and _has_any(group, names)
        elif key == "against":
            passes = against is not None and _has_any(against, names)
        elif key == "side":
            passes = side in names
        else:
            passes = _land(seat, place) in names
        if not passes:
            return False
    return True


def unmet(state: State, condition: Condition, seat: str | None, place: Province) -> list[str]:
    """The keys of a condition that do not hold."""
    return [key for key, names in condition.items() if not holds(state, {key: names}, seat, place)]


def check_only(state: State, only: Condition, place: Province) -> None:
    """Refuse a building or a unit unless its `only` holds for the Province's owner (C18.1)."""
    if not holds(state, only, place.owner, place):
        key = unmet(state, only, place.owner, place)[0]
        raise IllegalMove(_need(key, listed([title(name) for name in only[key]], "or"), place))


def _need(key: str, names: str, place: Province) -> str:
    if key == "terrain":
        return f"That needs {names.lower()}; {place.name} is {title(place.terrain).lower()}."
    if key == "faction":
        return f"That is only for the {names}."
    return f"That needs a finished {names} in {'your realm' if key == 'owns' else place.name}."


def _has_any(counts: Counts, kinds: list[str]) -> bool:
    for kind in kinds:  # noqa: SIM110  A generator would take twice as long.
        if kind in counts:
            return True
    return False


def _owns_any(state: State, seat: str, kinds: list[str]) -> bool:
    for place in state.places:  # noqa: SIM110
        if place.owner == seat and _has_any(place.buildings, kinds):
            return True
    return False


def _land(seat: str | None, place: Province) -> str:
    if place.owner is None:
        return "unowned"
    return "own" if place.owner == seat else "foreign"
