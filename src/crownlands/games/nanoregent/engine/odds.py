"""Exact odds of a roll (N5.1, N5.2)."""

# Not compiled: it is seldom run.

from functools import cache
from typing import NamedTuple

import icepool

from crownlands.games.nanoregent.engine import declaring, settling
from crownlands.games.nanoregent.engine.ruleset import Rules


class Odds(NamedTuple):
    """How many of all the possible rolls give some result."""

    wins: int
    rolls: int

    @property
    def chance(self) -> float:
        return self.wins / self.rolls


@cache
def sums(dice: int) -> dict[int, int]:
    """In how many ways the dice make each sum. A Fate die taken away is the same as one added."""
    return dict((dice @ icepool.Die(settling.FACES)).items())


def margins(rules: Rules, points: int, defence: int | None = None) -> dict[int, int]:
    """In how many ways the dice give the declarer each margin."""
    ways = sums(settling.dice_needed(rules, opposed=defence is not None))
    lead = points - settling.opposition(rules, defence)
    return {lead + total: count for total, count in ways.items()}


def odds(rules: Rules, points: int, defence: int | None = None) -> Odds:
    """The declarer's odds with these points, against a defence of so many points, or none."""
    ways = margins(rules, points, defence)
    wins = sum(count for margin, count in ways.items() if settling.succeeds(rules, margin))
    return Odds(wins, sum(ways.values()))


def consolation(rules: Rules, points: int, defence: int | None = None) -> Odds:
    """The odds that the roll earns either side a free Aspect (N5.6)."""
    ways = margins(rules, points, defence)
    lost = (m for m in ways if defence is not None or not settling.succeeds(rules, m))
    return Odds(sum(ways[m] for m in lost if settling.consoles(rules, m)), sum(ways.values()))


def sure_points(rules: Rules) -> int:
    """The points that make an unopposed edict certain, or as likely as the rules allow."""
    certain = rules.roll.difficulty + rules.roll.dice + (not settling.succeeds(rules, 0))
    return max(1, declaring.most_points(rules, certain))
