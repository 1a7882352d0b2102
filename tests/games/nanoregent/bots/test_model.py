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
    COMMONS,
    NEW_COMMONS,
    STAT,
    FundedEdict,
    PlannedEdict,
    rule_model,
)
from crownlands.games.nanoregent.bots.evaluate.month_model import MonthModel
from crownlands.games.nanoregent.bots.plan import designing, pledging
from crownlands.games.nanoregent.bots.plan.contests import aid_on_offer, defence, defence_means
from crownlands.games.nanoregent.bots.plan.drafting import draft
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine import (
    contesting,
    custom,
    declaring,
    ending,
    odds,
    pools,
    settling,
)
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from tests.games.nanoregent.strategies import SEATS, comparable, declare, position

MONTHS = 1500
OUTCOMES = (STAT, "create", "increase", *HOLDINGS)
DESIGNS = (
    designing.AT_HOME + designing.SHAKING_OFF,
    designing.POACHING + designing.SABOTAGE + designing.THEFT + designing.GIFTS,
)
"""Those with no target, and those with one."""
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
OPEN = {"aspects": {"world": BOTH}, "edicts": {"changes": range(4), "pledges": range(3)}}
"""The keys that the default ruleset leaves out."""


def random_position(rng, **fixed):
    rules = {
        table: {key: rng.choice(values) for key, values in keys.items()} | fixed.get(table, {})
        for table, keys in CHOICES.items()
    }
    countries = {seat: random_country(rules, rng) for seat in SEATS[: rng.randint(2, 4)]}
    match = position(rules=rules, **countries)
    if rules["aspects"].get("world") and rng.random() < 0.8:
        match.engine.court.world = {"Winter": rng.randint(1, rules["aspects"]["max"] or 6)}
    return match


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
    for card, usual in enumerate(planned):
        designs = designing.allowed(rule_model(state.rules), DESIGNS[bool(usual.target)])
        if designs and rng.random() < 0.5:
            planned[card] = usual._replace(outcome=rng.choice(designs))
        elif state.rules.aspects.world and rng.random() < 0.15:
            planned[card] = usual._replace(outcome=rng.choice((COMMONS, NEW_COMMONS)), target="")
    return draft(Evaluator(state, seat, Style()), planned, rng)


def random_pledges(state, seat, hand, rng):
    made = []
    for friend in state.rivals(seat)[: state.rules.edicts.pledges]:
        if pledge := pledging.written(state, seat, friend, rng.randint(1, 4), hand, made):
            made.append(pledge)
    return made


def kind(pool):
    if pools.is_worlds(pool):
        return "world"
    return pools.holder_of(pool) or ("holding" if pool in HOLDINGS else "stat")


def by_kind(points):
    kinds = Counter()
    for pool, count in points.items():
        kinds[kind(pool)] += count
    return kinds


def promised(pledge):
    points = by_kind(pledge.points)
    return FundedEdict("", pledge.to, stats=points["stat"], holdings=points["holding"])


def funded(state, seat, edict):
    points = by_kind(edict.points)
    resources = state.rules.price.city_resources * (edict.outcome == "cities")
    counts = points[edict.target], points[seat], points["stat"], points["holding"] - resources
    return FundedEdict(
        *rule_model(state.rules).planned(state, edict)[:2], *counts, resources, points["world"]
    )


def overdrawn(state, seat, on_table):
    """Whether one pool has less than the seat counts on, and another of its kind has points."""
    sealed = declaring.allocated(state.edicts[seat], state.pledges.get(seat, ()))
    wanted = Counter(state.countries[seat].used) + Counter(sealed)
    held = {pool: pools.size(state, seat, pool) for pool in pools.every_pool(state, seat)}
    short = [pool for pool, n in (wanted + Counter(on_table)).items() if n > held.get(pool, 0)]
    return any(kind(a) == kind(b) and a != b and held[b] for a, b in product(short, held))


