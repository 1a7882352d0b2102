"""Which armies and Provinces still have something to do in this turn."""

from crownlands.games.colonise.engine import buildings, choices, units
from crownlands.games.colonise.engine.state import State


def idle(state: State) -> dict[str, list[str]]:
    """By Province: "settle", "army", "build", "upgrade" and "summon", as they apply."""
    seat = state.turn
    upgrade_unused = buildings.upgrade_left(state, seat)
    found = {}
    for name, province in state.provinces.items():
        chores = []
        army = province.army
        if province.owner is None and units.ready_settler(state, seat, province):
            chores.append("settle")
        elif army and army.owner == seat and not province.siege:
            chores += ["army"] if choices.destinations(state, province, army) else []
        if province.owner == seat:
            if choices.buildable(state, province):
                chores.append("build")
            # One reminder is enough, as an upgrade may go anywhere.
            if upgrade_unused and choices.upgradable(state, province):
                chores.append("upgrade")
                upgrade_unused = False
            if choices.summonable(state, province):
                chores.append("summon")
        if chores:
            found[name] = chores
    return found
