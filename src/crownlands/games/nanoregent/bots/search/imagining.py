"""Cards that a rival might have sealed, by its habits and by what would suit it."""

from random import Random

from crownlands.games.nanoregent.bots.evaluate.habits import Habits
from crownlands.games.nanoregent.bots.evaluate.judging import Judge
from crownlands.games.nanoregent.bots.evaluate.model import STAT, EdictModel, wish_of
from crownlands.games.nanoregent.bots.plan.month import Planner
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine import ending

Hand = tuple[EdictModel, ...]

CAPRICE = 0.1
"""The chance that a rival does something unforeseen."""
FORESIGHT = 4
"""Imagined months for each time that it plans in a rival's place."""


def imagine(judge: Judge, habits: Habits, rival: str, count: int, rng: Random) -> list[Hand]:
    """So many equally likely hands."""
    past = [tuple(wish_of(judge.state, edict) for edict in hand) for hand in habits.hands[rival]]
    repeats = _stubbornness(past, reckless=rival in habits.reckless)
    theirs = Judge(judge.state, rival, Style())
    sensible = [Planner(theirs, rng).best().wishes for _ in range(1 + count // FORESIGHT)]
    hands = []
    for index in range(count):
        lot = (index + rng.random()) / count
        if lot < repeats:
            hands.append(_again(judge, habits, rival, rng.choice([*past, past[-1]]), rng))
        elif lot < 1 - CAPRICE:
            hands.append(sensible[index % len(sensible)])
        else:
            hands.append(any_hand(judge, rival, rng))
    rng.shuffle(hands)
    return hands


def _stubbornness(past: list[Hand], *, reckless: bool) -> float:
    """The chance that a rival repeats itself and does not think afresh."""
    if not past:
        return 0.0
    if reckless and all(len(hand) == 1 and hand[0].target for hand in past):
        return 0.8 if len(past) > 1 else 0.6
    peaceful = all(hand and not any(wish.target for wish in hand) for hand in past)
    return 0.3 if peaceful and len(past) > 1 else 0.1


def _again(judge: Judge, habits: Habits, seat: str, hand: Hand, rng: Random) -> Hand:
    """An earlier hand, with its attacks most often turned on the present leader."""
    state = judge.state
    rivals = rng.sample([each for each in state.seats if each != seat], len(state.seats) - 1)
    leader = max(rivals, key=lambda each: ending.score(state.rules, state.countries[each]))
    victim = rng.choices([leader, rivals[0], ""], [6, 1, 2])[0]
    all_in = seat in habits.reckless and len(hand) == 1
    return tuple(
        EdictModel(
            outcome,
            (victim or target) if target in rivals else "",
            judge.terms.most if all_in and target else points,
        )
        for outcome, target, points in hand
        if outcome in judge.terms.prices
    )


def any_hand(judge: Judge, seat: str, rng: Random) -> Hand:
    return tuple(any_wish(judge, seat, rng) for _ in range(judge.state.rules.edicts.per_month))


def any_wish(judge: Judge, seat: str, rng: Random) -> EdictModel:
    """An edict that makes some sense, by lot."""
    terms, own = judge.terms, judge.sheets[seat]
    target = rng.choice([each for each in judge.sheets if each != seat])
    theirs = judge.sheets[target]
    if terms.takes and rng.random() < 0.5:
        outcome = rng.choice(
            [*terms.takes[:1] * 3, *(h for h in terms.takes if getattr(theirs, h))]
        )
        force = own.stats + own.aspects + terms.holdings(own) + theirs.aspects + theirs.banes
        return EdictModel(outcome, target, rng.randint(terms.sure, max(terms.sure, force)))
    outcome = rng.choice([each for each in terms.prices if terms.possible(each, own)])
    poaching = theirs.aspects and (outcome == STAT or outcome not in terms.takes)
    return EdictModel(
        outcome, target if poaching and outcome in (STAT, "territory") else "", terms.sure
    )