def changes_turn_on_one_pool(state, start, edict):
    """Whether a change meets one empty or full pool, where the model sees only a total."""
    for change in edict.changes or ():
        country = state.countries[change.country]
        if ":" in change.pool:
            names = country.aspects.keys() | start.countries[change.country].aspects.keys()
            if len(names) > 1 or country.imposed != start.countries[change.country].imposed:
                return True
        elif change.amount < 0:
            paid = state.rules.price.oppose * (change.country == edict.target)
            if pools.size(state, change.country, change.pool) <= paid:
                return True
    return any(pool in HOLDINGS and pool in edict.points for pool in custom.sacrifices(edict))


def turns_on_one_pool(state, seat, held):
    """Whether the seat's next edict depends on which pool of a kind is meant.

    The model cannot know that, so the month is compared only up to such an edict. `held` is each
    Aspect of its own that the seat has had this month.
    """
    edict, price = state.edicts[seat][0], state.rules.price
    parties = [state.countries[each] for each in (seat, edict.target) if each]
    aspects = {pool: n for pool, n in edict.points.items() if ":" in pool}
    burned = {kind(pool) for pool in edict.burn or ()}
    return any(
        [
            overdrawn(state, seat, {}),
            edict.target and overdrawn(state, edict.target, aspects),
            edict.target and any(country.imposed and country.own_aspects() for country in parties),
            any(overdrawn(state, friend, {}) for friend in state.pledges),
            edict.world and edict.outcome == "increase" and state.world.keys() - {edict.aspect},
            edict.world and edict.outcome == "create" and edict.aspect in state.world,
            edict.outcome == "increase" and held - {edict.aspect},
            edict.outcome == "create" and edict.aspect in parties[-1].aspects,
            # Beyond what an edict lists, the rules burn Aspects in the order of their names.
            price.withdraw > len(edict.burn or ()) and len(set(map(kind, aspects))) > 1,
            "world" in burned and len(set(map(kind, aspects))) > 2,
            # A City's price takes one point from each Stat, and then Aspects.
            edict.outcome == "cities" and price.city_separate and burned & {seat, "world"},
        ]
    )


class Played(NamedTuple):
    """What the engine made of one edict."""

    edict: FundedEdict
    result: str
    dice: int
    contest: tuple | None
    """The attack's points, the defender's free points and aid, and its answer."""
    burned_land: bool


def play_edict(match, start, seat, rng):
    """Reveal the seat's next edict, and make every choice in its contest by lot."""
    state = match.engine.court
    edict, dice, contest = state.edicts[seat][0], 0, None
    match.play({"by": seat, "do": "reveal"})
    if state.current and state.current.step == "oppose":
        means, attack = defence_means(state, edict.target), settling.strength(state.current)
        size, aid = 0, aid_on_offer(state, edict.target)
        if means and rng.random() < 0.7:
            size = rng.randint(sum(means.price.values()), means.most)
        call = list(aid) if aid and rng.random() < 0.7 else []
        pressed = not (size or call) or rng.random() < 0.7
        match.play(as_dict(defence(state, edict.target, means, size, call)))
        offered = settling.aid_strength(aid)
        contest = (attack, means and means.most, offered), (size, pressed, bool(call))
        if size or call:
            match.play({"by": seat, "do": "press" if pressed else "withdraw"})
    if state.current:
        faces, ours = (
            rng.choices(settling.FACES, k=match.engine.throw().dice),
            state.rules.roll.dice,
        )
        match.play({"by": "dice", "do": "roll", "faces": faces})
        dice = sum(faces[:ours]) - sum(faces[ours:])
    facts = next(event.facts for event in state.events if event.kind == "settled")
    land = {"territory", "cities"} & set().union(
        facts["burned"], facts["resisted"], *facts.get("aid_burned", {}).values()
    )
    return Played(funded(start, seat, edict), facts["entry"]["result"], dice, contest, bool(land))


