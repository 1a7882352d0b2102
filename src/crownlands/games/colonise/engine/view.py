"""The state as JSON (C14.1, C14.2, C21.1). Nothing in Colonise is hidden."""

from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.state import Province, State


def awaiting(state: State) -> list[str]:
    if state.phase == "over":
        return []
    return [DICE if state.phase == "roll" else state.turn]


def dump(state: State) -> Json:
    over = state.phase == "over"
    data: Json = {
        "awaiting": awaiting(state),
        "over": over,
        "winners": list(state.winners),
        "phase": state.phase,
        "round": state.round,
    }
    if not over:
        data["turn"] = state.turn
    if state.roll is not None:
        data["roll"] = state.roll
    if state.upgrades:
        data["upgrades"] = state.upgrades
    data["realms"] = {
        seat: stock | ({"defeated": True} if seat in state.defeated else {})
        for seat, stock in state.stocks.items()
    }
    data["provinces"] = {
        province.name: _province(province)
        for province in state.places
        if province.owner or province.army
    }
    if garrisons := {at.name: at.garrison.copy() for at in state.places if at.garrison}:
        data["garrisons"] = garrisons
    if state.factions:
        data["factions"] = {s: state.factions[s] for s in state.seats if s in state.factions}
    if state.claims:
        data["claims"] = {seat: claims.copy() for seat, claims in state.claims.items()}
    if state.victory is not None:
        data["victory"] = state.victory
    return data


def _province(province: Province) -> Json:
    data: Json = {}
    if province.owner is not None:
        data["owner"] = province.owner
    if province.buildings:
        data["buildings"] = province.buildings.copy()
    if (work := province.construction) is not None:
        data["construction"] = {"building": work.building, "turns": work.turns}
    if (army := province.army) is not None:
        data["army"] = {"owner": army.owner, "units": army.units}
        if army.spent:
            data["army"]["spent"] = army.spent.copy()
        if army.routed:
            data["army"]["routed"] = army.routed.copy()
    if province.siege is not None:
        data["siege"] = {"turns": province.siege.turns, "from": province.siege.origin}
    return data
