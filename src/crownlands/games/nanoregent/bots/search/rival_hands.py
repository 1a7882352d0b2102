"""Guessing the cards that a rival has sealed, by its habits and by what would suit it."""

from random import Random

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import STAT, FundedEdict, PlannedEdict
from crownlands.games.nanoregent.bots.evaluate.month_model import Promises
from crownlands.games.nanoregent.bots.plan import designing
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.style import SearchWeights, Style
from crownlands.games.nanoregent.engine import ending

PlannedHand = tuple[PlannedEdict, ...]

GUESSES_PER_PLAN = 4
"""Guessed hands for each time that it plans in a rival's place."""


def guess_hands(planner: MonthPlanner, rival: str, count: int, rng: Random) -> list[PlannedHand]:
    """So many equally likely hands, as the planner's seat sees things."""
    evaluator, habits = planner.evaluator, planner.habits
    state, weights = evaluator.state, evaluator.style.search
    past = [
        tuple([evaluator.model.planned(state, e) for e in hand]) for hand in habits.hands[rival]
    ]
    repeats = _repeat_chance(weights, past, reckless=rival in habits.reckless)
    theirs, plans = Evaluator(state, rival, Style()), 1 + count // GUESSES_PER_PLAN
    sensible = [MonthPlanner(theirs, rng).best().edicts for _ in range(plans)]
    hands = []
    for index in range(count):
        lot = (index + rng.random()) / count
        if lot < repeats:
            hands.append(_repeated(planner, rival, rng.choice([*past, past[-1]]), rng))
        elif lot < 1 - weights.surprise:
            hands.append(sensible[index % len(sensible)])
        else:
            hands.append(random_hand(evaluator, rival, rng))
    rng.shuffle(hands)
    return hands


def guess_pledges(evaluator: Evaluator, rng: Random) -> Promises:
    """The pledges that its rivals may have made to one another, by who are friends."""
    state, relations = evaluator.state, evaluator.relations
    made: Promises = {}
    if relations is None or not state.rules.edicts.pledges:
        return made
    rivals, size = state.rivals(evaluator.seat), min(evaluator.model.sure, evaluator.model.most)
    for friend in rng.sample(rivals, len(rivals)):
        for seat, chance in relations.guarantors(friend, rivals).items():
            if rng.random() < chance and len(made.get(seat, [])) < state.rules.edicts.pledges:
                made.setdefault(seat, []).append(FundedEdict("", friend, 0, 0, 1, size - 1))
    return made


def _repeat_chance(weights: SearchWeights, past: list[PlannedHand], *, reckless: bool) -> float:
    """The chance that a rival repeats itself and does not think afresh."""
    if not past:
        return 0.0
    if reckless and all(len(hand) == 1 and hand[0].target for hand in past):
        return weights.repeat_all_in_again if len(past) > 1 else weights.repeat_all_in
    peaceful = all(hand and not any(edict.target for edict in hand) for hand in past)
    return weights.repeat_peace if peaceful and len(past) > 1 else weights.repeat


def _repeated(planner: MonthPlanner, seat: str, hand: PlannedHand, rng: Random) -> PlannedHand:
    """An earlier hand, with its attacks most often turned on the present leader."""
    evaluator = planner.evaluator
    state, model, weights = evaluator.state, evaluator.model, evaluator.style.search
    rivals = rng.sample([each for each in state.seats if each != seat], len(state.seats) - 1)
    leader = max(rivals, key=lambda each: ending.score(state.rules, state.countries[each]))
    victim = rng.choices([leader, rivals[0], ""], [weights.at_leader, 1, weights.at_same])[0]
    all_in = seat in planner.habits.reckless and len(hand) == 1
    return tuple(
        PlannedEdict(outcome, target and (victim or target), model.most if all_in and target else n)
        for outcome, target, n in hand
        if outcome in model.prices
    )


def random_hand(evaluator: Evaluator, seat: str, rng: Random) -> PlannedHand:
    """A full hand of edicts drawn by lot."""
    cards = range(evaluator.state.rules.edicts.per_month)
    return tuple(random_edict(evaluator, seat, rng) for _ in cards)


def random_edict(evaluator: Evaluator, seat: str, rng: Random) -> PlannedEdict:
    """An edict that makes some sense, by lot."""
    model, own = evaluator.model, evaluator.countries[seat]
    target = rng.choice([each for each in evaluator.countries if each != seat])
    theirs = evaluator.countries[target]
    if model.rules.edicts.changes and rng.random() < evaluator.style.search.invention:
        aimed = rng.random() < evaluator.style.search.hostility
        keys: tuple[str, ...] = designing.AT_HOME + designing.SHAKING_OFF
        if aimed:
            keys = designing.POACHING + designing.SABOTAGE + designing.THEFT
        keys = tuple([key for key in keys if model.feasible(model.design(key), own, theirs)])
        if allowed := designing.allowed(model, keys):
            key = rng.choice(allowed)
            return PlannedEdict(key, target * aimed, model.backed(model.prices[key]))
    if model.takes and rng.random() < evaluator.style.search.hostility:
        held = [holding for holding in model.takes if model.takeable(holding, theirs)]
        outcome = rng.choice(model.takes[:1] * 3 + held)
        force = model.firm(own) + own.aspects + theirs.aspects + theirs.banes
        return PlannedEdict(outcome, target, rng.randint(model.sure, max(model.sure, force)))
    outcome = rng.choice([each for each in model.plain if model.possible(each, own)])
    poaching = theirs.aspects and outcome in (STAT, "territory") and outcome not in model.takes
    return PlannedEdict(outcome, target if poaching else "", model.sure)
