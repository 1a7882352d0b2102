"""The engine's odds of a roll, tabulated for speed."""

from typing import final

from crownlands.games.nanoregent.engine import odds, settling
from crownlands.games.nanoregent.engine.ruleset import Rules


@final
class OddsTable:
    """The odds of an opposed roll by the declarer's lead, or of an unopposed one by its points."""

    def __init__(self, rules: Rules, *, opposed: bool) -> None:
        defence = 0 if opposed else None
        self.dice = dice = settling.dice_needed(rules, opposed=opposed)
        self.ways = odds.sums(dice)
        """In how many ways the dice make each sum."""
        self._lowest = settling.opposition(rules, defence) - dice
        points = range(self._lowest, self._lowest + 2 * dice + 1)
        self._success = [odds.odds(rules, n, defence).chance for n in points]
        self._rules, self._defence = rules, defence
        self._consoled: dict[int, tuple[float, float]] = {}

    def success(self, points: int) -> float:
        """The declarer's chance."""
        index = points - self._lowest
        return 0.0 if index < 0 else 1.0 if index > 2 * self.dice else self._success[index]

    def consoled(self, points: int) -> tuple[float, float]:
        """How likely the declarer, and the defender, are to get a free Aspect (N5.6)."""
        if (known := self._consoled.get(points)) is None:
            rules, ways, rolls = self._rules, [0, 0], sum(self.ways.values())
            for margin, count in odds.margins(rules, points, self._defence).items():
                ways[settling.succeeds(rules, margin)] += count * settling.consoles(rules, margin)
            known = self._consoled[points] = ways[0] / rolls, ways[1] / rolls
        return known
