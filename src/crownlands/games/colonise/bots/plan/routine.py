"""The order in which a bot goes through its turn."""

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan import expansion, founding
from crownlands.games.colonise.bots.plan.army import ArmyPlanner
from crownlands.games.colonise.bots.plan.building import BuildPlanner
from crownlands.games.colonise.bots.plan.recruiting import Recruiter
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine.moves import End, Found


def plan_turn(plan: TurnPlan) -> list[Move]:
    """Every move of the turn. The plan's state is left as it stands before the last."""
    if plan.state.phase == "found":
        plan.moves.append(Found(plan.seat, founding.best_site(plan)))
        plan.reasons.append(("found", "", 0))
        return plan.moves
    expansion.settle(plan)
    threats = Threats(plan)
    unowned = len(plan.realm) + len(threats.lands) < len(plan.state.places)
    _spend(plan, threats, unowned)
    besieged = [province for province in plan.realm if province.siege]
    ArmyPlanner(plan, threats).give_orders()
    if unowned:
        expansion.travel(plan, threats)
    if any(province.siege is None for province in besieged):
        _spend(plan, threats, unowned)
    plan.moves.append(End(plan.seat))
    plan.reasons.append(("end", "", 0))
    return plan.moves


def _spend(plan: TurnPlan, threats: Threats, unowned: bool) -> None:
    plan.open_orders()
    purse = Purse(plan)
    recruiter = Recruiter(plan, purse, threats)
    recruiter.garrison()
    if not _victory_is_certain(plan, threats, recruiter):
        builder = BuildPlanner(plan, purse, threats)
        builder.develop(round(plan.style.first_works))
        dare = recruiter.keep_pace()
        if unowned:
            expansion.summon_settlers(plan, purse, threats, dare=dare)
        builder.develop(plan.style.most_works)
    recruiter.spend_the_rest()


def _victory_is_certain(plan: TurnPlan, threats: Threats, recruiter: Recruiter) -> bool:
    """Whether more building would only make the others sit through a longer turn."""
    return len(plan.realm) > plan.style.dominance * len(threats.lands) and recruiter.dominant
