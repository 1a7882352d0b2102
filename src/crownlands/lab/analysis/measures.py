"""The numbers that one game gives. Playtests average them, and comparisons pair them."""

from typing import NamedTuple

from crownlands.lab.run.playing import GameResult


class Measure(NamedTuple):
    """Names one number that a game gives, such as its length or the wins of seat 2."""

    kind: str
    """finished, length, draws, seat, bot, lead_changes, comebacks, settled, fate or use."""
    name: str = ""
    """Which seat (from "1"), bot, fate or item."""

    @property
    def is_share(self) -> bool:
        return self.kind in ("finished", "draws", "seat", "bot", "comebacks", "fate")


def measures(result: GameResult) -> dict[Measure, float]:
    """One game's numbers. A game that did not finish gives only that fact."""
    found = {Measure("finished"): float(result.status == "finished")}
    if result.status != "finished":
        return found
    found[Measure("length")] = result.length
    found[Measure("draws")] = float(max(result.wins) < 1)
    for seat, win in enumerate(result.wins, 1):
        found[Measure("seat", str(seat))] = win
    if len(set(result.entrants)) > 1:
        for name, win in zip(result.entrants, result.wins, strict=True):
            found[Measure("bot", name)] = found.get(Measure("bot", name), 0.0) + win
    if result.leads is not None:
        found[Measure("lead_changes")] = result.leads.lead_changes
        found[Measure("comebacks")] = float(result.leads.comeback)
        found[Measure("settled")] = result.leads.settled
    for fate in result.fates[0]:
        found[Measure("fate", fate)] = sum(each[fate] for each in result.fates) / len(result.fates)
    return found
