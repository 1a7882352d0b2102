"""Teams (C19.2), as players are told of them."""

from crownlands.games.colonise.engine.state import State


def named(state: State) -> dict[str, tuple[str, ...]]:
    """Each team's seats, by its name. Empty if no seat has an ally."""
    teams = dict.fromkeys(tuple(state.team(seat)) for seat in state.seats if _has_allies(state))
    return {f"Team {number}": seats for number, seats in enumerate(teams, 1)}


def number(state: State, seat: str) -> int:
    """The number in the name of the seat's team, or 0 likewise."""
    return state.seats.index(state.team(seat)[0]) + 1 if _has_allies(state) else 0


def _has_allies(state: State) -> bool:
    return 0 < state.rules.game.teams < len(state.seats)
