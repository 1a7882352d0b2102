"""The order in which a bot goes through its turn."""

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan import blocking, expansion, founding
from crownlands.games.colonise.bots.plan.army import ArmyPlanner
from crownlands.games.colonise.bots.plan.spending import spend
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine.moves import End
from crownlands.games.colonise.engine.state import State


def plan_turn(plan: TurnPlan) -> list[Move]:
    """Every move of the turn. The plan's state is left as it stands before the last."""
    if plan.state.phase == "found":
        plan.moves.append(founding.best_start(plan))
        plan.reasons.append(("found", "", 0))
        return plan.moves
    expansion.settle(plan)
    threats = Threats(plan)
    unowned = _any_unowned(plan.state)
    spend(plan, threats, unowned)
    besieged = [province for province in plan.realm if province.siege]
    pinned = blocking.block(plan, threats)
    ArmyPlanner(plan, threats, pinned).give_orders()
    if unowned:
        expansion.travel(plan, threats)
    if any(province.siege is None for province in besieged):
        spend(plan, threats, unowned)
    plan.moves.append(End(plan.seat))
    plan.reasons.append(("end", plan.saving_for, 0))
    return plan.moves


def _any_unowned(state: State) -> bool:
    for place in state.places:  # noqa: SIM110  A generator is slower.
        if place.owner is None:
            return True
    return False
