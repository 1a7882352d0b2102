"""Warnings of what the rivals' armies could do."""

from collections.abc import Callable
from typing import NamedTuple

from crownlands.core.prose import counted
from crownlands.games.colonise.engine import battles, formulas
from crownlands.games.colonise.engine.state import Army, Province, State

_NEAR = 2
"""Borders from the realm within which a stronger army raises the alarm."""

Namer = Callable[[str], str]
"""Gives the name by which a seat is shown."""


class Alarm(NamedTuple):
    """A danger to the realm, for the prompt."""

    heading: str
    text: str


def threat(state: State, place: Province, name: Namer) -> str | None:
    """A warning, if a rival army next to the Province could destroy the army in it."""
    if (ours := place.army) is None:
        return None
    for near in state.board.neighbours[place.name]:
        army = state.provinces[near].army
        if army and army.owner != ours.owner and formulas.troops(state, army.ready):
            clash = battles.battle(state, place, army.owner, army.ready, ours)
            if clash.result == "won":
                score = f"{clash.ours} to {clash.theirs}"
                return f"{name(army.owner)}’s army in {near} could destroy them, {score}."
    return None


def alarm(state: State, name: Namer) -> Alarm | None:
    """The worst that faces the mover's realm: a siege, or else a stronger army close by."""
    realm = state.realm(state.turn)
    for home in sorted(realm, key=lambda home: not formulas.can_summon(state, home)):
        if home.siege and home.army:
            needed = strength(state, home, home.army, defending=True) + 1
            by_attack = state.rules.battle.compare == "attack"
            force = f"attack {needed}" if by_attack else counted(needed, "troop")
            return Alarm(
                f"{home.name} is under siege",
                f"Nothing can be summoned there. It takes {force} in one army to break the siege.",
            )
    armies = state.armies(state.turn)
    ours = max((strength(state, at, army, defending=True) for at, army in armies), default=0)
    near = [
        (strength(state, at, army, defending=False), seat, at.name)
        for seat in state.survivors
        if seat != state.turn
        for at, army in state.armies(seat)
        if any(state.board.distances(at.name)[home.name] <= _NEAR for home in realm)
    ]
    theirs, rival, place = max(near, default=(0, "", ""))
    if theirs <= ours:
        return None
    return Alarm(
        f"{name(rival)}’s army is near",
        f"It stands in {place}, and would beat your best army {theirs} to {ours}.",
    )


def strength(state: State, place: Province, army: Army, *, defending: bool) -> int:
    """An army's strength in a Province, against nobody in particular."""
    return formulas.strength(state, place, army.owner, army.units, {}, defending=defending)
