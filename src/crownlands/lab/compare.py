"""Comparing plans with the first of them, game by game on the same seeds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from crownlands.core.shapes import Json
from crownlands.lab.measures import Measure, measures
from crownlands.lab.playing import Result
from crownlands.lab.stats import ALPHA, Sample
from crownlands.lab.tally import plain


class Comparison:
    def __init__(self, labels: Sequence[str], items: Iterable[str]) -> None:
        self.labels = labels
        self.items = list(items)
        self._pairs: list[defaultdict[Measure, tuple[Sample, Sample]]] = [
            defaultdict(lambda: (Sample(), Sample())) for _ in labels[1:]
        ]
        """For each later plan and each measure: the first plan's values, and the differences."""

    def add(self, results: Sequence[Result]) -> None:
        """A pair counts for a measure only if both of its games have it."""
        first, *others = map(self._measures, results)
        for pairs, other in zip(self._pairs, others, strict=True):
            for measure, value in first.items():
                if measure in other:
                    before, differences = pairs[measure]
                    before.add(value)
                    differences.add(other[measure] - value)

    def _measures(self, result: Result) -> dict[Measure, float]:
        found = measures(result)
        if result.status != "finished":
            return found
        # Where two share all the wins, the second's figure only repeats the first's.
        if len(result.wins) == 2:
            del found[Measure("seat", "2")]
        if len(set(result.entrants)) == 2:
            del found[Measure("bot", max(result.entrants))]
        for item in self.items:
            used = sum(each.get(item, 0) for each in result.uses)
            found[Measure("use", item)] = used / len(result.uses)
        return found

    def figures(self) -> Json:
        """By Bonferroni's correction, all the intervals hold together with the chance 1 - ALPHA."""
        count = sum(map(len, self._pairs))
        differences = []
        for label, pairs in zip(self.labels[1:], self._pairs, strict=True):
            for measure, (before, changes) in pairs.items():
                change = changes.difference(ALPHA / count)
                if measure.is_share or measure.kind == "settled":
                    change = change._replace(low=max(-1, change.low), high=min(1, change.high))
                differences.append(
                    {
                        "variant": label,
                        "measure": measure.kind,
                        "name": measure.name,
                        "pairs": changes.count,
                        "before": round(before.total / before.count, 4),
                        "after": round((before.total + changes.total) / before.count, 4),
                        "difference": plain(change),
                        "evidence": change.low > 0 or change.high < 0,
                    }
                )
        return {"baseline": self.labels[0], "false_alarm_rate": ALPHA, "differences": differences}
