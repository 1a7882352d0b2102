"""The order in which a bot spends its stock."""

from crownlands.games.colonise.bots.evaluate.effects import Realm
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.evaluate.troops import UnitRater
from crownlands.games.colonise.bots.plan import expansion
from crownlands.games.colonise.bots.plan.building import BuildPlanner
from crownlands.games.colonise.bots.plan.race import best_race
from crownlands.games.colonise.bots.plan.recruiting import Recruiter
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.plan.unlocking import unlocker_for


def spend(plan: TurnPlan, threats: Threats, unowned: bool) -> None:
    """Feed, defend, build, expand and arm. `unowned` says whether any land is left to settle."""
    plan.open_orders()
    purse = Purse(plan)
    purse.feed()
    rater = UnitRater(plan, purse, threats)
    realm = Realm(plan, purse, threats, rater)
    race = best_race(plan, realm)
    recruiter = Recruiter(plan, purse, threats, rater)
    recruiter.garrison()
    need = threats.need
    if need and need.motive != "clear":
        recruiter.answer(need, urgent=True)
    unlocker = unlocker_for(plan, realm, unowned)
    if race or unlocker or not _victory_is_certain(plan, threats, recruiter):
        builder = BuildPlanner(plan, purse, realm, unlocker.credits() if unlocker else {})
        if race and race.sprinting:
            race.run(builder)
        if unlocker:
            unlocker.meet_needs(builder)
        builder.develop(round(plan.style.first_works))
        dare = recruiter.keep_pace()
        if need and need.motive == "clear":
            recruiter.answer(need, urgent=False)
        if unowned:
            expansion.summon_settlers(plan, purse, threats, dare=dare)
        if race and not race.sprinting:
            race.run(builder)
        builder.develop(plan.style.most_works)
    recruiter.spend_the_rest()


def _victory_is_certain(plan: TurnPlan, threats: Threats, recruiter: Recruiter) -> bool:
    """Whether more building would only make the others sit through a longer turn."""
    if plan.rule_cache.upkeeps:
        return False
    return len(plan.realm) > plan.style.dominance * len(threats.lands) and recruiter.dominant
