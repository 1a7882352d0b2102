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
        # A standing vote may stand for ever, so only a full count makes this the last month.
        self.months = 0 if ending.agreed(state) else min(left, style.horizon)
        """Months still to be played after this one, as far as it looks."""
        self.future = min(1.0, 3 * self.months / style.horizon)
        """How much anything but score still matters, from 1 down to 0."""
        self.neighbourliness = self.future * (1 - 1 / (len(state.seats) - 1))
        """0 in a duel or in the last month, when a rival's loss is as good as a gain."""
        self._worths = {each: self._worth(each, state.countries[each]) for each in state.seats}
        # The leader's losses matter most, which also keeps bots from hounding the weakest.
        menace = {
            each: max(1.0, worth) ** 2 for each, worth in self._worths.items() if each != seat
        }
        rivalry = 1 + (style.rivalry - 1) * self.neighbourliness
        self._weights = {
            rival: -rivalry * share / sum(menace.values()) for rival, share in menace.items()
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
        worth = self.style.aspect * self.state.rules.aspects.create * self.future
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
        room = country.territory > len(country.cities)
        saved = min(country.resources, rules.price.city_resources)
        prospects = (
            style.vigour * stats
            + style.aspect * (points - stats)
            + style.pride * len(country.cities)
            + style.seed * (points > stats)
            - style.thrift * max(0, style.floor - points) ** 2 * (seat == self.seat)
            + (style.spare_land + style.savings * saved) * room
        )
        income = len(country.cities) * rules.renew.income * self.months / rules.renew.interval
        score = ending.score(rules, country) / (rules.score.stat or 1)
        return score + (1 + style.vigour) * income + self.future * prospects
