"""The order in which a bot goes through its turn."""

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan import expansion, founding
from crownlands.games.colonise.bots.plan.army import ArmyPlanner
from crownlands.games.colonise.bots.plan.spending import spend
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine.moves import End


def plan_turn(plan: TurnPlan) -> list[Move]:
    """Every move of the turn. The plan's state is left as it stands before the last."""
    if plan.state.phase == "found":
        plan.moves.append(founding.best_start(plan))
        plan.reasons.append(("found", "", 0))
        return plan.moves
    expansion.settle(plan)
    threats = Threats(plan)
    unowned = len(plan.realm) + len(threats.lands) < len(plan.state.places)
    spend(plan, threats, unowned)
    besieged = [province for province in plan.realm if province.siege]
    ArmyPlanner(plan, threats).give_orders()
    if unowned:
        expansion.travel(plan, threats)
    if any(province.siege is None for province in besieged):
        spend(plan, threats, unowned)
    plan.moves.append(End(plan.seat))
    plan.reasons.append(("end", "", 0))
    return plan.moves
