"""What a position, and so the result of an edict, is worth to one seat."""

from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine import ending, pools, settling
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Country, Points, Result, State


def strength(country: Country) -> int:
    """The points that a country can spend without giving up Holdings."""
    own = (points for name, points in country.aspects.items() if name not in country.imposed)
    return sum(country.stats.values()) + country.income + sum(own)


class Judge:
    """Values changes to the position, as the seat's own gain less a share of its rivals'."""

    def __init__(self, state: State, seat: str, style: Style) -> None:
        self.state, self.seat, self.style = state, seat, style
        left = state.last_month - state.month if state.last_month else style.horizon
        self.months = 0 if state.finish else min(left, style.horizon)
        """Months still to be played after this one, as far as it looks."""
        self._future = min(1.0, 3 * self.months / style.horizon)
        self._worths = {each: self._worth(each, state.countries[each]) for each in state.seats}
        # The leader's losses matter most, which also keeps bots from hounding the weakest.
        menace = {
            each: max(1.0, worth) ** 2 for each, worth in self._worths.items() if each != seat
        }
        self._weights = {
            rival: -style.rivalry * share / sum(menace.values()) for rival, share in menace.items()
        }
        self._weights[seat] = 1.0

    def settled(self, by: str, edict: Edict, points: Points, result: Result) -> float:
        """The worth of an edict's burns and, if it succeeds, of its effect."""
        after = self._burned(by, settling.edict_burns(self.state, edict, points, result))
        if result == "success":
            after.outcomes[edict.outcome].effect(after, by, edict)
        return self._change(after)

    def burning(self, points: Points) -> float:
        return self._change(self._burned(self.seat, points))

    def consolation(self, loser: str) -> float:
        worth = self.style.aspect * self.state.rules.aspects.create * self._future
        return worth * self._weights[loser]

    def _burned(self, by: str, points: Points) -> State:
        after = self.state.copy()
        for pool, count in points.items():
            pools.change(after, by, pool, -count)
        return after

    def _change(self, after: State) -> float:
        pools.apply_limits(after)
        return sum(
            self._weights[seat] * (self._worth(seat, country) - self._worths[seat])
            for seat, country in after.countries.items()
            if country != self.state.countries[seat]
        )

    def _worth(self, seat: str, country: Country) -> float:
        rules, style = self.state.rules, self.style
        stats, points = sum(country.stats.values()) + country.income, strength(country)
        prospects = (
            style.vigour * stats
            + style.aspect * (points - stats)
            - style.thrift * max(0, style.floor - points) * (seat == self.seat)
            + style.spare_land * (country.territory > len(country.cities))
        )
        income = len(country.cities) * rules.renew.income * self.months / rules.renew.interval
        score = ending.score(rules, country) / (rules.score.stat or 1)
        return score + income + self._future * prospects
