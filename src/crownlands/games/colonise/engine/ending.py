"""Chapter 11: the end."""

from crownlands.games.colonise.engine.state import State


def remove_defeated(state: State) -> None:
    """Defeat each realm that owns no Province (C11.1)."""
    for seat in state.survivors:
        if not state.realm(seat):
            state.defeated |= {seat}
            for province, _ in state.armies(seat):
                province.army = province.siege = None
            state.tell("defeated", "C11.1", seat)


def crown_last_realm(state: State) -> None:
    """End the game if only one realm is left (C11.2)."""
    if len(state.survivors) == 1:
        _finish(state, "C11.2", state.survivors)


def resign(state: State, seat: str) -> None:
    """Give up a realm (C11.3). The caller ends the turn."""
    state.tell("resigned", "C11.3", seat)
    for province in state.realm(seat):
        province.owner = province.construction = province.siege = None
        province.buildings = {}
    remove_defeated(state)
    crown_last_realm(state)


def points(state: State, seat: str) -> tuple[int, int]:
    """Provinces, then building levels (C12.1)."""
    realm = state.realm(seat)
    return len(realm), sum(sum(province.buildings.values()) for province in realm)


def end_on_points(state: State) -> None:
    best = max(points(state, seat) for seat in state.survivors)
    _finish(state, "C12.1", [seat for seat in state.survivors if points(state, seat) == best])


def _finish(state: State, rule: str, winners: list[str]) -> None:
    state.phase, state.roll, state.upgrades = "over", None, 0
    state.winners = tuple(winners)
    state.tell("won", rule, state.winners[0], winners=list(state.winners))
