from random import Random

import pytest
from msgspec.structs import replace
from scipy import stats

from crownlands.games.nanoregent.metrics import fates
from crownlands.lab.analysis.compare import Comparison
from crownlands.lab.analysis.lead_changes import LeadChanges, leads
from crownlands.lab.analysis.stats import ALPHA, Sample, t_critical, wilson
from crownlands.lab.run.executor import GameExecutor, results
from tests.lab.quick import quick


def sample(values):
    found = Sample()
    for value in values:
        found.add(value)
    return found


@pytest.mark.parametrize("alpha", [0.05, 0.001])
@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (0, 9), (9, 9), (3, 7), (517, 1000)])
def test_a_share_has_scipys_wilson_interval(hits, trials, alpha):
    theirs = stats.binomtest(hits, trials).proportion_ci(1 - alpha, "wilson")
    assert wilson(hits, trials, alpha) == pytest.approx((hits / trials, *theirs), abs=1e-9)


@pytest.mark.parametrize("alpha", [0.5, 0.05, 0.0002])
@pytest.mark.parametrize("freedom", [1, 2, 5, 29, 999, 10**5, 10**7])
def test_students_t_is_scipys(freedom, alpha):
    assert t_critical(freedom, alpha) == pytest.approx(stats.t.isf(alpha / 2, freedom), rel=1e-5)


@pytest.mark.parametrize("size", [2, 10, 500])
def test_a_mean_has_scipys_interval(size):
    rng = Random(size)
    values = [rng.expovariate(0.04) for _ in range(size)]
    theirs = stats.ttest_1samp(values, 0).confidence_interval()
    assert sample(values).mean()[1:] == pytest.approx(tuple(theirs))


@pytest.mark.parametrize(("size", "slack"), [(5, 2), (200, 1.06), (5000, 1.005)])
def test_a_difference_is_a_little_wider_than_scipys_paired_interval(size, slack):
    rng = Random(size)
    before = [rng.gauss(25, 6) for _ in range(size)]
    after = [value + rng.gauss(0.5, 3) for value in before]
    low, high = stats.ttest_rel(after, before).confidence_interval(0.99)
    ours = sample(b - a for a, b in zip(before, after, strict=True)).difference(0.01)
    assert ours.value == pytest.approx((low + high) / 2)
    assert 1 < (ours.high - ours.low) / (high - low) < slack


def test_a_few_pairs_that_agree_are_no_evidence_but_many_are():
    assert sample([1] * 3).difference().low < 0 < sample([1] * 30).difference().low
    assert sample([0] * 30).difference().high > 0


@pytest.fixture(scope="module")
def pool():
    return [game for [game] in results([quick(3, seats=3)], 400, GameExecutor())]


def alarmed(parts):
    items = {item for game in parts[0] for uses in game.uses for item in uses}
    comparison = Comparison(
        [str(n) for n in range(len(parts))], dict.fromkeys(sorted(items), "outcome")
    )
    for games in zip(*parts, strict=True):
        comparison.add(games)
    return [
        each
        for each in comparison.figures({label: {"items": []} for label in comparison.labels})[
            "differences"
        ]
        if each["evidence"]
    ]


@pytest.mark.parametrize(("games", "rulesets"), [(2, 2), (8, 2), (25, 4), (150, 2)])
@pytest.mark.slow
def test_a_ruleset_against_itself_on_other_seeds_seldom_raises_an_alarm(pool, games, rulesets):
    rng, repeats, alarms = Random(games), 160, 0
    for _ in range(repeats):
        drawn = rng.sample(pool, games * rulesets)
        alarms += bool(alarmed([drawn[n::rulesets] for n in range(rulesets)]))
    assert alarms <= ALPHA * repeats


def test_a_real_difference_is_found_and_no_other(pool):
    longer = [replace(game, length=game.length + game.number % 2) for game in pool[200:]]
    [found] = alarmed([pool[:200], longer])
    assert (found["measure"], found["before"], found["after"]) == ("length", 3, 3.5)


def standings(*chances):
    return [{"red": chance, "blue": 1 - chance} for chance in chances]


def test_the_shape_of_a_game():
    assert leads(standings(0.5, 0.7, 0.48, 0.8, 1), ["red"]) == LeadChanges(0, False, 0.25)
    assert leads(standings(0.5, 0.7, 0.2, 0.6, 1), ["red"]) == LeadChanges(2, True, 0.75)
    assert leads(standings(0.5, 0.9, 0.5), ["red", "blue"]) == LeadChanges(0, False, 1)
    assert leads(standings(0.5, 0.9), []) is None


@pytest.mark.parametrize(
    ("health", "spiral"),
    [
        ([9, 9, 9, 9, 9, 3, 6, 6], True),
        ([9, 9, 9, 9, 9, 4, 3, 0], False),
        ([3, 6, 6, 6, 6, 6, 6, 7], False),
        ([3, 7, 2, 6], True),
    ],
)
def test_a_death_spiral_is_an_early_ruin_with_no_recovery(health, spiral):
    assert fates(health) == {"death spiral": spiral}
