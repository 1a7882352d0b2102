"""The bots' fast model must play as the engine does, on random months under random rules."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from crownlands.core.moves import as_dict
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import (
    ASPECT,
    STAT,
    FundedEdict,
    PlannedEdict,
    rule_model,
)
from crownlands.games.nanoregent.bots.evaluate.month_model import MonthModel
from crownlands.games.nanoregent.bots.plan.contests import defence_means
from crownlands.games.nanoregent.bots.plan.drafting import draft
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine import contesting, declaring, ending, odds, pools, settling
from crownlands.games.nanoregent.engine.moves import Declare
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from tests.games.nanoregent.strategies import SEATS, comparable, declare, position

MONTHS = 1500
OUTCOMES = (STAT, "create", "increase", *HOLDINGS)
BOTH = (True, False)
PRICED = ("stat", "territory", "resources", "cities", "city_resources", "create", "increase")
CHOICES = {
    "aspects": {
        "max": range(5),
        "create": range(4),
        "increase": range(4),
        "foreign": ("any", "opponent"),
        "lock_imposed": BOTH,
    },
    "edicts": {
        "per_month": range(1, 4),
        "holdings": ([], ["resources"], ["territory"], ["territory", "cities"], list(HOLDINGS)),
        "max_points": (0, 0, 3, 6),
        "takes": ([], ["territory"], ["resources"], ["territory", "resources"]),
    },
    "price": dict.fromkeys((*PRICED, "story", "oppose", "withdraw"), range(4))
    | {"city_separate": BOTH, "failure": ("full", "withdraw"), "extra_burn": BOTH},
    "roll": {
        "dice": range(5),
        "defender_rolls": BOTH,
        "difficulty": range(-1, 5),
        "ties": ("declarer", "defender"),
        "consolation": ([0, 4], [0, 0], [2, 3], [4, 999]),
        "defence_used": BOTH,
    },
    "renew": {
        "interval": range(1, 4),
        "income": range(3),
        "shifts": range(3),
        "cross": BOTH,
        "relief": (0, 6),
    },
    "score": dict.fromkeys(("stat", "aspect", *HOLDINGS), range(5)),
}


def random_position(rng, **fixed):
    rules = {
        table: {key: rng.choice(values) for key, values in keys.items()} | fixed.get(table, {})
        for table, keys in CHOICES.items()
    }
    countries = {seat: random_country(rules, rng) for seat in SEATS[: rng.randint(2, 4)]}
    return position(rules=rules, **countries)


def random_country(rules, rng):
    land, names = rng.randint(0, 4), ["Proud", "Rich"][: rng.choice((0, 1, 1, 1, 1, 2))]
    cities = [rng.randint(1, rules["renew"]["interval"]) for _ in range(rng.randint(0, land))]
    return {
        "stats": {stat: rng.randint(0, 4) for stat in ("might", "commerce", "science")},
        "aspects": {name: rng.randint(1, rules["aspects"]["max"] or 6) for name in names},
        "imposed": [name for name in names if rng.random() < 0.15],
        "territory": land,
        "cities": sorted(cities),
        "resources": rng.randint(0, 4),
    }


def random_hand(state, seat, rng):
    """Any of the edicts that bots write, drafted as they draft them."""
    rivals = [rival for rival in state.seats if rival != seat]
    planned = []
    for outcome in rng.choices(OUTCOMES, k=state.rules.edicts.per_month):
        aimed = outcome not in ("increase", "cities") and rng.random() < 0.6
        planned.append(PlannedEdict(outcome, rng.choice(rivals) * aimed, rng.randint(1, 8)))
    return draft(Evaluator(state, seat, Style()), planned, rng)


def kind(pool):
    return pools.holder_of(pool) or ("holding" if pool in HOLDINGS else "stat")


def funded(state, seat, edict):
    points = Counter()
    for pool, count in edict.points.items():
        points[kind(pool)] += count
    resources = state.rules.price.city_resources * (edict.outcome == "cities")
    counts = points[edict.target], points[seat], points["stat"], points["holding"] - resources
    return FundedEdict(*rule_model(state.rules).planned(edict)[:2], *counts, resources)


def overdrawn(state, seat, on_table):
    """Whether one pool has less than the seat counts on, and another of its kind has points."""
    wanted = Counter(state.countries[seat].used) + Counter(declaring.allocated(state.edicts[seat]))
    held = {pool: pools.size(state, seat, pool) for pool in pools.every_pool(state, seat)}
    short = [pool for pool, n in (wanted + Counter(on_table)).items() if n > held.get(pool, 0)]
    return any(kind(a) == kind(b) and a != b and held[b] for a, b in product(short, held))


def turns_on_one_pool(state, seat, held):
    """Whether the seat's next edict depends on which pool of a kind is meant.

    The model cannot know that, so the month is compared only up to such an edict. `held` is each
    Aspect of its own that the seat has had this month.
    """
    edict, price = state.edicts[seat][0], state.rules.price
    parties = [state.countries[each] for each in (seat, edict.target) if each]
    aspects = {pool: n for pool, n in edict.points.items() if pools.holder_of(pool)}
    burned = {kind(pool) for pool in edict.burn or ()}
    return any(
        [
            overdrawn(state, seat, {}),
            edict.target and overdrawn(state, edict.target, aspects),
            edict.target and any(country.imposed and country.own_aspects() for country in parties),
            edict.outcome == "increase" and held - {edict.aspect},
            edict.outcome == "create" and edict.aspect in parties[-1].aspects,
            # Beyond what an edict lists, the rules burn Aspects in the order of their names.
            price.withdraw > len(edict.burn or ()) and len(set(map(kind, aspects))) > 1,
            # A City's price takes one point from each Stat, and then Aspects.
            edict.outcome == "cities" and price.city_separate and seat in burned,
        ]
    )


class Played(NamedTuple):
    """What the engine made of one edict."""

    edict: FundedEdict
    result: str
    dice: int
    contest: tuple | None
    """The attack's points, the defender's free points, and its answer."""
    burned_land: bool


def play_edict(match, seat, rng):
    """Reveal the seat's next edict, and make every choice in its contest by lot."""
    state = match.engine.court
    edict, dice, contest = state.edicts[seat][0], 0, None
    match.play({"by": seat, "do": "reveal"})
    if state.current and state.current.step == "oppose":
        means, attack = defence_means(state, edict.target), settling.strength(state.current)
        size, pressed = 0, True
        if means and rng.random() < 0.7:
            size, pressed = rng.randint(sum(means.price.values()), means.most), rng.random() < 0.7
            match.play(as_dict(means.oppose(state, edict.target, size)))
        contest = attack, means and means.most, size, pressed
        answer = (seat, "press" if pressed else "withdraw") if size else (edict.target, "allow")
        match.play({"by": answer[0], "do": answer[1]})
    if state.current:
        faces, ours = (
            rng.choices(settling.FACES, k=match.engine.throw().dice),
            state.rules.roll.dice,
        )
        match.play({"by": "dice", "do": "roll", "faces": faces})
        dice = sum(faces[:ours]) - sum(faces[ours:])
    facts = next(event.facts for event in state.events if event.kind == "settled")
    land = {"territory", "cities"} & {*facts["burned"], *facts["resisted"]}
    return Played(funded(state, seat, edict), facts["entry"]["result"], dice, contest, bool(land))


