"""The choices of the resolve phase: whether to oppose, and whether to press."""

from typing import final

from msgspec.structs import replace

from crownlands.core.moves import Move
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import RuleModel, rule_model
from crownlands.games.nanoregent.bots.evaluate.relations import effect_on
from crownlands.games.nanoregent.bots.plan import usable
from crownlands.games.nanoregent.engine import (
    burning,
    contesting,
    declaring,
    pledges,
    pools,
    settling,
)
from crownlands.games.nanoregent.engine.entries import Defence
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
            usable.cheapest_first(state, seat, self.free),
            key=lambda pool: (pools.holder_of(pool) in (None, seat), pool not in HOLDINGS),
        )
        points = allocator.padded(state, self.price, order, self.free, total)
        return Oppose(seat, points, allocator.burn_list(self.price))


def defence_means(state: State, seat: str) -> DefenceMeans | None:
    """What the seat could defend with, or None if it cannot pay for a defence."""
    free = usable.for_defence(state, seat)
    order = usable.cheapest_first(state, seat, free)
    price = allocator.payment(state, order, free, burning.defence_price(state.rules))
    most = declaring.most_points(state.rules, sum(free.values()))
    return None if price is None else DefenceMeans(free, price, most)


def aid_on_offer(state: State, seat: str) -> dict[str, Points]:
    """What each pledge would bring against the edict on the table, the largest first."""
    if not state.pledges:
        return {}
    aid = contesting.aid(state, pledges.callable_by(state, seat, settling.on_table(state).by))
    return dict(sorted(aid.items(), key=lambda each: -sum(each[1].values())))


def defence(
    state: State, seat: str, means: DefenceMeans | None, size: int, call: list[str]
) -> Move:
    """The move that opposes with so many points and these pledges, or with neither, allows."""
    if means is None or not size:
        return Oppose(seat, {}, call=call) if call else Allow(seat)
    own = means.oppose(state, seat, size)
    return replace(own, call=call) if call else own


def is_gift(state: State) -> bool:
    """Whether the edict on the table helps its target, under rules that provide for favours."""
    social = rule_model(state.rules).social
    return social and effect_on(state, settling.on_table(state).edict) > 0


def answer(evaluator: Evaluator) -> Move:
    """The seat's best move in the contest over the edict on the table."""
    opposing = settling.on_table(evaluator.state).step == "oppose"
    return _oppose_or_allow(evaluator) if opposing else _press_or_withdraw(evaluator)


def _oppose_or_allow(evaluator: Evaluator) -> Move:
    state, seat, model = evaluator.state, evaluator.seat, evaluator.model
    current = settling.on_table(state)
    attack, means = settling.strength(current), defence_means(state, seat)
    aid = aid_on_offer(state, seat)
    if not aid and (means is None or model.opposed.success(attack - means.most) == 1):
        return Allow(seat)
    won = evaluator.settled(current.by, current.edict, current.points, "success")
    lost = evaluator.settled(current.by, current.edict, current.points, "failure")
    # A gift is not refused for the sake of a free Aspect, but may be if it mostly helps the giver.
    if lost - won < evaluator.style.ties.gratitude / 2 and is_gift(state):
        return Allow(seat)
    cost = -evaluator.burning(means.price) if means is not None and model.oppose else 0.0
    # Only the number of a rival's sealed edicts is public, so any of them may be an attack.
    coming = sum(len(hand) for rival, hand in state.edicts.items() if rival != seat)
    rent = evaluator.weights.caution * min(1.0, coming / (len(state.seats) - 1))
    consolations = evaluator.consolation(current.by), evaluator.consolation(seat)
    sizes = range(0) if means is None else range(sum(means.price.values()), means.most + 1)
    odds = Stakes(model, lost - won, cost, rent, consolations)
    size, most = odds.best_defence(attack, sizes)
    call: list[str] = []
    friends, lead, owed = list(aid), attack, 0.0
    for count, friend in enumerate(friends, 1):
        lead -= sum(aid[friend].values())
        burned = settling.defence_burns(state.rules, Defence(aid[friend]))
        owed += evaluator.style.ties.obligation - min(0.0, evaluator.burning(burned, friend))
        own, worth = odds.best_defence(lead, sizes, aided=True)
        if worth - owed > most:
            size, most, call = own, worth - owed, friends[:count]
    return defence(state, seat, means, size, call)


@final
class Stakes:
    """What a contest means to its defender, to whom stopping the attack is worth `stake`.

    A defence has a `cost`, and each of its points a `rent`. The `consolations` are what a free
    Aspect for the declarer, and for the defender, are worth to the defender.
    """

    def __init__(
        self,
        model: RuleModel,
        stake: float,
        cost: float,
        rent: float,
        consolations: tuple[float, float],
    ) -> None:
        self._model, self._stake, self._cost = model, stake, cost
        self._rent = rent * model.rules.roll.defence_used
        self._consolations = consolations

    def best_defence(self, attack: int, sizes: range, *, aided: bool = False) -> tuple[int, float]:
        """How many points of its own to oppose with, or 0, and the worth of that.

        If it is `aided`, the aid has been taken off the attack.
        """
        dice, best = self._model.opposed.dice, 0
        most = self._stake * (1 - self._model.unopposed.success(attack))
        if aided:
            most = self._worth(attack, 0.0, 0)
        highest = min(sizes.stop - 1, max(sizes.start, attack + dice + 1))
        for size in range(max(sizes.start, min(highest, attack - dice)), highest + 1):
            if (worth := self._worth(attack - size, self._cost, size)) > most:
                best, most = size, worth
        return best, most

    def _worth(self, lead: int, cost: float, size: int) -> float:
        table = self._model.opposed
        declarer, defender = table.consoled(lead)
        worth = self._stake * (1 - table.success(lead)) - cost - self._rent * size
        return worth + (declarer * self._consolations[0] + defender * self._consolations[1])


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
