"""Ratings and their intervals, against known answers and simulated tournaments."""

from itertools import combinations
from math import log10
from random import Random

import pytest
from scipy.optimize import brentq, minimize_scalar
from scipy.special import log_expit
from scipy.stats import chi2

from crownlands.lab.analysis.ratings import AVERAGE, ELO, SPREAD, Outcome, Ratings


def test_three_wins_in_four_are_191_points():
    ratings = Ratings([Outcome("a", "b", 7500, 10_000)])
    gap, error = 400 * log10(3), 1.96 * ELO / (10_000 * 0.75 * 0.25) ** 0.5
    assert ratings.gap("a", "b") == pytest.approx((gap, gap - error, gap + error), abs=0.1)
    assert ratings.of("b").value == pytest.approx(AVERAGE - gap / 2, abs=0.1)


@pytest.mark.parametrize(("wins", "games"), [(1, 1), (0, 20), (13.5, 20), (10**7, 10**7)])
def test_a_duels_interval_is_the_one_that_scipy_finds(wins, games):
    def height(gap):
        fit = wins * log_expit(gap / ELO) + (games - wins) * log_expit(-gap / ELO)
        return fit - gap**2 / (4 * SPREAD**2)

    top = minimize_scalar(lambda gap: -height(gap), bounds=(-9000, 9000), method="bounded").x
    floor = height(top) - chi2.ppf(0.95, 1) / 2
    ends = [brentq(lambda gap: height(gap) - floor, top, far) for far in (-20_000, 20_000)]
    found = Ratings([Outcome("a", "b", wins, games)]).gap("a", "b")
    assert found == pytest.approx((top, *ends), abs=0.1)


def test_sweeps_give_finite_ratings_in_order_and_more_games_push_them_apart():
    def swept(games):
        return Ratings(Outcome(b, a, games, games) for a, b in combinations("abcde", 2))

    few, many = swept(10), swept(10**6)
    assert few.ranked() == many.ranked() == [*"edcba"]
    assert 0 < few.gap("b", "a").low < many.gap("b", "a").low
    assert sum(many.of(bot).value for bot in "abcde") == pytest.approx(5 * AVERAGE)
    assert all(-(10**4) < many.of(bot).low < many.of(bot).high < 10**4 for bot in "abcde")


def test_wins_that_come_from_holding_more_seats_earn_nothing():
    ratings = Ratings([Outcome("a", "b", 200, 300, odds=2)])
    assert ratings.gap("a", "b").value == pytest.approx(0, abs=0.01)


def test_bots_that_no_game_links_cannot_be_told_apart():
    ratings = Ratings([Outcome("a", "b", 500, 1000), Outcome("c", "d", 500, 1000)])
    assert ratings.gap("a", "b").high < 30 < SPREAD < ratings.gap("a", "c").high


def test_a_bot_with_no_games_is_not_rated():
    assert Ratings([Outcome("a", "b", 1, 2), Outcome("a", "c", 0, 0)]).ranked() == ["a", "b"]
    assert Ratings([]).ranked() == []


@pytest.mark.parametrize(
    ("truth", "most"),
    [((-100, 0, 100), 0.975), ((-900, 300, 600), 0.995)],
    ids=["close", "one loses nearly every game"],
)
def test_95_intervals_in_100_hold_the_true_rating(truth, most):
    rng, held, games = Random(1), [], 30
    for _ in range(200):
        outcomes = []
        for (a, one), (b, other) in combinations(enumerate(truth), 2):
            chance = 1 / (1 + 10 ** ((other - one) / 400))
            wins = sum(rng.random() < chance for _ in range(games))
            outcomes.append(Outcome(str(a), str(b), wins, games))
        found = map(Ratings(outcomes).of, "012")
        held += [
            low <= AVERAGE + true <= high for (_, low, high), true in zip(found, truth, strict=True)
        ]
    assert 0.925 < sum(held) / len(held) < most
