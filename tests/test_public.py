"""The bots and the positions that the public functions take."""

import pytest

import crownlands
from crownlands import catalog
from crownlands.catalog import named_bots

GAMES = catalog.game_names()


@pytest.mark.parametrize("game", GAMES)
def test_every_name_that_a_playtest_takes_gives_a_bot_that_moves(game):
    match = crownlands.new_match(game, seed=1)
    while match.awaiting == ["dice"]:
        match.roll()
    for name in named_bots.names(catalog.game(game)):
        name = "hard/1000" if name == "hard" else name
        match.check(crownlands.bot(game, name, seed=1).choose(match.seen_by(match.awaiting[0])))


@pytest.mark.parametrize("game", GAMES)
def test_a_share_of_the_budget_is_that_bots_alone(game):
    tenth, whole = crownlands.bot(game, "hard/10"), crownlands.bot(game, "hard")
    assert type(tenth) is type(whole)
    assert tenth.effort == pytest.approx(whole.effort / 10)


def test_the_seed_draws_the_style_of_a_mixed_bot():
    def styles():
        return [type(crownlands.bot("colonise", "mixed", seed=seed)) for seed in range(40)]

    assert styles() == styles()
    assert len(set(styles())) == len(catalog.game("colonise").styles) + 1


def test_a_name_may_change_a_weight():
    assert crownlands.bot("colonise", "hard/4@horizon=3").style.horizon == 3


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("crownlands.bots.random:RandomBot", "calling its class"),
        ("easy/2", "no budget"),
        ("hard/0", "no bot"),
        ("nromal", "normal"),
        (3, "name"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(crownlands.InvalidRecord, match=cause):
        crownlands.bot("colonise", name)


def test_a_match_starts_from_a_position_and_its_record_keeps_it():
    played = crownlands.new_match("colonise", seed=1)
    bot = crownlands.bot("colonise", seed=1)
    while played.state()["round"] < 3 or played.awaiting == ["dice"]:
        seat = played.awaiting[0]
        played.roll() if seat == "dice" else played.play(bot.choose(played.seen_by(seat)))
    position = {key: played.state()[key] for key in ("round", "provinces")}
    match = crownlands.new_match("colonise", position=position)
    assert {key: match.state()[key] for key in position} == position
    assert crownlands.load(match.record()).state() == match.state()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("position", [[], "start", {"round": "late", "month": "late"}])
def test_a_malformed_position_is_refused(game, position):
    with pytest.raises(crownlands.InvalidRecord, match="position"):
        crownlands.new_match(game, position=position)
