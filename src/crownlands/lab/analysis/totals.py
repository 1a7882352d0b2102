"""Adds up the results of one plan's games."""

from collections import Counter, defaultdict
from math import ceil, isfinite

from crownlands import catalog
from crownlands.core.metrics import realm_metrics
from crownlands.core.shapes import Json
from crownlands.lab.analysis.measures import Measure, measures
from crownlands.lab.analysis.sides import side_of, sides_of
from crownlands.lab.analysis.stats import Estimate, Sample
from crownlands.lab.run.plan import PlaytestPlan
from crownlands.lab.run.playing import GameResult


class Totals:
    """Running totals over one plan's games. Its size does not grow with their number."""

    def __init__(self, plan: PlaytestPlan) -> None:
        self.plan = plan
        self.metrics = catalog.metrics(catalog.game(plan.game))
        match, self._realms = plan.begin(), realm_metrics(self.metrics)
        self.items, self.sides = self.metrics.items(match.engine), sides_of(match)
        self.side_kind = "team" if len(self.sides) < len(plan.seats) else "seat"
        self.factions = self._realms.factions(match.engine) if self._realms else []
        self.victories = self._realms.victories(match.engine) if self._realms else []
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
        self.even: defaultdict[str, float] = defaultdict(float)
        """For each bot as drawn, the wins that its seats would have had by luck alone."""
        self.bought = {item: Sample() for item in self.items}
        """In each game that allowed it, whether anyone used it."""
        self.uses = {item: (Sample(), Sample()) for item in self.items}
        """How many of it each seat used, and each winner."""

    @property
    def games(self) -> int:
        return self.statuses.total()

    def add(self, result: GameResult) -> None:
        self.statuses[result.status] += 1
        self.moves += result.moves
        for measure, value in measures(result, self.victories).items():
            self.samples[measure].add(value)
        if result.status != "finished":
            return
        self.lengths[result.length] += 1
        if result.leads is not None:
            self.settled[max(1, ceil(round(result.leads.settled * 10, 6)))] += 1
        if len(self.plan.maps) > 1:
            for side, win in enumerate(result.side_wins):
                self.maps[result.map or "Unnamed"][side].add(win)
        for team in self.sides:
            for seat in team:
                self.even[result.bots[seat]] += 1 / len(self.sides) / len(team)
        for name in set(result.bots):
            pairs = zip(result.bots, result.wins, strict=True)
            self.bots[name].add(sum(win for bot, win in pairs if bot == name))
        for fates, win in zip(result.fates, result.wins, strict=True):
            for fate in fates if win else ():
                self.fated[fate].add(fates[fate])
        for item, (everyone, winners) in self.uses.items():
            if item not in result.realms.barred:
                self.bought[item].add(any(item in used for used in result.uses))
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
        high = min(1.0, mean.high) if measure.is_percent else mean.high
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
        wins = [self.estimate(self.side_kind, str(n + 1)) for n in range(len(self.sides))]
        return {
            "game": plan.game,
            "players": seats,
            "bots": list(plan.bots),
            **({"pinned": True} if plan.pinned else {}),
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
                name: [estimate_json(each.share()) for each in by_side.values()]
                for name, by_side in self.maps.items()
            },
            "wins_by_seat": [estimate_json(wins[side_of(n, self.sides)]) for n in range(seats)],
            "wins_by_bot": {
                name: _share(each) | {"even": round(self.even[name] / each.count, 4)}
                for name, each in sorted(self.bots.items())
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
                item: {
                    "kind": self.items[item],
                    "seats": _use(everyone),
                    "winners": _use(winners),
                    "games": _share(self.bought[item]),
                }
                for item, (everyone, winners) in self.uses.items()
            },
            **self._optional_figures(wins),
        }

    def _optional_figures(self, wins: list[Estimate]) -> Json:
        """The figures that only some games and rulesets have."""

        def share(kind: str, name: str = "") -> Json:
            return _share(self.samples.get(Measure(kind, name), Sample()))

        even = {"even": round(1 / len(self.sides), 4)}
        found: Json = {
            "wins_by_faction": {name: share("faction", name) | even for name in self.factions},
            "wins_by_victory": {name: share("victory", name) for name in self.victories},
            "tallies": {
                name: estimate_json(self.estimate(kind, name)) | {"is_share": kind == "part"}
                for kind, name in self.samples
                if kind in ("part", "count")
            },
        }
        if self.side_kind == "team":
            found["wins_by_team"] = [
                estimate_json(win) | {"seats": [seat + 1 for seat in side]}
                for win, side in zip(wins, self.sides, strict=True)
            ]
        if self._realms and Measure("half_time") in self.samples:
            found["half_time"] = share("half_time") | {"of": self._realms.LAND}
        return {key: value for key, value in found.items() if value}


def estimate_json(estimate: Estimate) -> Json:
    """An estimate as JSON, rounded. An end that is infinite becomes null."""
    return {key: round(n, 4) if isfinite(n) else None for key, n in estimate._asdict().items()}


def _share(sample: Sample) -> Json:
    return estimate_json(sample.share()) | {"games": sample.count}


def _use(sample: Sample) -> Json:
    count = max(1, sample.count)
    return {"share": round(sample.nonzero / count, 4), "mean": round(sample.total / count, 4)}