class Replay(MonthModel):
    """Answers as the engine's seats did, and checks that it is asked what they were asked."""

    def __init__(self, state, contests):
        super().__init__(state, numbers(state))
        self.contests = contests

    def answer(self, edict, attack, free, target):
        points, most, size, pressed = self.contests.pop(0)
        ours = min(free.points, self.model.most)
        assert (attack, ours if ours >= self.model.least_defence else None) == (points, most)
        return size, pressed


def numbers(state):
    return {
        seat: rule_model(state.rules).country(country) for seat, country in state.countries.items()
    }


def settled(state):
    """The engine's countries as the model leaves them: before income, with free Aspects claimed."""
    state = state.copy()
    for seat, country in state.countries.items():
        country.income = 0
        for number in range(country.free_aspects):
            pools.create_aspect(state, seat, seat, f"Free {number}")
    return comparable(numbers(state))


def check_month(seed):
    """Compare one month. Gives the edicts that were compared, and how many were declared."""
    rng = Random(seed)
    match = random_position(rng)
    state = match.engine.court
    state.month = rng.randint(1, 4)
    start = state.copy()
    hands = {seat: random_hand(start, seat, rng) for seat in state.seats}
    for seat, hand in hands.items():
        match.play(as_dict(Declare(seat, hand)))
    played, dice, expected = [], {seat: [] for seat in hands}, settled(state)
    held = {seat: set() for seat in hands}
    while state.phase == "resolve":
        for seat, country in state.countries.items():
            held[seat] |= country.own_aspects().keys()
        seat = contesting.next_to_reveal(state)
        if turns_on_one_pool(state, seat, held[seat]):
            break
        # Which Holding pays is the model's guess too, unless it is a Resource.
        if (edict := play_edict(match, seat, rng)).burned_land:
            break
        played.append(edict)
        dice[seat].append((edict.dice, edict.dice))
        expected = settled(state)
    model = Replay(start, [edict.contest for edict in played if edict.contest])
    model.turns = [(seat, card) for seat, card in model.turns if card < len(dice[seat])]
    sealed = {seat: [funded(start, seat, edict) for edict in hands[seat]] for seat in hands}
    assert comparable(model.play(sealed, dice)) == expected, f"seed {seed}"
    assert not model.contests, f"seed {seed}"
    return played, sum(map(len, hands.values()))


