"""Choosing a month's edicts, and so how much to hold in reserve."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from crownlands.games.nanoregent.bots import naming, purse
from crownlands.games.nanoregent.bots.habits import Habits, force, own_points
from crownlands.games.nanoregent.bots.judging import Judge
from crownlands.games.nanoregent.engine import declaring, ending, pools
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.engine.state import Points

RENTS = (0.02, 0.15, 0.4)
"""Prices to try for tying up a point: the higher, the more is left in reserve."""
TARGETS = 3
"""How many rivals are weighed as targets in one month."""


class Aim(NamedTuple):
    edict: Edict
    """It has no title or points yet."""
    liking: float
    feint: bool = False


class Option(NamedTuple):
    edict: Edict
    worth: float
    tied: int
    """Points of the seat's own that it keeps out of the reserve."""


class Planner:
    def __init__(self, judge: Judge, rng: Random) -> None:
        self._judge, self._state, self._seat = judge, judge.state, judge.seat
        self._habits = Habits(judge.state, judge.seat, judge.style)
        self._odds = cache(lambda points, against: odds(judge.state.rules, points, against).chance)
        self._aims = list(self._list_aims(rng))

    def hand(self) -> list[Edict]:
        known: dict[str, list[Option]] = {}
        hands = []
        for rent in RENTS:
            hand: list[Option] = []
            for _ in range(self._state.rules.edicts.per_month):
                if (key := repr(hand)) not in known:
                    known[key] = list(self._options([option.edict for option in hand]))
                gains = [option.worth - rent * option.tied for option in known[key]]
                if max(gains, default=0) <= 0:
                    break
                hand.append(known[key][gains.index(max(gains))])
            hands.append(hand)
        return [option.edict for option in max(hands, key=self._worth)]

    def _worth(self, hand: list[Option]) -> float:
        reserve = force(self._state, self._seat) - sum(option.tied for option in hand)
        return sum(option.worth for option in hand) + self._safety(reserve)

    def _safety(self, reserve: int) -> float:
        """What the reserve is expected to save."""
        state, threats = self._state, self._habits.threats
        if reserve < max(1, state.rules.price.oppose) or not state.rules.edicts.takes:
            return 0
        reserve = min(reserve, state.rules.edicts.max_points or reserve)
        attack = Edict("", {}, state.rules.edicts.takes[0], self._seat)
        loss = -self._judge.settled(threats[0].by, attack, {}, "success")
        held = sum(t.rate * (1 - self._odds(t.points, reserve)) for t in threats)
        # A point defends only once a month, however many attacks come.
        return loss * held / max(1, sum(threat.rate for threat in threats))

    def _list_aims(self, rng: Random) -> Iterator[Aim]:
        state, seat, style = self._state, self._seat, self._judge.style
        country = state.countries[seat]

        def aim(outcome: str, target: str = "", aspect: str = "", extra: float = 0) -> Aim:
            edict = Edict("", {}, outcome, target or UNSET, aspect or UNSET)
            return Aim(edict, extra + style.whim * rng.random())

        yield from map(aim, state.holdings)
        # No whim here: a Stat bought with a Stat would change nothing.
        yield Aim(Edict("", {}, rng.choice(state.rules.setup.stats)), 0)
        yield aim("create", "", naming.new_aspect(state, seat, seat, rng))
        own = [name for name in country.aspects if name not in country.imposed]
        yield from (aim("increase", "", name) for name in own)
        rivals = self._targets(rng)
        qualm = style.restraint * self._judge.neighbourliness * 2 * rng.random()
        landed = [rival for rival in rivals if state.countries[rival].territory]
        for rival in rivals:
            extra = 0 if rival in self._habits.foes else -qualm
            if rival in self._habits.reckless:
                extra = style.zeal * self._judge.neighbourliness
            for holding in state.rules.edicts.takes:
                if pools.size(state, rival, holding):
                    yield aim(holding, rival, extra=extra)
            # Burning a last Aspect point gains little, and leaves its holder nothing to grow.
            if sum(state.countries[rival].aspects.values()) > state.rules.price.stat:
                yield aim(rng.choice(state.rules.setup.stats), rival, extra=min(0, extra))
        if self._judge.months and rng.random() < style.spite:
            rival = rng.choice(rivals)
            yield aim("create", rival, naming.new_aspect(state, seat, rival, rng), style.mood)
        if self._judge.months and landed and rng.random() < style.bluff:
            yield aim("territory", rng.choice(landed), extra=style.mood)._replace(feint=True)

    def _targets(self, rng: Random) -> list[str]:
        """The rival with the least in reserve, the leader, and others by lot."""
        state, reserves = self._state, self._habits.reserves
        rivals = rng.sample(list(reserves), len(reserves))
        softest = min(rivals, key=lambda rival: sum(reserves[rival]))
        leader = max(rivals, key=lambda rival: ending.score(state.rules, state.countries[rival]))
        return list(dict.fromkeys([softest, leader, *rivals]))[:TARGETS]

    def _options(self, hand: list[Edict]) -> Iterator[Option]:
        state, seat = self._state, self._seat
        spent = declaring.allocated(hand)
        for aim in self._aims:
            edict, target = aim.edict, aim.edict.target or None
            if self._is_futile(edict, hand):
                continue
            # One feint draws out a reserve as well as two, and wastes only one card.
            if aim.feint and any(other.target == target for other in hand):
                continue
            free = purse.available(state, seat, target, edict.outcome, spent)
            order = purse.cheapest_first(state, seat, free)
            if edict.outcome == "increase":
                # Paying with the Aspect itself makes room under the ceiling (N6.6).
                order.sort(key=lambda pool: pool != f"{seat}:{edict.aspect}")
            price = purse.payment(state, order, free, state.outcomes[edict.outcome].price)
            if price is None or "territory" in price or "cities" in price:
                continue
            edict = replace(edict, burn=purse.burn_list(price) or UNSET)
            won = self._judge.settled(seat, edict, price, "success")
            if won + aim.liking <= 0:
                continue
            lost = self._judge.settled(seat, edict, price, "withdrawn" if target else "failure")
            for points in self._stakes(aim, price, free):
                chance = self._chance(points, target, hand)
                if chance < self._judge.style.nerve and not aim.feint:
                    continue
                worth = chance * won + (1 - chance) * lost + aim.liking
                yield Option(replace(edict, points=points), worth, own_points(seat, points))

    def _is_futile(self, edict: Edict, hand: list[Edict]) -> bool:
        if edict.outcome == "cities":
            country = self._state.countries[self._seat]
            building = sum(other.outcome == "cities" for other in hand)
            return country.territory <= len(country.cities) + building
        return any(edict.aspect and edict.aspect == other.aspect for other in hand)

    def _stakes(self, aim: Aim, price: Points, free: Points) -> Iterator[Points]:
        """The price made up to each total that is worth considering."""
        state, roll = self._state, self._state.rules.roll
        sure = roll.difficulty + roll.dice + (roll.ties == "defender")
        totals = {sure} if aim.edict.target else {sure - 1, sure}
        if aim.edict.target and not aim.feint:
            whole = sum(free.values())
            totals |= {max(sure, whole * eighths // 8) for eighths in range(2, 9)}
        cheapest = purse.cheapest_first(state, self._seat, free)
        # Holdings come early, as they roll like any point and Stats are better kept for burning.
        order = sorted(
            cheapest,
            key=lambda pool: (
                pools.holder_of(pool) in (None, self._seat),
                pool not in state.holdings or pool == "resources",
            ),
        )
        # If a rival burns the Aspects first, the price must fall on Stats and not on a Holding.
        exposed = sum(count for pool, count in price.items() if pools.holder_of(pool))
        stats = [pool for pool in cheapest if pool in state.rules.setup.stats]
        backed = purse.padded(state, price, stats, free, sum(price.values()) + exposed)
        for total in sorted(totals):
            yield purse.padded(state, backed, order, free, total)

    def _chance(self, points: Points, target: str | None, hand: list[Edict]) -> float:
        state, total = self._state, sum(points.values())
        if target is None:
            return self._odds(total, None)
        # The defender may use whichever of the declarer's Aspects are not on the table (N4.5).
        lent = sum(
            pools.size(state, self._seat, pool) - points.get(pool, 0)
            for pool in pools.aspect_pools(state, self._seat)
        )
        taken = total - own_points(self._seat, points)
        fronts = 1 + sum(other.target == target for other in hand)
        chances = []
        for reserve in self._habits.reserves[target]:
            defence = (max(0, reserve - taken // 2) + lent) // fronts
            defence = min(defence, state.rules.edicts.max_points or defence)
            chances.append(self._odds(total, defence or None))
        return sum(chances) / len(chances)
