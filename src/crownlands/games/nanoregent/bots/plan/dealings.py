"""The edicts that open rules add to the planner's candidates, and its liking for each."""

from random import Random

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import COMMONS, NEW_COMMONS
from crownlands.games.nanoregent.bots.evaluate.relations import Relations
from crownlands.games.nanoregent.bots.plan import designing
from crownlands.games.nanoregent.bots.plan.candidate import Candidate


def at_home(evaluator: Evaluator) -> list[Candidate]:
    """Designs that change only its own country."""
    found = _designs(evaluator, designing.AT_HOME, "", 0.0)
    if evaluator.countries[evaluator.seat].banes:
        shame = evaluator.style.ties.shame * evaluator.future
        found += _designs(evaluator, designing.SHAKING_OFF, "", shame)
    return found


def against(
    evaluator: Evaluator, rival: str, relations: Relations, extra: float, rng: Random
) -> list[Candidate]:
    """Ways to profit by a rival or to harm it, given its `extra` liking for invading it."""
    style, country = evaluator.style, evaluator.countries[rival]
    scruple = min(0.0, extra) * style.restraint_in_intrigue + style.whim * rng.random()
    grievance = max(-relations.warmth[rival], relations.alarm(rival))
    malice = style.ties.reprisal * grievance * evaluator.neighbourliness
    found: list[Candidate] = []
    if country.stats:
        found += _designs(evaluator, designing.SABOTAGE, rival, scruple + malice)
    if country.aspects + country.banes > 1:
        guile = scruple + style.guile * evaluator.future
        found += _designs(evaluator, designing.POACHING + designing.THEFT, rival, guile)
    return found


def gifts(evaluator: Evaluator, relations: Relations, rng: Random) -> list[Candidate]:
    """Gifts for the one rival whom it would most like to please."""
    whim = evaluator.style.whim
    likings = {r: relations.goodwill(r) * (1 + whim * rng.random()) for r in relations.warmth}
    friend = max(likings, key=likings.__getitem__)
    liking = likings[friend] * evaluator.future
    return _designs(evaluator, designing.GIFTS, friend, liking) if liking > 0 else []


def for_the_world(evaluator: Evaluator, rng: Random) -> list[Candidate]:
    """Making the world richer, if it will reveal first next month and so reap what it sows."""
    model, world, point = evaluator.model, evaluator.state.world, evaluator.weights.aspect
    if evaluator.place(evaluator.seat) != 1:
        return []
    # Unlike an Aspect of its own, it gives nobody a reason to pick on this country.
    liking = evaluator.style.ties.vision * evaluator.future * rng.random()
    if not world:
        return [Candidate(NEW_COMMONS, "", liking + model.new_aspect * point)]
    price = model.prices[COMMONS]
    gain = model.world_gain(max(0, min(world.values()) - price), 1) - price
    return [Candidate(COMMONS, "", liking + gain * point)] if gain > 0 else []


def _designs(
    evaluator: Evaluator, keys: tuple[str, ...], target: str, liking: float
) -> list[Candidate]:
    found = []
    for key in designing.allowed(evaluator.model, keys):
        candidate = Candidate(key, target, liking)
        candidate.friendly = evaluator.model.design(key).helps
        candidate.contested = bool(target) and not candidate.friendly
        found.append(candidate)
    return found
