"""Defence orders, and the default for someone who is away, in NanoRegent and Regency."""

from collections import Counter
from random import Random

import pytest

import crownlands
from crownlands import catalog
from crownlands.games.nanoregent import defence
from crownlands.games.nanoregent.bots.plan import contests
from crownlands.games.nanoregent.defence.orders import fewest_points, read
from crownlands.games.nanoregent.defence.questions import Questionnaire
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.presentation.defence import has_land, is_gift
from crownlands.games.nanoregent.presentation.reference import Reference
from tests.games.nanoregent.bots.test_open_rules import designed, revealed, table
from tests.games.nanoregent.engine.scenes import edict, land, scene
from tests.games.nanoregent.engine.scenes import table as on_table
from tests.games.nanoregent.rulesets import draw
from tests.games.nanoregent.strategies import HOUSE_RULES, SEATS, bot, invaded, invasion, opposed


def answer(match, seat="blue", **orders):
    seen = match.seen_by(seat)
    move = defence.answer(seen, defence.revised(seen, {}, orders))
    match.check(move)
    return move


def size(move):
    return sum(move.get("points", {}).values())


@pytest.mark.parametrize(
    ("orders", "points"),
    [
        ({"defend": 3}, 3),
        ({"defend": "all"}, 16),
        ({"defend": 99}, 16),
        ({"defend": "allow"}, 0),
        ({"defend": "allow", "against": {"red": 5}}, 5),
        ({"defend": "all", "against": {"red": "allow"}}, 0),
    ],
)
def test_a_defence_has_the_points_ordered_against_that_rival(orders, points):
    assert size(answer(invaded(4), **orders)) == points


def test_the_default_resists_an_invasion_that_the_bot_would_allow_unless_it_cannot_fail():
    long_odds = invaded(23)
    assert bot().choose(long_odds.seen_by("blue"))["do"] == "allow"
    assert size(answer(long_odds)) == 16
    assert answer(invaded(24))["do"] == "allow"


def test_orders_never_burn_land_to_oppose():
    match = scene(blue=land(territory=4, aspects={}))
    on_table(match, edict("territory", {"might": 2}, target="blue"), blue=[])
    assert answer(match, defend="all")["do"] == "allow"


def test_a_gift_is_accepted_whatever_the_orders():
    match = revealed(table(), "red", designed("blue", "might", 1))
    assert answer(match, defend="all")["do"] == "allow"


@pytest.mark.parametrize(
    ("orders", "called"),
    [
        ({"defend": "all"}, []),
        ({"defend": 2}, ["gold"]),
        ({"defend": 0}, ["gold", "green"]),
        ({"defend": "all", "call": "always"}, ["gold", "green"]),
        ({"defend": 2, "call": "never"}, []),
        ({"defend": 2, "friends": {"gold": "never"}}, ["green"]),
        ({"defend": 2, "call": "never", "friends": {"green": "always"}}, ["green"]),
        ({"defend": "allow", "call": "always"}, []),
    ],
)
def test_pledges_that_were_unseen_at_sealing_are_called_as_ordered(orders, called):
    match = revealed(table(), "red", invasion("blue", might=4), green=3, gold=6)
    assert sorted(answer(match, **orders).get("call", [])) == called


def test_an_edict_is_withdrawn_only_below_the_chance_ordered():
    match = opposed(4, {"might": 5})
    assert 0.41 < odds(court_of(match.engine).rules, 4, 5).chance < 0.42
    answers = [answer(match, "red", withdraw=limit)["do"] for limit in (0, 41, 42)]
    assert answers == ["press", "press", "withdraw"]


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ({"against": {"blue": 2}}, "no rival 'blue'"),
        ({"friends": {"gren": "never"}}, "Did you mean 'green'"),
        ({"defend": 1}, "at least 2 points"),
        ({"defend": -1}, "defend"),
        ({"withdraw": 101}, "withdraw"),
        ({"cal": "never"}, "Did you mean 'call'"),
    ],
)
def test_bad_orders_are_refused_with_the_reason(orders, reason):
    match = table(rules={"price": {"oppose": 2}})
    with pytest.raises(crownlands.IllegalMove, match=reason):
        defence.revised(match.seen_by("blue"), {}, orders)


