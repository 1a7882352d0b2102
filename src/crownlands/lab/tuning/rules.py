"""Searches chosen values of a ruleset for those that best meet some goals."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import prod
from typing import Any, NamedTuple

import tomli_w
from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.rulesets import differences, read_value, with_value
from crownlands.core.shapes import FORMAT, Json, quote
from crownlands.core.support.extras import need
from crownlands.lab.analysis.totals import Totals
from crownlands.lab.rules.cautions import is_unused, no_effect
from crownlands.lab.run.executor import GameExecutor, results
from crownlands.lab.run.plan import PlaytestPlan, bounded
from crownlands.lab.run.value_lists import read_value_list
from crownlands.lab.tuning.goals import Goal

MAX_VALUES = 10**6
ASKS = 20
"""For each trial, as the sampler may repeat itself or break a rule."""

Point = tuple[int, ...]
"""For each parameter, the index of a value."""


class Parameter(NamedTuple):
    """One rule that is searched, with the values to try."""

    key: str
    values: Sequence[object]


def read_parameter(text: str) -> Parameter:
    """Read `KEY=LOW..HIGH` or `KEY=A,B,C`. Raises InvalidRecord."""
    if ends := re.fullmatch(r"\s*([^=]+?)\s*=\s*(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})\s*", text):
        values = range(int(ends[2]), int(ends[3]) + 1)
        if not 1 < len(values) <= MAX_VALUES:
            raise InvalidRecord(f"The range {quote(text)} must hold 2 to {MAX_VALUES:,} values.")
        return Parameter(ends[1], values)
    if "," not in text:
        raise InvalidRecord(
            f"Search KEY=LOW..HIGH, in whole numbers, or KEY=A,B, not {quote(text)}."
        )
    key, texts = read_value_list(text)
    return Parameter(key, [read_value(each) for each in texts])


class RuleSearch:
    """Playtests candidate rulesets, as Optuna suggests them, and confirms the best."""

    def __init__(
        self, plan: PlaytestPlan, parameters: Sequence[Parameter], goals: Sequence[Goal]
    ) -> None:
        """Raises MissingExtra, or InvalidRecord if no ruleset nearby is a valid one."""
        self._optuna = need("optuna", "tune", "Tuning")
        self.plan, self.parameters, self.goals = plan, parameters, goals
        keys = [each.key.lower() for each in parameters]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise InvalidRecord(f"{quote(twice[0])} is searched twice.")
        for each in parameters:
            if is_unused(game := catalog.game(plan.game), each.key):
                raise InvalidRecord(no_effect(game, each.key))
            self._check_parameter(each)
        self.size = prod(len(each.values) for each in parameters)

    def _check_parameter(self, parameter: Parameter) -> None:
        for value in (parameter.values[0], parameter.values[len(parameter.values) // 2]):
            with suppress(InvalidRecord):
                self._changed({parameter.key: value})
                return
        self._changed({parameter.key: parameter.values[-1]})

    def _changed(self, values: Json) -> PlaytestPlan:
        rules = self.plan.rules
        for key, value in values.items():
            rules = with_value(rules, key, value)
        return replace(self.plan, rules=bounded(catalog.game(self.plan.game), rules)).checked()

    def _values(self, point: Point) -> Json:
        return {each.key: each.values[n] for each, n in zip(self.parameters, point, strict=True)}

    def run(
        self,
        trials: int,
        games: int,
        confirming: int,
        executor: GameExecutor,
        progress: Callable[[int, int], None],
        cancelled: Callable[[], bool],
    ) -> Json | None:
        """The best values and their check, or None if it is cancelled before any are tried.

        Trials share their seeds, so the best is partly lucky. The check plays others.
        """
        trials = min(trials, self.size)
        done, total = 0, trials * games + 2 * confirming

        def play(plans: list[PlaytestPlan], count: int) -> list[Totals]:
            nonlocal done
            totals_by_plan = [Totals(plan) for plan in plans]
            for played in results(plans, count, executor, cancelled):
                for totals, game in zip(totals_by_plan, played, strict=True):
                    totals.add(game)
                progress(done := done + len(plans), total)
            return totals_by_plan

        misses = self._search(trials, lambda plan: play([plan], games)[0], cancelled)
        if not misses:
            return None
        values = self._values(min(misses, key=misses.__getitem__))
        done, seed = trials * games, self.plan.seed + 1
        plans = [replace(plan, seed=seed) for plan in (self.plan, self._changed(values))]
        before, after = play(plans, confirming)
        return {
            "game": self.plan.game,
            "period": after.metrics.PERIOD,
            "values": values,
            "trials": [
                {"values": self._values(point), "miss": round(miss, 4)}
                for point, miss in misses.items()
            ],
            "check": {"seed": seed, "games": after.games},
            "aims": [
                {
                    "measure": goal.measure.kind,
                    "name": goal.measure.name,
                    "target": round(goal.value, 4),
                    "tolerance": round(goal.tolerance, 4),
                    "before": goal.judged(before),
                    "after": goal.judged(after),
                }
                for goal in self.goals
                if after.games
            ],
        }

    def _search(
        self, trials: int, play: Callable[[PlaytestPlan], Totals], cancelled: Callable[[], bool]
    ) -> dict[Point, float]:
        optuna = self._optuna
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        if self.size <= trials:
            grid = {each.key: list(range(len(each.values))) for each in self.parameters}
            sampler, asks = optuna.samplers.GridSampler(grid, seed=0), self.size
        else:
            sampler, asks = optuna.samplers.TPESampler(seed=self.plan.seed % 2**32), ASKS * trials
        misses: dict[Point, float] = {}
        refusals: list[InvalidRecord] = []

        def attempt(trial: Any) -> float:
            point = tuple(_suggested(trial, each) for each in self.parameters)
            if point not in misses:
                try:
                    plan = self._changed(self._values(point))
                except InvalidRecord as refusal:
                    refusals.append(refusal)
                    raise optuna.TrialPruned from None
                totals = play(plan)
                if cancelled():
                    trial.study.stop()
                    raise optuna.TrialPruned
                misses[point] = sum(goal.miss(totals) for goal in self.goals)
            if len(misses) == trials or cancelled():
                trial.study.stop()
            return misses[point]

        optuna.create_study(sampler=sampler).optimize(attempt, n_trials=asks)
        if refusals and not misses and not cancelled():
            raise InvalidRecord(f"None of those values make a valid ruleset. {refusals[0]}")
        return misses

    def ruleset(self, values: Json) -> str:
        """The rules with these values, as TOML that holds every difference from the default."""
        default, table = catalog.default_rules(catalog.game(self.plan.game)), {"format": FORMAT}
        for path, value in differences(default, self._changed(values).rules).items():
            *parents, key = path.split(".")
            inner: Json = table
            for parent in parents:
                inner = inner.setdefault(parent, {})
            inner[key] = value
        return f"# Found by `crownlands tune`, in bot playtests.\n{tomli_w.dumps(table)}"


def _suggested(trial: Any, parameter: Parameter) -> int:
    if isinstance(parameter.values, range):
        return int(trial.suggest_int(parameter.key, 0, len(parameter.values) - 1))
    return int(trial.suggest_categorical(parameter.key, range(len(parameter.values))))