def test_every_key_that_bears_on_a_month_is_varied():
    rules = position(red={}, blue={}).engine.rules
    unvaried = ("table", "setup", "end")
    assert {table: keys.keys() for table, keys in CHOICES.items()} == {
        table: keys.keys() for table, keys in rules.items() if table not in unvaried
    }


def test_a_random_month_under_random_rules_ends_as_the_engine_ends_it():
    months = [check_month(seed) for seed in range(MONTHS)]

    seen = Counter((each.edict.outcome, each.result) for played, _ in months for each in played)
    assert seen.total() > 0.5 * sum(declared for _, declared in months)
    assert seen.keys() >= set(product(OUTCOMES, ("success", "failure")))
    assert {result for _, result in seen} >= {"withdrawn", "lapsed"}


@pytest.mark.parametrize("seed", range(20))
def test_the_tables_of_odds_are_the_engines(seed):
    rules = random_position(Random(seed)).engine.court.rules
    model = rule_model(rules)
    for points in range(25):
        assert model.unopposed.success(points) == odds.odds(rules, points).chance
        assert model.opposed.success(points - 12) == odds.odds(rules, points, 12).chance
        either = odds.consolation(rules, points, 12).chance
        assert sum(model.opposed.consoled(points - 12)) == pytest.approx(either)


@pytest.mark.parametrize("seed", range(20))
def test_the_model_scores_a_country_as_the_engine_does(seed):
    state = random_position(Random(seed)).engine.court
    red, scores = numbers(state)["red"], rule_model(state.rules).scores
    points = {STAT: red.stats, ASPECT: red.aspects + red.banes}
    points |= {holding: getattr(red, holding) for holding in HOLDINGS}
    score = sum(scores[pool] * count for pool, count in points.items())
    assert score == ending.score(state.rules, state.countries["red"])


@pytest.mark.parametrize("seed", range(20))
def test_cities_pay_in_the_months_that_the_model_expects(seed):
    match = random_position(Random(seed), renew={"income": 1, "relief": 0})
    state = match.engine.court
    paydays = rule_model(state.rules).paydays
    expected = Counter(m for left in state.countries["red"].cities for m in paydays(left, 1, 7))
    for month in range(1, 8):
        for seat in match.seats:
            state.countries[seat].income = 0
            match.play(declare(seat))
        assert state.countries["red"].income == expected[month]
