import pytest

import crownlands
from crownlands.games.colonise.bots.advisor import advise
from tests.games.colonise.bots.test_bots import CASTLE, army, land, normal, position
from tests.games.colonise.rulesets import draw

FAR = {"g": land("blue")}


@pytest.mark.parametrize(
    ("provinces", "stock", "what", "why"),
    [
        (
            {"a": land("red"), "b": army("red", settler=1), **FAR},
            {},
            "Settle b",
            "It pays 1 gold each turn and gives you another place to build.",
        ),
        (
            {"a": land("red", settler=1), **FAR},
            {},
            "Move a Settler from a to b",
            "It is unclaimed, and can be settled next turn.",
        ),
        (
            {"a": land("red", CASTLE), **FAR},
            {"stone": 1},
            "Build a Woodcutter in a",
            "It will add 1 wood to your income every turn.",
        ),
        (
            {"a": land("red", CASTLE), "b": land("blue", archer=1)},
            {"gold": 3, "food": 3},
            "Summon a Warrior in a",
            "A rival could attack there next turn with strength 1, more than you have.",
        ),
        (
            {"a": land("red") | army("blue", archer=2), "b": land("red", warrior=3), **FAR},
            {},
            "Move 3 Warriors from b to a, and withdraw",
            "You will win the battle 3 to 2, and break the siege.",
        ),
        (
            {"a": land("red", archer=2), "b": land("blue", CASTLE)},
            {},
            "Move 2 Archers from a to b",
            "Hold it for 3 turns and it is yours in round 4. "
            "With it blue’s realm falls, and you win.",
        ),
        (
            {"a": land("red"), "c": army("red", warrior=2), "d": land("blue", warrior=5)},
            {},
            "Move 2 Warriors from c to b",
            "Where they stand, a rival could beat them next turn with strength 5.",
        ),
        (
            {"a": land("red"), "b": land("blue", CASTLE) | army("red", archer=2)},
            {},
            "End your turn",
            "Your siege of b goes on only as turns pass.",
        ),
    ],
)
def test_it_gives_the_reason_that_it_had(provinces, stock, what, why):
    advice = advise(position(provinces, stock).seen_by("red"))

    assert (advice.what, advice.why) == (what, why)


def test_following_it_is_legal_repeatable_and_beats_easy():
    match = crownlands.new_match("colonise", ["red", "blue"], seed=1)
    easy = crownlands.bot("colonise", "easy", seed=1)
    verbs = set()
    while not match.over and match.state()["round"] < 60:
        if match.awaiting == ["dice"]:
            match.roll()
        elif match.awaiting == ["blue"]:
            match.play(easy.choose(match.seen_by("blue")))
        else:
            before = match.state()
            advice = advise(match.seen_by("red"))
            assert advice == advise(match.seen_by("red"))
            assert match.state() == before
            assert advice.why.endswith(".")
            verbs.add(advice.move["do"])
            match.play(advice.move)

    assert match.winners == ["red"]
    assert verbs >= {"found", "build", "upgrade", "summon", "move", "settle", "end"}


def test_it_has_no_advice_out_of_turn():
    match = crownlands.new_match("colonise", ["red", "blue"])
    match.play(normal().choose(match.seen_by("blue")))

    with pytest.raises(crownlands.IllegalMove, match="no move to make"):
        advise(match.seen_by("blue"))


def test_it_says_to_buy_what_would_keep_troops_from_deserting():
    rules = {"units": {"warrior": {"upkeep": {"food": 1}}}}
    match = position({"a": land("red", warrior=2), **FAR}, {"gold": 6}, rules=rules)
    advice = advise(match.seen_by("red"))

    assert (advice.what, advice.why) == (
        "Buy 2 food",
        "Without more food you cannot pay your next upkeep, and troops will desert.",
    )


@pytest.mark.parametrize(
    ("gold", "why"),
    [
        (17, "Keep what you have left: you are saving for the Hoard victory."),
        (30, "As things stand you win by Hoard in 2 turns."),
    ],
)
def test_it_says_why_a_hoard_is_left_unspent(gold, why):
    hoard = {"stock": {"gold": 20}, "turns": 2}
    rules = {"victory": {"hoard": hoard}, "problems": {"bandits": False}}
    match = position({"a": land("red", CASTLE), **FAR}, {"gold": gold}, rules=rules)

    assert advise(match.seen_by("red")).why == why


@pytest.mark.parametrize("seed", range(6))
def test_its_advice_is_legal_under_rules_drawn_at_random(seed):
    match = draw(seed, round_limit=7).match(seed)
    while not match.over:
        if match.awaiting == ["dice"]:
            match.roll()
        else:
            advice = advise(match.seen_by(match.awaiting[0]))
            assert advice.why.endswith(".")
            match.play(advice.move)
