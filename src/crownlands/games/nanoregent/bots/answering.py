"""The choices of the resolve phase: what to reveal, and whether to oppose or press."""

from crownlands.core.moves import Move
from crownlands.games.nanoregent.bots import purse
from crownlands.games.nanoregent.bots.judging import Judge
from crownlands.games.nanoregent.bots.regent import seemly
from crownlands.games.nanoregent.engine import contesting, settling
from crownlands.games.nanoregent.engine.burning import Part
from crownlands.games.nanoregent.engine.moves import Allow, Oppose, Press, Reveal, Withdraw
from crownlands.games.nanoregent.engine.odds import odds, sums
from crownlands.games.nanoregent.engine.state import Current, State


def reveal(state: State, seat: str) -> Move:
    """Attacks go first, the weakest of them leading, to draw out the defender's reserve."""
    order = [(not edict.target, sum(edict.points.values())) for edict in state.edicts[seat]]
    return Reveal(seat, order.index(min(order)))


def oppose_or_allow(judge: Judge) -> Move:
    state, seat, rules = judge.state, judge.seat, judge.state.rules
    current = settling.on_table(state)
    free = seemly(state, seat, current.by, contesting.spare(state, seat))
    order = purse.cheapest_first(state, seat, free)
    price = purse.payment(state, order, free, [Part(rules.price.oppose)])
    if price is None:
        return Allow(seat)
    roll = _Roll(judge, current)
    cost = judge.burning(price) if rules.price.oppose else 0
    # Only the number of a rival's sealed edicts is public, so any of them may be an attack.
    coming = sum(len(hand) for rival, hand in state.edicts.items() if rival != seat)
    rent = judge.style.caution * min(1, coming / (len(state.seats) - 1)) * rules.roll.defence_used
    # Stats and Aspects go in last, so that something cheap is left to burn in another defence.
    order.sort(key=lambda pool: pool not in state.holdings)
    attack, swing = sum(current.points.values()), 2 * rules.roll.dice + 1
    best: Move = Allow(seat)
    most = roll.worth(None)
    for total in (0, *range(attack - swing, attack + swing + 1)):
        points = purse.padded(state, price, order, free, total)
        size = sum(points.values())
        if (worth := roll.worth(size) + cost - rent * size) > most:
            best, most = Oppose(seat, points, purse.burn_list(price)), worth
    return best


def press_or_withdraw(judge: Judge) -> Move:
    seat, current = judge.seat, settling.on_table(judge.state)
    defence = sum(current.defence.points.values()) if current.defence else None
    retreat = judge.settled(seat, current.edict, current.points, "withdrawn")
    return Press(seat) if _Roll(judge, current).worth(defence) > retreat else Withdraw(seat)


class _Roll:
    """What rolling for the edict on the table is worth, by the size of the defence."""

    def __init__(self, judge: Judge, current: Current) -> None:
        self._judge, self._current = judge, current
        self._won = judge.settled(current.by, current.edict, current.points, "success")
        self._lost = judge.settled(current.by, current.edict, current.points, "failure")

    def worth(self, defence: int | None) -> float:
        chance = odds(self._judge.state.rules, sum(self._current.points.values()), defence).chance
        consoled = 0 if defence is None else self._consolations(defence)
        return chance * self._won + (1 - chance) * self._lost + consoled

    def _consolations(self, defence: int) -> float:
        """N5.6"""
        rules, current = self._judge.state.rules, self._current
        least, most = rules.roll.consolation
        ways = sums(settling.dice_needed(rules, opposed=True))
        lead = sum(current.points.values()) - defence
        declarer = self._judge.consolation(current.by)
        defender = self._judge.consolation(current.defender or current.by)
        return sum(
            count * (defender if settling.succeeds(rules, lead + dice) else declarer)
            for dice, count in ways.items()
            if least <= abs(lead + dice) <= most
        ) / sum(ways.values())
