"""Tunes a bot's weights by self-play, for any game.

The method is simultaneous perturbation (SPSA). A trial nudges every weight at random, up for one
twin of the bot and down for the other. The twins play each other, or each plays the same rival on
the same seeds. Every weight then moves a little towards the twin that did better.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import exp
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from crownlands import catalog
from crownlands.catalog import named_bots
from crownlands.catalog.weights import BotWeight, weights_of
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote, suggest
from crownlands.lab.run.executor import GameExecutor, results_by_plan
from crownlands.lab.run.plan import PlaytestPlan, seated
from crownlands.lab.run.playing import GameResult

NUDGE_RATIO = 0.4
"""The logarithm of the factor by which a nudge multiplies or divides a weight."""
NUDGE_IN_RANGE = 0.1
"""A weight that has a range is nudged by this part of it instead."""
AGAINST_RIVALS = 0.2
"""The share of trials against rivals. Self-play alone would only teach a bot to beat itself."""
BATCH = 20
"""Trials that are played side by side before the weights move."""


class _Trial(NamedTuple):
    nudges: dict[str, float]
    twins: tuple[str, str]
    """The names of the bot nudged up and of the bot nudged down."""
    plans: list[PlaytestPlan]


class WeightTuner:
    """Tunes the weights of a plan's first bot, under that plan's rules, maps and seats."""

    def __init__(
        self, plan: PlaytestPlan, names: Collection[str] = (), rivals: Sequence[str] = ()
    ) -> None:
        """`names` chooses weights, or groups such as `duel`. By default all but the fixed ones
        are tuned, and the rivals are the game's styles and strategies. Raises InvalidRecord."""
        self._plan, self._game = plan, catalog.game(plan.game)
        self._rivals = rivals or [*self._game.styles, *self._game.strategies]
        for rival in self._rivals:
            named_bots.check(self._game, rival)
        bot = named_bots.new_bot(self._game, plan.bots[0], 0)
        self.weights = _chosen(weights_of(bot), names)
        """Those that are tuned, as the bot began."""
        if not self.weights:
            raise InvalidRecord(f"The bot {quote(plan.bots[0])} has no weights to tune.")

    def run(self, trials: int, step: float, executor: GameExecutor) -> Iterator[dict[str, float]]:
        """Give the weights after each batch. A trial that one twin wins outright moves them by
        `step` nudges. Raises GameCrashed."""
        values = {weight.name: weight.value for weight in self.weights}
        seats = len(self._plan.seats)
        for first in range(0, trials, BATCH):
            batch = [self._trial(values, n) for n in range(first, min(trials, first + BATCH))]
            plans = [plan for trial in batch for plan in trial.plans]
            played = iter(results_by_plan(plans, seats, executor))
            for trial in batch:
                games = [game.uncrashed() for _ in trial.plans for game in next(played)]
                up, down = (sum(_score(game, twin) for game in games) for twin in trial.twins)
                values = self._nudged(values, trial.nudges, step * (up - down) / seats)
            yield values

    def _trial(self, values: Mapping[str, float], number: int) -> _Trial:
        plan, rng = self._plan, Random(f"tuning {self._plan.seed} {number}")
        nudges = {name: rng.choice((-1.0, 1.0)) for name in values}
        up, down, usual = (
            named_bots.name_with(plan.bots[0], self._nudged(values, nudges, size))
            for size in (1, -1, 0)
        )
        tables = [[up, down, usual][: len(plan.seats)]]
        if self._rivals and rng.random() < AGAINST_RIVALS:
            rival = rng.choice(self._rivals)
            tables = [[up, rival], [down, rival]]
        plan = replace(plan, maps=(rng.choice(plan.maps),), seed=rng.getrandbits(32), pinned=False)
        plans = [replace(plan, bots=seated(self._game, bots, len(plan.seats))) for bots in tables]
        return _Trial(nudges, (up, down), plans)

    def _nudged(
        self, values: Mapping[str, float], nudges: Mapping[str, float], size: float
    ) -> dict[str, float]:
        moved = {}
        for name, _, _, limits in self.weights:
            if limits is None:
                moved[name] = values[name] * exp(NUDGE_RATIO * nudges[name] * size)
            else:
                least, most = limits
                value = values[name] + NUDGE_IN_RANGE * (most - least) * nudges[name] * size
                moved[name] = min(most, max(least, value))
        return moved


def _chosen(known: Mapping[str, BotWeight], names: Collection[str]) -> list[BotWeight]:
    """The weights to tune. What is fixed is among them only if it is itself named."""
    for name in names:
        if not any(f"{each}.".startswith(f"{name}.") for each in known):
            raise InvalidRecord(f"The bot has no weight {quote(name)}. {suggest(name, known)}")
    paths = [f"{name}." for name in names] or [""]
    return [
        weight
        for name, weight in known.items()
        if any(f"{name}.".startswith(path) and path.startswith(weight.fixed_by) for path in paths)
        # No ratio can move a 0.
        if weight.value or weight.limits
    ]


def _score(game: GameResult, bot: str) -> float:
    """The bot's share of the win, or its chance of winning when the game was cut off."""
    shares = game.wins if game.status == "finished" else [line[-1] for line in game.chances]
    return sum(share for name, share in zip(game.entrants, shares, strict=True) if name == bot)
