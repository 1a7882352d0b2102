"""The numbers that one game gives. Playtests average them, and comparisons pair them."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from crownlands.lab.analysis.sides import by_side
from crownlands.lab.run.playing import GameResult

_WINS = ("seat", "team", "bot", "faction", "victory", "half_time")
_SHARES = ("finished", "draws", "comebacks", "fate", *_WINS)


class Measure(NamedTuple):
    """Names one number that a game gives, such as its length or the wins of seat 2."""

    kind: str
    """One of `_SHARES`, or length, lead_changes, settled, use, or a tally's: part or count."""
    name: str = ""
    """Which seat or team (from "1"), bot, faction, victory, fate, item or tally."""

    @property
    def is_share(self) -> bool:
        return self.kind in _SHARES

    @property
    def is_percent(self) -> bool:
        """Whether it lies between 0 and 1: a share of games or seats, or a part of one game."""
        return self.is_share or self.kind in ("settled", "part")


def measures(result: GameResult, victories: Iterable[str] = ()) -> dict[Measure, float]:
    """One game's numbers, with one for each of `victories`. An unfinished game has only one."""
    found = {Measure("finished"): float(result.status == "finished")}
    if result.status != "finished":
        return found
    found[Measure("length")] = result.length
    found[Measure("draws")] = float(result.drawn)
    for side, win in enumerate(result.side_wins, 1):
        found[Measure("team" if result.in_teams else "seat", str(side))] = win
    if len(set(result.entrants)) > 1:
        for name, win in zip(result.entrants, result.wins, strict=True):
            found[Measure("bot", name)] = found.get(Measure("bot", name), 0.0) + win
    if result.leads is not None:
        found[Measure("lead_changes")] = result.leads.lead_changes
        found[Measure("comebacks")] = float(result.leads.comeback)
        found[Measure("settled")] = result.leads.settled
    for fate in result.fates[0]:
        found[Measure("fate", fate)] = sum(each[fate] for each in result.fates) / len(result.fates)
    for name, tally in result.tallies.items():
        found[Measure("part" if tally.is_share else "count", name)] = tally.value
    return found | _of_realms(result, victories)


def _of_realms(result: GameResult, victories: Iterable[str]) -> dict[Measure, float]:
    realms = result.realms
    found = {Measure("victory", name): float(name == realms.victory) for name in victories}
    for faction in sorted(set(realms.factions) - {""}):
        seats = (seat for seat, taken in enumerate(realms.factions) if taken == faction)
        found[Measure("faction", faction)] = fmean(map(result.win_of, seats))
    if realms.half_time:
        land = by_side(realms.half_time, result.sides)
        if land.count(max(land)) == 1:
            found[Measure("half_time")] = result.side_wins[land.index(max(land))]
    return found