class Replay(MonthModel):
    """Answers as the engine's seats did, and checks that it is asked what they were asked."""

    def __init__(self, state, contests):
        super().__init__(state, numbers(state))
        self.contests = contests

    def answer(self, edict, attack, free, target):
        return self.answer_aided(edict, attack, 0, free, target)[:2]

    def answer_aided(self, edict, attack, aid, free, target):
        asked, answer = self.contests.pop(0)
        ours = min(free.points, self.model.most)
        assert (attack, ours if ours >= self.model.least_defence else None, aid) == asked
        return answer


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
    return comparable(numbers(state)), sum(state.world.values())


def check_month(seed, *, opened):
    """Compare one month. Gives the edicts that were compared, and how many were declared."""
    rng = Random(seed)
    drawn = {
        t: {key: rng.choice(v) for key, v in keys.items()} for t, keys in OPEN.items() if opened
    }
    match = random_position(rng, **drawn)
    state = match.engine.court
    state.month = rng.randint(1, 4)
    start = state.copy()
    hands = {seat: random_hand(start, seat, rng) for seat in state.seats}
    pledges = {seat: random_pledges(start, seat, hands[seat], rng) for seat in hands}
    for seat, hand in hands.items():
        match.play(as_dict(pledging.declaration(seat, hand, pledges[seat])))
    played, dice, expected = [], {seat: [] for seat in hands}, settled(state)
    held = {seat: set() for seat in hands}
    while state.phase == "resolve":
        for seat, country in state.countries.items():
            held[seat] |= country.own_aspects().keys()
        seat = contesting.next_to_reveal(state)
        if turns_on_one_pool(state, seat, held[seat]):
            break
        if changes_turn_on_one_pool(state, start, state.edicts[seat][0]):
            break
        # Which Holding pays is the model's guess too, unless it is a Resource.
        if (edict := play_edict(match, start, seat, rng)).burned_land:
            break
        played.append(edict)
        dice[seat].append((edict.dice, edict.dice))
        expected = settled(state)
    model = Replay(start, [edict.contest for edict in played if edict.contest])
    model.turns = [(seat, card) for seat, card in model.turns if card < len(dice[seat])]
    sealed = {seat: [funded(start, seat, edict) for edict in hands[seat]] for seat in hands}
    promises = {seat: list(map(promised, made)) for seat, made in pledges.items()}
    assert (comparable(model.play(sealed, dice, promises)), model.world) == expected, f"seed {seed}"
    assert not model.contests, f"seed {seed}"
    return played, sum(map(len, hands.values()))


def test_every_key_that_bears_on_a_month_is_varied():
    rules = position(red={}, blue={}).engine.rules
    unvaried = ("table", "setup", "end")
    assert {table: keys.keys() for table, keys in CHOICES.items()} == {
        table: keys.keys() for table, keys in rules.items() if table not in unvaried
    }


def test_a_random_month_under_random_rules_ends_as_the_engine_ends_it():
    months = [check_month(seed, opened=False) for seed in range(MONTHS)]

    seen = Counter((each.edict.outcome, each.result) for played, _ in months for each in played)
    assert seen.total() > 0.5 * sum(declared for _, declared in months)
    assert seen.keys() >= set(product(OUTCOMES, ("success", "failure")))
    assert {result for _, result in seen} >= {"withdrawn", "lapsed"}


def test_a_random_month_under_open_rules_ends_as_the_engine_ends_it():
    months = [check_month(seed, opened=True) for seed in range(MONTHS)]

    compared = [each for played, _ in months for each in played]
    assert len(compared) > 0.4 * sum(declared for _, declared in months)
    succeeded = {each.edict.outcome for each in compared if each.result == "success"}
    assert succeeded >= {*DESIGNS[0], *DESIGNS[1], COMMONS, NEW_COMMONS}
    assert any(each.edict.world for each in compared)
    assert any(each.contest and each.contest[1][2] for each in compared)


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