def test_an_exception_for_the_last_rival_left_is_still_shown_so_that_it_can_be_changed():
    book, orders = Reference.of(scene().engine), read({"against": {"red": "allow", "gone": 2}})
    asked = Questionnaire(book.state, "blue", orders, book.voice("blue", {}), may_wait=True)
    assert asked.summary == "Defend sensibly. Exceptions for red."
    assert asked.answered({"against.red": ""}).orders == read({})


def random_orders(rng, state, seat):
    def strength():
        return rng.choice(["sensible", "all", "allow", 0, fewest_points(state.rules) + 2])

    def call():
        return rng.choice(["needed", "always", "never"])

    rival, friend = (rng.choice(state.rivals(seat)) for _ in range(2))
    given = {"defend": strength(), "against": {rival: strength()}, "call": call()}
    given |= {"friends": {friend: call()}, "withdraw": rng.choice(["sensible", 0, 30, 100])}
    return rng.choice([{}, given, given])


def check_obeyed(state, seat, orders, move):
    current = state.current
    if current is None:
        assert move == {"by": seat, "do": "reveal", "edict": 0}
    elif current.step == "press":
        assert orders.withdraw != 0 or move["do"] == "press"
    else:
        strength, called = orders.strength_against(current.by), move.get("call", [])
        assert all(orders.call_on(friend) != "never" for friend in called)
        if strength == "allow" or is_gift(state):
            assert move["do"] == "allow"
        elif current.edict.target == seat:
            pledged = contests.aid_on_offer(state, seat)
            assert {each for each in pledged if orders.call_on(each) == "always"} <= set(called)
            means = contests.defence_means(state, seat)
            if means and not has_land(means.price):
                check_strength(state, strength, means.most, move)


def check_strength(state, strength, most, move):
    attack = sum(state.current.points.values())
    if strength != "sensible":
        assert size(move) == (most if strength == "all" else min(most, strength))
    elif move["do"] == "allow" and state.current.edict.outcome in state.rules.edicts.takes:
        assert odds(state.rules, attack, most).chance >= odds(state.rules, attack).chance


def play_with_nobody_there(game, rules, seed):
    """Bots write the cards and take the field. Orders answer all the rest of three months."""
    rng, part = Random(seed), catalog.part(f"crownlands.games.{game}.defence")
    match = crownlands.new_match(game, SEATS[: rng.choice([2, 3, 3])], rules=rules, seed=seed)
    bots = {s: crownlands.bot(game, rng.choice(["random", "easy"]), seed) for s in match.seats}
    orders, answered = {}, Counter()
    while not match.over and (state := court_of(match.engine)).month <= 3:
        if (seat := match.awaiting[0]) == "dice":
            match.roll()
        elif part.covers(seen := match.seen_by(seat)):
            move = part.answer(seen, orders[seat])
            check_obeyed(state, seat, read(orders[seat]), move)
            assert part.answer(seen.imagine(seed).seen_by(seat), orders[seat]) == move
            match.play(move)
            answered.update([move["do"], *["call"] * ("call" in move)])
        else:
            assert state.phase != "resolve"
            if state.phase == "declare":
                orders[seat] = part.revised(seen, {}, random_orders(rng, state, seat))
            match.play(part.before_pass(seen) or bots[seat].choose(seen))
    return answered


def test_under_any_rules_orders_finish_a_sealed_month_legally_and_from_what_the_seat_sees():
    answered = Counter()
    for seed, rules in enumerate([*map(draw, range(30)), *HOUSE_RULES.values()]):
        answered += play_with_nobody_there("nanoregent", rules, seed)
    assert answered.keys() == {"reveal", "oppose", "allow", "call", "press", "withdraw"}


def test_so_they_do_in_regency():
    answered = Counter()
    for seed in range(8):
        rules = {"nanoregent": draw(seed, holdings=False)}
        answered += play_with_nobody_there("regency", rules, seed)
    assert answered.keys() >= {"reveal", "oppose", "allow", "press"}
