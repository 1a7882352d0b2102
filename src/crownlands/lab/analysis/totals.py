"""Adds up the results of one plan's games."""

from collections import Counter, defaultdict
from math import ceil, isfinite

from crownlands import catalog
from crownlands.core.shapes import Json
from crownlands.lab.analysis.measures import Measure, measures
from crownlands.lab.analysis.stats import Estimate, Sample
from crownlands.lab.run.plan import PlaytestPlan
from crownlands.lab.run.playing import GameResult


class Totals:
    """Running totals over one plan's games. Its size does not grow with their number."""

    def __init__(self, plan: PlaytestPlan) -> None:
        self.plan = plan
        self.metrics = catalog.metrics(catalog.game(plan.game))
        self.items = self.metrics.items(plan.begin().engine)
        self.statuses: Counter[str] = Counter()
        self.moves = 0
        self.samples: defaultdict[Measure, Sample] = defaultdict(Sample)
        self.lengths: Counter[int] = Counter()
        self.settled: Counter[int] = Counter()
        """Games, by the tenth of the game in which the winner took the lead for good."""
        self.maps: defaultdict[str, defaultdict[int, Sample]] = defaultdict(
            lambda: defaultdict(Sample)
        )
        self.bots: defaultdict[str, Sample] = defaultdict(Sample)
        """For each bot as drawn: in each game that it sat in, the wins of its seats."""
        self.fated: defaultdict[str, Sample] = defaultdict(Sample)
        """For each fate, whether it befell each winner."""
        self.even: Counter[str] = Counter()
        self.uses = {item: (Sample(), Sample()) for item in self.items}
        """How many of it each seat used, and each winner."""

    @property
    def games(self) -> int:
        return self.statuses.total()

    def add(self, result: GameResult) -> None:
        self.statuses[result.status] += 1
        self.moves += result.moves
        for measure, value in measures(result).items():
            self.samples[measure].add(value)
        if result.status != "finished":
            return
        self.lengths[result.length] += 1
        if result.leads is not None:
            self.settled[max(1, ceil(round(result.leads.settled * 10, 6)))] += 1
        if len(self.plan.maps) > 1:
            for seat, win in enumerate(result.wins):
                self.maps[result.map or "Unnamed"][seat].add(win)
        for name, seats in Counter(result.bots).items():
            pairs = zip(result.bots, result.wins, strict=True)
            self.bots[name].add(sum(win for bot, win in pairs if bot == name))
            self.even[name] += seats
        for fates, win in zip(result.fates, result.wins, strict=True):
            for fate in fates if win else ():
                self.fated[fate].add(fates[fate])
        for item, (everyone, winners) in self.uses.items():
            for used, win in zip(result.uses, result.wins, strict=True):
                everyone.add(used.get(item, 0))
                if win:
                    winners.add(used.get(item, 0))

    def estimate(self, kind: str, name: str = "") -> Estimate:
        measure = Measure(kind, name)
        sample = self.samples.get(measure, Sample())
        if measure.is_share:
            return sample.share()
        mean = sample.mean()
        high = min(1.0, mean.high) if kind == "settled" else mean.high
        return Estimate(mean.value, max(0.0, mean.low), high)

    def length_at(self, part: float) -> int | None:
        """The length that this part of the finished games did not exceed."""
        seen = 0
        for length in sorted(self.lengths):
            seen += self.lengths[length]
            if seen >= part * self.lengths.total():
                return length
        return None

    def figures(self) -> Json:
        """The totals as JSON. Shares of wins are of the finished games."""
        plan, seats = self.plan, len(self.plan.seats)
        return {
            "game": plan.game,
            "players": seats,
            "bots": list(plan.bots),
            "seed": plan.seed,
            "games": self.games,
            "unfinished": self.games - self.statuses["finished"],
            "cut_off": self.statuses["cut off"],
            "crashed": self.statuses["crashed"],
            "moves": self.moves,
            **{
                kind: estimate_json(self.estimate(kind)) if Measure(kind) in self.samples else None
                for kind in ("finished", "draws", "length", "lead_changes", "comebacks", "settled")
            },
            "period": self.metrics.PERIOD,
            "median_length": self.length_at(0.5),
            "lengths": {str(length): self.lengths[length] for length in sorted(self.lengths)},
            "settled_by_tenth": [self.settled[tenth] for tenth in range(1, 11)],
            "wins_by_map": {
                name: [estimate_json(wins.share()) for wins in by_seat.values()]
                for name, by_seat in self.maps.items()
            },
            "wins_by_seat": [
                estimate_json(self.estimate("seat", str(n + 1))) for n in range(seats)
            ],
            "wins_by_bot": {
                name: {
                    **estimate_json(wins.share()),
                    "games": wins.count,
                    "even": round(self.even[name] / wins.count / seats, 4),
                }
                for name, wins in sorted(self.bots.items())
            },
            "fates": {
                fate: {
                    **estimate_json(self.estimate(kind, fate)),
                    "winners": _use(self.fated[fate])["share"],
                }
                for kind, fate in self.samples
                if kind == "fate"
            },
            "uses": {
                item: {"kind": self.items[item], "seats": _use(everyone), "winners": _use(winners)}
                for item, (everyone, winners) in self.uses.items()
            },
        }


def estimate_json(estimate: Estimate) -> Json:
    """An estimate as JSON, rounded. An end that is infinite becomes null."""
    return {key: round(n, 4) if isfinite(n) else None for key, n in estimate._asdict().items()}


def _use(sample: Sample) -> Json:
    count = max(1, sample.count)
    return {"share": round(sample.nonzero / count, 4), "mean": round(sample.total / count, 4)}
