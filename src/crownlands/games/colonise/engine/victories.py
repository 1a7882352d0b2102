"""Chapter 20: other ways to win."""

from typing import final

from crownlands.games.colonise.engine import ending
from crownlands.games.colonise.engine.state import Counts, Province, State


@final
class Goal:
    """One test of a victory: how much a realm has of something, and how much it needs.

    `key` is the victory's key. `subject` is a kind of building or a resource, or else "". A share
    is counted in Provinces.
    """

    def __init__(self, key: str, subject: str, have: int, need: int) -> None:
        self.key = key
        self.subject = subject
        self.have = have
        self.need = need

    @property
    def met(self) -> bool:
        return self.have >= self.need


def held(state: State, seat: str) -> list[Province]:
    """The Provinces that count for a realm: its own and its allies', unless besieged (C20.1)."""
    teams = state.tables.teams > 0
    return [
        at
        for at in state.places
        if at.siege is None and (at.owner == seat or (teams and state.allied(seat, at.owner)))
    ]


def open_to(state: State, seat: str, name: str) -> bool:
    """Whether the seat's place in turn order lets it win by this victory."""
    seats = state.tables.victories[name].seats
    return not seats or state.seats.index(seat) + 1 in seats


def progress(state: State, seat: str, name: str, land: list[Province] | None = None) -> list[Goal]:
    """How far a realm is with each test of a victory (C20.1). `land` is what `held` gives."""
    victory = state.tables.victories[name]
    if land is None:
        land = held(state, seat)
    goals = []
    if victory.share:
        goals.append(Goal("share", "", len(land), -(-victory.share * len(state.places) // 100)))
    if victory.holds:
        names = {at.name for at in land}
        goals.append(Goal("holds", "", len(names.intersection(victory.holds)), len(victory.holds)))
    for kind, levels in victory.buildings.items():
        have = 0
        for place in land:
            have += place.buildings.get(kind, 0)
        goals.append(Goal("buildings", kind, have, levels))
    for resource, amount in victory.stock.items():
        goals.append(Goal("stock", resource, state.stocks[seat][resource], amount))
    if victory.round:
        goals.append(Goal("round", "", state.round, victory.round))
    if victory.seats:
        goals.append(Goal("seats", "", int(open_to(state, seat, name)), 1))
    return goals


def meets(state: State, seat: str, name: str, land: list[Province] | None = None) -> bool:
    for goal in progress(state, seat, name, land):  # noqa: SIM110  A generator is slower.
        if not goal.met:
            return False
    return True


def claim(state: State, seat: str, name: str) -> int:
    """For how many of its turns running the realm has met a victory (C20.2)."""
    claims = state.claims.get(seat)
    return 0 if claims is None else claims.get(name, 0)


def press_claims(state: State, seat: str) -> None:
    """Test each victory for the realm, and end the game if a claim has lasted (C20.2)."""
    land = held(state, seat)
    claims: Counts = {}
    won = None
    for name, victory in state.tables.victories.items():
        if meets(state, seat, name, land):
            turns = claims[name] = claim(state, seat, name) + 1
            state.tell("claimed", "C20.2", seat, victory=name, turns=turns, needed=victory.turns)
            if won is None and turns >= victory.turns:
                won = name
        elif claim(state, seat, name):
            state.tell("claim_lost", "C20.2", seat, victory=name)
    if claims or seat in state.claims:
        every = state.claims | {seat: claims}
        state.claims = {other: every[other] for other in state.seats if every.get(other)}
    if won is not None:
        state.victory = won
        ending.finish(state, "C20.2", state.team(seat))
        state.add_fact("victory", won)
