"""Warnings of what the enemies' armies could do."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from crownlands.core.prose import counted
from crownlands.games.colonise.engine import battles, formulas, losses, ways
from crownlands.games.colonise.engine.state import Army, Counts, Province, State
from crownlands.games.colonise.presentation import orders

Namer = Callable[[str], str]
"""Gives the name by which a seat is shown."""


class Alarm(NamedTuple):
    """A danger to the realm, for the prompt."""

    heading: str
    text: str


def threat(state: State, place: Province, name: Namer) -> str | None:
    """A warning, if an enemy's army that can reach the Province could destroy the army in it."""
    if (ours := place.army) is None:
        return None
    near = _within(state, place, state.tables.top_speed)
    for camp, army in _enemies(state, ours.owner):
        for party in _parties(state, army.ready) if camp.name in near else ():
            if place.name in ways.routes(state, army.owner, camp, party):
                clash = battles.battle(state, place, army.owner, party, ours)
                if clash.result == "won":
                    score = f"{clash.ours} to {clash.theirs}"
                    return f"{name(army.owner)}’s army in {camp.name} could destroy them, {score}."
    return None


def alarm(state: State, name: Namer) -> Alarm | None:
    """The worst that faces the mover's realm: a siege, or else a stronger army two moves away."""
    realm = state.realm(state.turn)
    for home in sorted(realm, key=lambda home: not formulas.can_summon(state, home)):
        if home.siege and home.army:
            force = _force(state, strength(state, home, home.army) + 1)
            return Alarm(
                f"{home.name} is under siege",
                f"Nothing can be summoned there. It takes {force} in one army to break the siege.",
            )
    ours = max((strength(state, at, army) for at, army in state.armies(state.turn)), default=0)
    near = [
        (
            formulas.strength(state, at, army.owner, party, {}, defending=False),
            army.owner,
            camp.name,
        )
        for camp, army in _enemies(state, state.turn)
        for setting_out in _parties(state, army.units)
        for at, party in _two_moves_from(state, camp, army.owner, setting_out)
        if at.owner == state.turn
    ]
    theirs, rival, place = max(near, default=(0, "", ""))
    if theirs <= ours:
        return None
    return Alarm(
        f"{name(rival)}’s army is near",
        f"It stands in {place}, and would beat your best army {theirs} to {ours}.",
    )


def strength(state: State, place: Province, army: Army) -> int:
    """An army's strength in its Province, if it is attacked by nobody in particular."""
    return formulas.strength(state, place, army.owner, army.units, {}, defending=True)


def _force(state: State, needed: int) -> str:
    if any(bonus.to == "strength" for bonus in state.rules.bonuses.values()):
        return f"strength {needed}"
    return (
        f"attack {needed}" if state.rules.battle.compare == "attack" else counted(needed, "troop")
    )


def _enemies(state: State, seat: str) -> list[tuple[Province, Army]]:
    team = state.team(seat)
    return [(at, at.army) for at in state.places if at.army and at.army.owner not in team]


def _within(state: State, place: Province, borders: int) -> set[str]:
    """The Provinces within so many borders, whatever stands in the way."""
    found, ring = {place.name}, {place.name}
    for _ in range(min(borders, len(state.places))):
        ring = {name for inner in ring for name in state.board.neighbours[inner]} - found
        found |= ring
    return found


def _parties(state: State, units: Counts) -> Iterator[Counts]:
    """For each speed among the troops, all who can keep up with it."""
    speeds = {formulas.speed(state, {k: 1}) for k in units if k in state.rules.troop_kinds}
    return (orders.keeping_up(state, units, speed) for speed in sorted(speeds))


def _two_moves_from(
    state: State, camp: Province, seat: str, party: Counts
) -> Iterator[tuple[Province, Counts]]:
    """Where a party can be within two moves, and who is left after any garrison on the way."""
    yield camp, party
    for halt in (state.provinces[name] for name in ways.routes(state, seat, camp, party)):
        yield halt, party
        left = party
        if halt.garrison:
            clash = battles.battle(state, halt, seat, party, None)
            if clash.result != "won":
                continue
            left = losses.without(party, clash.lost)
        for name in ways.routes(state, seat, halt, left):
            yield state.provinces[name], left
