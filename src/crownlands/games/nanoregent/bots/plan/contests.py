"""The choices of the resolve phase: whether to oppose, and whether to press."""

from typing import final

from crownlands.core.moves import Move
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import RuleModel
from crownlands.games.nanoregent.bots.plan import usable
from crownlands.games.nanoregent.engine import burning, declaring, pools, settling
from crownlands.games.nanoregent.engine.moves import Allow, Oppose, Press, Withdraw
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import allocator


@final
class DefenceMeans:
    """What a seat has to oppose the edict on the table with."""

    def __init__(self, free: Points, price: Points, most: int) -> None:
        self.free = free
        self.price = price
        """The cheapest of them that pay for a defence."""
        self.most = most
        """The largest defence that it can make."""

    def oppose(self, state: State, seat: str, total: int) -> Oppose:
        """A defence of so many points, or as near as it can come."""
        # Stats and its own Aspects go in last, to leave something cheap to burn in another defence.
        order = sorted(
            allocator.cheapest_first(state, seat, self.free),
            key=lambda pool: (not pools.is_foreign(pool, seat), pool not in HOLDINGS),
        )
        points = allocator.padded(state, self.price, order, self.free, total)
        return Oppose(seat, points, allocator.burn_list(self.price))


def defence_means(state: State, seat: str) -> DefenceMeans | None:
    """What the seat could defend with, or None if it cannot pay for a defence."""
    free = usable.for_defence(state, seat)
    order = allocator.cheapest_first(state, seat, free)
    price = allocator.payment(state, order, free, burning.defence_price(state.rules))
    most = declaring.most_points(state.rules, sum(free.values()))
    return None if price is None else DefenceMeans(free, price, most)


def answer(evaluator: Evaluator) -> Move:
    """The seat's best move in the contest over the edict on the table."""
    opposing = settling.on_table(evaluator.state).step == "oppose"
    return _oppose_or_allow(evaluator) if opposing else _press_or_withdraw(evaluator)


def _oppose_or_allow(evaluator: Evaluator) -> Move:
    state, seat, model = evaluator.state, evaluator.seat, evaluator.model
    current = settling.on_table(state)
    attack, means = settling.strength(current), defence_means(state, seat)
    if means is None or model.opposed.success(attack - means.most) == 1:
        return Allow(seat)
    won = evaluator.settled(current.by, current.edict, current.points, "success")
    lost = evaluator.settled(current.by, current.edict, current.points, "failure")
    cost = -evaluator.burning(means.price) if model.oppose else 0.0
    # Only the number of a rival's sealed edicts is public, so any of them may be an attack.
    coming = sum(len(hand) for rival, hand in state.edicts.items() if rival != seat)
    rent = evaluator.weights.caution * min(1.0, coming / (len(state.seats) - 1))
    consolations = evaluator.consolation(current.by), evaluator.consolation(seat)
    sizes = range(sum(means.price.values()), means.most + 1)
    size = best_defence(model, attack, sizes, lost - won, cost, rent, consolations)
    return means.oppose(state, seat, size) if size else Allow(seat)


def best_defence(
    model: RuleModel,
    attack: int,
    sizes: range,
    stake: float,
    cost: float,
    rent: float,
    consolations: tuple[float, float],
) -> int:
    """How many points to oppose with, or 0, if stopping the attack is worth `stake`.

    A defence has a `cost`, and each of its points a `rent`. The `consolations` are what a free
    Aspect for the declarer, and for the defender, are worth to the defender.
    """
    table = model.opposed
    rent *= model.rules.roll.defence_used
    best, most = 0, stake * (1 - model.unopposed.success(attack))
    highest = min(sizes.stop - 1, max(sizes.start, attack + table.dice + 1))
    for size in range(max(sizes.start, min(highest, attack - table.dice)), highest + 1):
        declarer, defender = table.consoled(attack - size)
        worth = stake * (1 - table.success(attack - size)) - cost - rent * size
        worth += declarer * consolations[0] + defender * consolations[1]
        if worth > most:
            best, most = size, worth
    return best


def _press_or_withdraw(evaluator: Evaluator) -> Move:
    seat, current = evaluator.seat, settling.on_table(evaluator.state)
    assert current.defender is not None
    lead = settling.strength(current) - (settling.defence_strength(current) or 0)
    won, lost, retreat = [
        evaluator.settled(seat, current.edict, current.points, result)
        for result in ("success", "failure", "withdrawn")
    ]
    table = evaluator.model.opposed
    chance, (ours, theirs) = table.success(lead), table.consoled(lead)
    consoled = ours * evaluator.consolation(seat) + theirs * evaluator.consolation(current.defender)
    rolled = chance * won + (1 - chance) * lost + consoled
    return Press(seat) if rolled > retreat else Withdraw(seat)
