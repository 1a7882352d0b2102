"""Tuning a bot's weights, and fitting those of a game's `standing`."""

from dataclasses import dataclass
from math import exp
from operator import mul
from typing import ClassVar

import pytest

from crownlands import catalog
from crownlands.bots.random import RandomBot
from crownlands.core.errors import InvalidRecord
from crownlands.lab.run.executor import GameExecutor, uncrashed_results
from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import GameCrashed, play
from crownlands.lab.tuning.bot_weights import WeightTuner
from crownlands.lab.tuning.standing_weights import StandingFitter
from tests.lab.quick import UNRULY, quick, script


@dataclass(frozen=True)
class Temper:
    FIXED: ClassVar = ("whim",)
    RANGES: ClassVar = {"grit": (-1.0, 1.0)}

    nerve: float = 1.0
    grit: float = 0.0
    whim: float = 0.5
    unused: float = 0.0


class Resigner(RandomBot):
    """Passes until a turn that comes later the more nerve and grit it has, and then resigns."""

    style, turns = Temper(), 0

    def choose(self, seen):
        if seen.view["phase"] == "found":
            return super().choose(seen)
        self.turns += 1
        beaten = self.turns > 3 * min(3, self.style.nerve) + 10 * self.style.grit
        return {"by": seen.seat, "do": "resign" if beaten else "end"}


RESIGNER = "tests.lab.test_bot_tuning:Resigner"


def test_tuning_moves_the_weights_towards_winning_and_keeps_them_in_range():
    tuner = WeightTuner(plan_for("colonise", bots=[RESIGNER]), rivals=[RESIGNER])
    *_, tuned = tuner.run(40, 0.5, GameExecutor())
    assert tuned.keys() == {"nerve", "grit"}
    assert 0.8 < tuned["grit"] <= 1


def test_a_fixed_weight_is_tuned_only_if_it_is_named():
    [weight] = WeightTuner(plan_for("colonise", bots=[RESIGNER]), ["whim"]).weights
    assert weight.name == "whim"


def test_a_group_of_weights_is_chosen_by_its_name():
    names = [each.name for each in WeightTuner(plan_for("regency"), ["field"]).weights]
    assert "field.horizon" in names
    assert "field.whim" not in names
    assert all(name.startswith("field.") for name in names)


def test_a_bot_with_no_such_weights_is_refused():
    with pytest.raises(InvalidRecord, match="no weights to tune"):
        WeightTuner(plan_for("colonise", bots=["random"]))
    with pytest.raises(InvalidRecord, match=r"no weight .horizn"):
        WeightTuner(plan_for("colonise"), ["horizn"])


def test_a_crash_ends_the_tuning():
    tuner = WeightTuner(quick(bots=["normal"]), rivals=[f"{UNRULY}:Lawless"])
    with pytest.raises(GameCrashed, match="Lawless"):
        list(tuner.run(20, 0.02, GameExecutor()))


def test_the_tuning_script_gives_the_same_weights_whatever_the_workers():
    asked = "benchmarks/bots/tune.py", "nanoregent", "--weights", "duel", "--trials", 3, "--step", 1
    _, *rows = alone = script(*asked)
    assert any(before != after for _, before, after in rows)
    assert script(*asked, jobs=2) == alone


@pytest.mark.parametrize("name", catalog.game_names())
def test_a_games_standing_is_the_softmax_of_its_weighted_features(name):
    metrics, turns = catalog.metrics(catalog.game(name)), 0
    for engine in play(plan_for(name, seats=3), 0).turns():
        odds = {
            seat: exp(sum(map(mul, metrics.STANDING_WEIGHTS, features)))
            for seat, features in metrics.features(engine).items()
        }
        chances = {seat: each / sum(odds.values()) for seat, each in odds.items()}
        standing = metrics.standing(engine)
        assert {seat: standing[seat] for seat in odds} == pytest.approx(chances, abs=1e-6)
        turns += bool(odds)
    assert turns > 20


def test_no_nearby_weights_predict_better_than_the_fitted_ones(monkeypatch):
    monkeypatch.setattr("crownlands.lab.tuning.standing_weights.RIDGE", 1e-9)
    games = uncrashed_results(quick(8, ["mixed"], seats=3), 12, GameExecutor())
    fitter = StandingFitter(catalog.game("nanoregent"), games)
    fitted = fitter.fit()
    nearby = (fitted | {name: fitted[name] + step} for name in fitted for step in (-0.01, 0.01))
    assert fitter.log_loss(fitted) < min(map(fitter.log_loss, nearby))
    assert sum(band.seats for band in fitter.calibration()) == 3 * fitter.turns


def test_there_is_nothing_to_fit_without_a_winner():
    with pytest.raises(InvalidRecord, match="nothing to fit"):
        StandingFitter(catalog.game("nanoregent"), [])


def test_the_fitting_script_improves_on_even_chances():
    rows = script("benchmarks/bots/fit.py", "regency", "--games", 3)
    [(even, in_use, fitted)] = [map(float, row[1:]) for row in rows if row[0] == "Log loss"]
    assert even == pytest.approx(0.693)
    assert fitted <= in_use
