"""Chapter 3: problems, and good fortune (C18.7)."""

from crownlands.games.colonise.engine import economy, losses
from crownlands.games.colonise.engine.formulas import troops
from crownlands.games.colonise.engine.ruleset import TROOPS
from crownlands.games.colonise.engine.state import Counts, Province, State, add, scaled


def strike(state: State, seat: str, face: int) -> None:
    names = state.tables.problems[face].copy()
    state.tell("rolled", "C3.1", seat, face=face, problems=names)
    for name in names:
        goods: Counts = {}
        dead: Counts = {}
        for what, one_in in state.tables.tolls[name].items():
            if one_in and what == TROOPS:
                for province, _ in state.armies(seat):
                    add(dead, thin(state, province, one_in))
            elif one_in and (taken := state.stocks[seat][what] // one_in):
                goods[what] = taken
        economy.pay(state, seat, goods)
        state.tell("problem", "C3.2" if dead else "C3.1", seat, name=name, goods=goods, units=dead)
        if (gain := state.tables.gains.get(name)) is not None:
            economy.gain(state, seat, gain)
            state.add_fact("gained", scaled(gain, 1))
        if dead:
            for province, _ in state.armies(seat):
                losses.disband_if_stranded(state, province)


def thin(state: State, province: Province, one_in: int) -> Counts:
    """Kill one troop in so many of the army in a Province (C3.2), and give the dead."""
    army = province.army
    assert army is not None
    units = army.units
    toll = troops(state, units) // one_in
    dead = losses.weakest(state, units, toll) if toll else {}
    losses.remove(army, dead)
    return dead
