"""Choosing whom to pledge to, and how much of the reserve (chapter 15)."""

from msgspec import UNSET

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.habits import Habits
from crownlands.games.nanoregent.bots.evaluate.relations import effect_on
from crownlands.games.nanoregent.bots.evaluate.reserve import Reserve
from crownlands.games.nanoregent.engine import declaring
from crownlands.games.nanoregent.engine.moves import Declare, Edict, Pledge
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import allocator


def declaration(seat: str, hand: list[Edict], made: list[Pledge]) -> Declare:
    """The move that seals these edicts and pledges."""
    return Declare(seat, hand, made or UNSET)


def pledges(evaluator: Evaluator, hand: list[Edict]) -> list[Pledge]:
    """The pledges that are worth more than the reserve which they take, beside this hand."""
    state, seat, relations = evaluator.state, evaluator.seat, evaluator.relations
    made: list[Pledge] = []
    # In a duel, the only seat to pledge to could call it against nobody.
    if relations is None or not state.rules.edicts.pledges or len(state.seats) == 2:
        return made
    victims = [edict.target for edict in hand if effect_on(state, edict) < 0]
    friends = [r for r, warmth in relations.warmth.items() if r not in victims and warmth >= 0]
    habits = Habits(evaluator)
    reserve = Reserve(evaluator, habits)
    while friends and len(made) < state.rules.edicts.pledges:
        left = sum(declaring.pledgeable(state, seat, declaring.allocated(hand, made)).values())
        best, friend, size = 0.0, "", 0
        for rival in friends:
            for points in range(1, min(left, evaluator.model.most, 2 * evaluator.model.sure) + 1):
                cost = reserve.safety(left) - reserve.safety(left - points)
                if (worth := _worth(evaluator, habits, rival, points) - cost) > best:
                    best, friend, size = worth, rival, points
        if not friend or not (pledge := written(state, seat, friend, size, hand, made)):
            break
        made.append(pledge)
        friends.remove(friend)
    return made


def _worth(evaluator: Evaluator, habits: Habits, friend: str, points: int) -> float:
    """What a pledge is expected to bring: an attack stopped, and a friend kept or won."""
    relations, model, ties = evaluator.relations, evaluator.model, evaluator.style.ties
    assert relations is not None
    guard = min(model.most, sum(habits.reserves[friend]) // len(habits.reserves[friend]))
    attack = max(guard, model.sure)
    saves = model.opposed.success(attack - guard) - model.opposed.success(attack - guard - points)
    others = [each for each in evaluator.state.rivals(evaluator.seat) if each != friend]
    invader = sum([evaluator.shares[each] for each in others]) / len(others)
    stake = (evaluator.shares[friend] - invader) * ties.invasion
    honour = ties.honour * relations.warmth[friend] + relations.goodwill(friend)
    burned = model.oppose * evaluator.stat_worth(evaluator.countries[evaluator.seat])
    return ties.called * (saves * stake + (1 + saves) * honour * evaluator.future - burned)


def written(
    state: State, seat: str, friend: str, size: int, hand: list[Edict], made: list[Pledge]
) -> Pledge | None:
    """A pledge of up to so many points, if Stats are left to pay for its being called (N15.5)."""
    free = declaring.pledgeable(state, seat, declaring.allocated(hand, made))
    order = allocator.cheapest_first(state, seat, free)
    stats = [pool for pool in order if pool not in state.holdings]
    due = max(1, state.rules.price.oppose)
    price: Points = allocator.padded(state, {}, stats, free, due)
    if sum(price.values()) < due:
        return None
    # Holdings pad it, which leaves Stats to pay for a defence of its own.
    order.sort(key=stats.__contains__)
    return Pledge(friend, allocator.padded(state, price, order, free, size))
