"""The odds of a roll as tables, by the declarer's lead in points."""

from functools import lru_cache

from crownlands.games.nanoregent.engine.odds import sums
from crownlands.games.nanoregent.engine.ruleset import Rules


class OddsTable:
    """The engine's exact odds for one kind of roll, tabulated for speed."""

    def __init__(self, dice: int, tie: int, least: int, most: int) -> None:
        self.dice = dice
        self.ways = ways = sums(dice)
        self._reach = reach = dice + 1
        rolls = sum(ways.values())

        def share(lead: int, low: float, high: float) -> float:
            return sum(n for faces, n in ways.items() if low <= lead + faces <= high) / rolls

        leads = range(-reach, reach + 1)
        self._success = [share(lead, tie, float("inf")) for lead in leads]
        near = range(-dice - min(most, 2 * dice), dice + min(most, 2 * dice) + 1)
        self._consoled = {
            lead: (share(lead, -most, -max(least, 1 - tie)), share(lead, max(least, tie), most))
            for lead in near
        }

    def success(self, lead: int) -> float:
        """The declarer's chance, with so many more points than it has to beat."""
        reach = self._reach
        return 1.0 if lead > reach else 0.0 if lead < -reach else self._success[lead + reach]

    def consoled(self, lead: int) -> tuple[float, float]:
        """How likely the declarer, and the defender, are to get a free Aspect (N5.6)."""
        return self._consoled.get(lead, (0.0, 0.0))


_tables = lru_cache(maxsize=32)(OddsTable)


def odds_table(rules: Rules, *, opposed: bool) -> OddsTable:
    roll = rules.roll
    dice = roll.dice * (2 if opposed and roll.defender_rolls else 1)
    return _tables(dice, int(roll.ties == "defender"), *roll.consolation)
