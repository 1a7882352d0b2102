"""Upkeep and desertion (C18.5)."""

from crownlands.games.colonise.engine import formulas, losses
from crownlands.games.colonise.engine.state import Army, Counts, State


def pay_upkeep(state: State, seat: str) -> None:
    """Pay as much of the realm's upkeep as it can. If any is unpaid, troops desert."""
    due = formulas.upkeep(state, seat)
    if not due:
        return
    stock = state.stocks[seat]
    paid: Counts = {}
    short: Counts = {}
    for resource, amount in due.items():
        held = stock[resource]
        if amount > held:
            short[resource] = amount - held
        if held:
            paid[resource] = min(amount, held)
            stock[resource] = max(held - amount, 0)
    state.tell("upkeep", "C18.5", seat, goods=paid, short=short)
    if short:
        _desert(state, seat)


def deserters(state: State, army: Army) -> Counts:
    """The troops that leave an army when its realm cannot pay."""
    units = army.units
    count = -(-formulas.troops(state, units) * state.rules.game.desertion_percent // 100)
    return losses.weakest(state, units, count)


def _desert(state: State, seat: str) -> None:
    for province, army in state.armies(seat):
        if gone := deserters(state, army):
            losses.remove(army, gone)
            state.tell("deserted", "C18.5", seat, province=province.name, units=gone)
            losses.disband_if_stranded(state, province)
