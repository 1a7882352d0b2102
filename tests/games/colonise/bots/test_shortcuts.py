"""Each shortcut that the bots take for speed gives the same answer as the long way."""

import pickle
from random import Random

import pytest

import crownlands
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.routes import routes_of
from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.bots.plan.ranking import ranked
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import formulas
from tests.games.colonise.bots.test_bots import normal, play


@pytest.fixture
def midgame():
    match = play([normal(1), normal(2)], rounds=7, map="narrow-sea")
    match.roll()
    return match


def turn_of(match, bot, between=lambda match, bot: (match, bot)):
    seat, moves = match.awaiting[0], []
    while match.awaiting == [seat]:
        moves.append(bot.choose(match.seen_by(seat)))
        match.play(moves[-1])
        match, bot = between(match, bot)
    return moves


@pytest.mark.parametrize(
    "between",
    [
        lambda match, bot: (match.copy(), bot),
        lambda match, bot: (crownlands.load(match.record()), bot),
        lambda match, bot: pickle.loads(pickle.dumps((match, bot))),
    ],
    ids=["copied", "loaded", "pickled"],
)
def test_a_bot_keeps_to_its_plan_however_the_game_reaches_it(midgame, between):
    steady, carried = (crownlands.bot("colonise", "hard/400", seed=1) for _ in range(2))
    bots = []

    def carry(match, bot):
        match, bot = between(match, bot)
        bots.append(bot)
        return match, bot

    moves = turn_of(midgame.copy(), steady)

    assert len(moves) > 3
    assert turn_of(midgame, carried, carry) == moves
    assert bots[-1].work == steady.work


def test_a_bot_plans_again_if_its_move_was_made_in_another_position(midgame):
    bot = crownlands.bot("colonise", "hard/400", seed=1)
    first, planning = bot.choose(midgame.seen_by("red")), bot.work
    state = midgame.state()
    state["realms"]["blue"]["gold"] += 1
    other = crownlands.new_match("colonise", ["red", "blue"], map="narrow-sea", position=state)
    other.play(first)

    other.check(bot.choose(other.seen_by("red")))

    assert bot.work > planning


def test_a_large_budget_is_kept_to(midgame):
    bot = crownlands.bot("colonise", "hard/8", seed=1)

    turn_of(midgame, bot)

    assert 10_000 < bot.work < 1.1 * 25_000


def test_routes_agree_with_the_map(midgame):
    state, rng = midgame.engine.field, Random(1)
    routes, board = routes_of(state.board), state.board
    for place in state.places:
        some = rng.sample(state.places, 3)
        one, nearest = board.distances(place.name), board.distances_from(at.name for at in some)
        assert routes.to(place.index) == [one[name] for name in board.provinces]
        assert routes.to_nearest(some) == [nearest[name] for name in board.provinces]


def test_no_group_is_remembered_as_another(midgame):
    state = midgame.engine.field
    counts = (1, 2, 1023, 1024, 1025, 2**20, 10**15)
    groups = [{"archer": n} for n in counts] + [{"warrior": n} for n in counts]
    for group in groups + [{"warrior": n, "archer": 1, "lord": 1} for n in counts]:
        force = rule_cache_of(state.rules).force(group)
        assert force.troops == formulas.troops(state, group)
        assert force.attack == formulas.attack(state, group)


def test_a_survey_follows_a_province_and_not_its_copy(midgame):
    state = midgame.engine.field
    survey, home = rule_cache_of(state.rules).survey, state.realm("red")[0]
    before, twin = survey(state, home).defence, home.copy()

    twin.add_level("walls")

    assert (survey(state, twin).defence, survey(state, home).defence) == (before + 5, before)


@pytest.mark.parametrize("gold", [0, 5, 6, 47, 1000, 10**12])
def test_a_purse_finds_the_most_that_it_can_pay_for(midgame, gold):
    state = midgame.engine.field.scratch()
    state.stocks["red"] |= {"gold": gold, "food": 0}
    purse = Purse(TurnPlan(state, Style()))

    assert purse.most({"gold": 3, "food": 1}, 10**15, urgent=True) == gold // 6


def test_options_of_equal_worth_are_ranked_in_their_order():
    assert [ranked([1.0, 3.0, 2.0, 3.0], rank) for rank in range(4)] == [1, 3, 2, 0]
