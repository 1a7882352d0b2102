"""Chapter 11: the end, for a realm or a team (C19.4)."""

from crownlands.games.colonise.engine.state import State


def remove_defeated(state: State) -> None:
    """Defeat each realm that owns no Province (C11.1)."""
    for seat in state.survivors:
        if not state.realm(seat):
            state.defeated |= {seat}
            state.claims = {other: held for other, held in state.claims.items() if other != seat}
            for province, _ in state.armies(seat):
                province.army = province.siege = None
            state.tell("defeated", "C11.1", seat)


def one_team_left(state: State) -> bool:
    """Whether no surviving realm has an enemy left."""
    survivors = state.survivors
    return all(state.allied(survivors[0], seat) for seat in survivors[1:])


def crown_last_team(state: State) -> None:
    """End the game if only one realm is left, or only allies (C11.2, C19.4)."""
    if one_team_left(state):
        winners = state.team(state.survivors[0])
        finish(state, "C11.2" if len(winners) == 1 else "C19.4", winners)


def resign(state: State, seat: str) -> None:
    """Give up a realm (C11.3). The caller ends the turn."""
    state.tell("resigned", "C11.3", seat)
    for province in state.realm(seat):
        province.owner = province.construction = province.siege = None
        province.buildings = {}
    remove_defeated(state)
    crown_last_team(state)


def points(state: State, seat: str) -> tuple[int, int]:
    """Provinces, then building levels (C12.1)."""
    realm = state.realm(seat)
    return len(realm), sum(sum(province.buildings.values()) for province in realm)


def team_points(state: State, seat: str) -> tuple[int, int]:
    """The points of the seat and its allies together (C19.4)."""
    each = [points(state, member) for member in state.team(seat)]
    return sum([provinces for provinces, _ in each]), sum([levels for _, levels in each])


def end_on_points(state: State) -> None:
    best = max(team_points(state, seat) for seat in state.survivors)
    finish(state, "C12.1", [seat for seat in state.seats if team_points(state, seat) == best])


def finish(state: State, rule: str, winners: list[str]) -> None:
    state.phase, state.roll, state.upgrades = "over", None, 0
    state.winners = tuple(winners)
    state.tell("won", rule, state.winners[0], winners=list(state.winners))
