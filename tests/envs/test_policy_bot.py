import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

import crownlands
from crownlands import IllegalMove, InvalidRecord, catalog
from crownlands.envs import env, gym_env, openspiel_game, policy_bot
from tests.envs.agents import GAMES, LINE, SHORT, first_legal
from tests.envs.scripts import ROOT
from tests.saved_games import seated, service_at
from tests.servers import eventually

FIRST = "tests.envs.agents:First"


def play(match, bot):
    while not match.over:
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bot.choose(match.seen_by(seat)))


def watching(shown):
    """A random policy, which notes all that it is given."""
    rng = Random(0)

    def policy(observation, mask):
        shown.append([(part.dtype, part.tobytes()) for part in (observation, mask)])
        return rng.choice(mask.nonzero()[0])

    return policy


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seats", [["a.b", "edicts.0.", "seat+0"], ["player_2", "q", "z"]])
def test_it_sees_what_the_environment_shows_whatever_the_seats_are_called(game, seats):
    """The names are in order, since the rules burn rivals' Aspects in the order of their names."""
    theirs, ours = [], []
    zoo, policy = env(game, 3, rules=SHORT[game]), watching(theirs)
    zoo.reset(seed=5)
    while not zoo.terminations[zoo.agent_selection]:
        zoo.step(policy(*zoo.last()[0].values()))
    match = crownlands.new_match(game, seats, seed=5, rules=SHORT[game])
    play(match, policy_bot(watching(ours))(seed=0))
    assert len(ours) > 50
    assert ours == theirs


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_it_sees_nothing_of_what_a_rival_has_sealed(game):
    match, shown, hands = crownlands.new_match(game, ["red", "blue"], seed=1), [], set()
    while match.state()["phase"] != "declare":
        match.play(crownlands.bot(game, "easy", 0).choose(match.seen_by(match.awaiting[0])))
    for seed in range(6):
        twin, red = match.copy(), crownlands.bot(game, "random", seed)
        while (move := red.choose(twin.seen_by("red")))["do"] != "declare":
            pass
        twin.play(move)
        hands.add(str(move))
        shown.append([])
        policy_bot(watching(shown[-1]))().choose(twin.seen_by("blue"))
    assert len(hands) > 2
    assert shown[0]
    assert shown == [shown[0]] * 6


def test_one_bot_can_play_game_after_game_and_from_a_position():
    bot = policy_bot(watching([]))()
    for game in GAMES:
        play(crownlands.new_match(game, seed=0, rules=SHORT[game]), bot)
    country = {"stats": {"might": 3}, "aspects": {"a.b:c": 2}}
    position = {"countries": {"red": country, "blue": country}}
    match = crownlands.new_match("nanoregent", position=position, rules=SHORT["nanoregent"])
    play(match, bot)
    assert match.state()["chronicle"]


def first_move(bot_class, game="colonise", seats=("red", "blue"), **options):
    match = crownlands.new_match(game, seats, **options)
    return bot_class().choose(match.seen_by(match.awaiting[0]))


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (0, r"in its mask. blue is asked for 'province' and may choose .*, but not 0"),
        ((np.array(30), None), "whole number, not a tuple"),
    ],
)
def test_an_action_outside_the_mask_is_refused(action, message):
    with pytest.raises(IllegalMove, match=message):
        first_move(policy_bot(lambda *_: action))


def test_a_seat_that_is_not_awaited_has_no_move():
    with pytest.raises(IllegalMove, match="no move to make now"):
        policy_bot(first_legal)().choose(crownlands.new_match("colonise").seen_by("red"))


def test_a_network_of_the_wrong_size_is_told_where_it_is():
    weights = np.ones((806, 68))
    linear = policy_bot(lambda observation, mask: (observation @ weights * mask).argmax())
    assert first_move(linear)["do"] == "found"
    message = r"Colonise for 3 seats on .* cells and 68 actions. Was it trained for another .*806"
    with pytest.raises(InvalidRecord, match=message):
        first_move(linear, seats=["a", "b", "c"])


@pytest.mark.parametrize(
    ("options", "difference"),
    [
        ({"game": "regency", "map": LINE}, "another game"),
        ({"seats": ["a", "b", "c"], "map": LINE}, "another number of seats"),
        ({"map": {"borders": [*LINE["borders"], ["e", "a"]]}}, "another map"),
        ({"map": LINE, "rules": {"buildings": {"farm": False}}}, "rules with other actions"),
    ],
)
@pytest.mark.parametrize("make", [env, gym_env, openspiel_game])
def test_it_refuses_a_game_unlike_the_one_that_it_was_trained_on(make, options, difference):
    trained = policy_bot(first_legal, trained_on=make("colonise", map=LINE))
    assert trained.games == ["colonise"]
    assert first_move(trained, map=LINE, rules=SHORT["colonise"])["province"] == "a"
    with pytest.raises(InvalidRecord, match=f"trained for {difference}.*Colonise for 2 seats"):
        first_move(trained, **options)


def test_threads_take_turns_with_a_policy():
    latest = {}

    def stateful(observation, mask):
        latest["mask"] = mask
        time.sleep(0.001)
        assert latest["mask"] is mask
        return mask.argmax()

    with ThreadPoolExecutor(4) as threads:
        moves = list(threads.map(first_move, [policy_bot(stateful)] * 8))
    assert moves == [first_move(policy_bot(first_legal))] * 8


def test_bad_arguments_are_named():
    with pytest.raises(InvalidRecord, match="function of an observation and a mask, not 'a"):
        policy_bot("a.zip")
    with pytest.raises(InvalidRecord, match="trained_on is what env"):
        policy_bot(first_legal, trained_on="colonise")


def test_it_plays_in_a_playtests_worker_processes():
    command = f"playtest nanoregent --bots {FIRST},random --games 4 --jobs 2 --json"
    done = subprocess.run(
        [sys.executable, "-m", "crownlands", *command.split()],
        cwd=ROOT,
        capture_output=True,
        check=True,
        timeout=300,
    )
    assert json.loads(done.stdout)["finished"]["value"] == 1


def test_it_plays_at_a_table(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("CROWNLANDS_BOTS", "{}")
    catalog.admit_bot(FIRST)
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        table = seated(service, "red:random", f"blue:{FIRST}", game="regency")
        assert eventually(lambda: table.state.history.last > 30)
    assert caplog.text == ""  # It would tell of any move that was made for the bot.
