"""Compares a playtest's later variants with its first, game by game on the same seeds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from crownlands.core.shapes import Json
from crownlands.lab.analysis.measures import Measure, measures
from crownlands.lab.analysis.stats import ALPHA, Sample
from crownlands.lab.analysis.totals import estimate_json
from crownlands.lab.report.wording import is_percent
from crownlands.lab.run.playing import GameResult


class Comparison:
    """Adds up the differences between each later variant's games and the first variant's."""

    def __init__(
        self, labels: Sequence[str], items: Mapping[str, str], victories: Sequence[str] = ()
    ) -> None:
        """`items` gives the kind of each thing whose uses are counted, in any of the variants."""
        self._victories = victories
        self.labels = labels
        self.items = items
        self._alike = [True for _ in labels[1:]]
        """For each later plan, whether every game has gone move for move as the first plan's."""
        self._pairs: list[defaultdict[Measure, tuple[Sample, Sample]]] = [
            defaultdict(lambda: (Sample(), Sample())) for _ in labels[1:]
        ]
        """For each later plan and each measure: the first plan's values, and the differences."""

    def add(self, results: Sequence[GameResult]) -> None:
        """Take one game of each variant. A pair counts for a measure only if both games have it."""
        for n, game in enumerate(results[1:]):
            self._alike[n] &= (game.played, game.wins) == (results[0].played, results[0].wins)
        first, *others = map(self._measures, results)
        for pairs, other in zip(self._pairs, others, strict=True):
            for measure, value in first.items():
                if measure in other:
                    before, differences = pairs[measure]
                    before.add(value)
                    differences.add(other[measure] - value)

    def _measures(self, result: GameResult) -> dict[Measure, float]:
        found = measures(result, self._victories)
        if result.status != "finished":
            return found
        # Where two share all the wins, the second's figure only repeats the first's.
        if len(result.sides) == 2:
            del found[Measure("team" if result.in_teams else "seat", "2")]
        if len(set(result.entrants)) == 2:
            del found[Measure("bot", max(result.entrants))]
        for item in self.items:
            used = sum(each.get(item, 0) for each in result.uses)
            found[Measure("use", item)] = used / len(result.uses)
        return found

    def figures(self, changed: Mapping[str, Json]) -> Json:
        """The differences as JSON: first those that a changed rule touches, then the largest.

        `changed` has each later variant's `changes`. By Bonferroni's correction, all the
        intervals hold together with the chance 1 - ALPHA.
        """
        count = sum(map(len, self._pairs))
        differences = []
        for label, pairs in zip(self.labels[1:], self._pairs, strict=True):
            for measure, (before, changes) in pairs.items():
                change = changes.difference(ALPHA / count)
                if measure.is_percent:
                    change = change._replace(low=max(-1, change.low), high=min(1, change.high))
                differences.append(
                    {
                        "variant": label,
                        "measure": measure.kind,
                        "name": measure.name,
                        "item": self.items[measure.name] if measure.kind == "use" else None,
                        "changed": measure.kind in ("use", "faction", "victory")
                        and measure.name in changed[label]["items"],
                        "pairs": changes.count,
                        "before": round(before.total / before.count, 4),
                        "after": round((before.total + changes.total) / before.count, 4),
                        "difference": estimate_json(change),
                        "evidence": change.low > 0 or change.high < 0,
                    }
                )
        differences.sort(key=lambda each: (self.labels.index(each["variant"]), *_rank(each)))
        return {
            "baseline": self.labels[0],
            "false_alarm_rate": ALPHA,
            "differences": differences,
            "changes": {
                label: changed[label] | {"alike": alike}
                for label, alike in zip(self.labels[1:], self._alike, strict=True)
            },
        }


def _rank(difference: Json) -> tuple[bool, bool, float]:
    """A sort key that puts what was changed first, then what has evidence, then the largest.

    A share's change is sized against an even half. A count's is sized against the count, plus one
    so that a rarity does not lead.
    """
    before, after = difference["before"], difference["after"]
    size = abs(after - before) / (0.5 if is_percent(difference) else max(before, after) + 1)
    return not difference["changed"], not difference["evidence"], -size
