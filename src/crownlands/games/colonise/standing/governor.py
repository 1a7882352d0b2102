"""The work that a player hands over, planned as the `normal` bot plans its own."""

from crownlands.core.maps.geometry import MAX_DRAWN
from crownlands.core.moves import Move
from crownlands.games.colonise.bots.evaluate.effects import Realm
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.evaluate.troops import UnitRater
from crownlands.games.colonise.bots.plan import expansion
from crownlands.games.colonise.bots.plan.building import BuildPlanner
from crownlands.games.colonise.bots.plan.recruiting import summon
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.plan.unlocking import unlocker_for
from crownlands.games.colonise.bots.style import NO_LIMIT, Style
from crownlands.games.colonise.engine import victories
from crownlands.games.colonise.engine.state import Counts, State, add
from crownlands.games.colonise.standing.orders import Journey, Recruit

_STYLE = Style()


def build(state: State, provinces: set[str], reserve: Counts) -> list[Move]:
    """The constructions and upgrades that pay in these Provinces, and the purchases for them."""
    plan, purse = _open(state, reserve)
    threats = Threats(plan)
    realm = Realm(plan, purse, threats, UnitRater(plan, purse, threats))
    governed = [at for at in realm.provinces if at.name in provinces]
    # Each move costs as much as the map is large, so on one too large to draw they take turns.
    most = MAX_DRAWN**2 // len(state.places)
    first = state.round * most % len(governed) if len(governed) > most else 0
    realm.provinces = (governed[first:] + governed[:first])[:most]
    unlocker = unlocker_for(plan, realm, unowned=False)
    BuildPlanner(plan, purse, realm, unlocker.credits() if unlocker else {}).develop(NO_LIMIT)
    return plan.moves


def expand(state: State, journeys: list[Journey], reserve: Counts) -> list[Move]:
    """The settling, summoning and marching of every Settler that is on no journey."""
    plan, purse = _open(state, reserve)
    for journey in journeys:
        army = plan.state.provinces[journey.at].army_of(state.turn)
        for kind in journey.units.keys() & state.tables.settler_kinds:
            ready = min(journey.units[kind], army.ready.get(kind, 0))
            add(army.ready, {kind: -ready})
            add(army.routed, {kind: ready})  # The planner passes over those who are routed.
    expansion.settle(plan)
    if any(place.owner is None for place in plan.state.places):
        threats = Threats(plan)
        expansion.summon_settlers(plan, purse, threats, dare=True)
        expansion.travel(plan, threats)
    return plan.moves


def recruit(state: State, orders: dict[str, Recruit], reserve: Counts) -> list[Move]:
    """In each Province, a summons of as many as are ordered and can be paid for and fed."""
    plan, purse = _open(state, reserve)
    for home in plan.strongholds():
        if order := orders.get(home.name):
            summon(plan, purse, home, order.unit, order.count or NO_LIMIT, ("outgrow", "", 0))
    return plan.moves


def _open(state: State, reserve: Counts) -> tuple[TurnPlan, Purse]:
    plan = TurnPlan(state.scratch(), _STYLE)
    purse = Purse(plan)
    purse.lock(reserve)
    for name, victory in state.tables.victories.items():
        # Nobody would want a claim to victory broken for the sake of a building.
        if victory.stock and victories.meets(state, plan.seat, name):
            purse.lock(victory.stock)
    return plan, purse
