import copy
import pickle
import warnings
from collections import Counter
from functools import partial
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv

import crownlands
from crownlands import IllegalMove, InvalidRecord, catalog
from crownlands.envs import env, gym_env, policy_bot
from tests.envs.agents import GAMES, LINE, SHORT, first_legal, play_out


def finish(gym, choose=None):
    """Play to the end of the episode. Gives its reward, termination and truncation."""
    rng = Random(0)
    while True:
        legal = {gym.action_names[n]: n for n in gym.action_masks().nonzero()[0]}
        assert len(legal) > 1
        name = (choose and choose(legal)) or rng.choice(list(legal))
        observation, reward, terminated, truncated, info = gym.step(legal[name])
        assert observation in gym.observation_space
        assert info["action_mask"].tolist() == gym.action_masks().tolist()
        if terminated or truncated:
            assert not info["action_mask"].any()
            return reward, terminated, truncated
        assert reward == 0


def idle(legal):
    return "do:end" if "do:end" in legal else None


@pytest.mark.parametrize("game", GAMES)
def test_gymnasiums_own_checker_passes_without_a_warning(game):
    with warnings.catch_warnings(action="error"):
        check_env(gym_env(game))


@pytest.mark.parametrize("game", GAMES)
def test_an_episode_is_a_real_game_with_the_dice_of_its_seed(game):
    gym = gym_env(game, "easy", 3, rules=SHORT[game])
    gym.reset(seed=7)
    ending = finish(gym)
    match = crownlands.new_match(game, gym.match.seats, seed=7, rules=SHORT[game])
    for move in gym.match.record()["moves"]:
        match.roll() if move["by"] == "dice" else match.play(move)
    assert match.record() == gym.match.record()
    assert ending == (3 / len(match.winners) - 1 if gym.seat in match.winners else -1, True, False)


@pytest.mark.parametrize("game", GAMES)
def test_it_shows_what_pettingzoos_shows_that_seat(game):
    gym = gym_env(game, policy_bot(first_legal), rules=SHORT[game])
    zoo, rng, ended = env(game, rules=SHORT[game]), Random(0), False
    assert (gym.action_names, gym.observation_names) == (zoo.action_names, zoo.observation_names)
    observation, info = gym.reset(seed=3)
    zoo.reset(seed=3)
    while not ended:
        while zoo.agent_selection != gym.seat:
            zoo.step(first_legal(*zoo.last()[0].values()))
        theirs = zoo.last()[0]
        assert observation.tolist() == theirs["observation"].tolist()
        assert info["action_mask"].tolist() == theirs["action_mask"].tolist()
        zoo.step(action := rng.choice(info["action_mask"].nonzero()[0]))
        observation, _, ended, _, info = gym.step(action)


def test_a_seed_draws_the_seat_and_fixes_later_episodes():
    def episodes(seed):
        gym, found = gym_env("colonise", ["random", "mixed"], 3, max_steps=3), []
        for n in range(12):
            gym.reset(seed=None if n else seed)
            found.append((gym.seat, finish(gym), gym.match.record()))
        return found

    first = episodes(np.int64(1))
    assert first == episodes(1) != episodes(2)
    assert {seat for seat, _, _ in first} == {"player_0", "player_1", "player_2"}


def noting(name, met):
    class Noting:
        def __init__(self, seed):
            self.bot = crownlands.bot("colonise", "random", seed)

        def choose(self, seen):
            met[seen.seat] = name
            return self.bot.choose(seen)

    return Noting


@pytest.mark.parametrize(
    ("players", "names", "tables"),
    [(3, "ab", {"ab"}), (3, "a", {"aa"}), (2, "abc", {"a", "b", "c"})],
)
def test_a_list_of_opponents_is_dealt_to_the_other_seats(players, names, tables):
    met, found = {}, set()
    gym = gym_env("colonise", [noting(name, met) for name in names], players, max_steps=2)
    for seed in range(12):
        met.clear()
        gym.reset(seed=seed)
        finish(gym)
        assert gym.seat not in met
        found.add("".join(sorted(met.values())))
    assert found == tables


@pytest.mark.parametrize("name", ["hard/1000", "mixed", "normal@horizon=3"])
def test_an_opponent_is_any_bot_with_a_name(name):
    gym = gym_env("colonise", name, map=LINE, rules={"game": {"round_limit": 5}})
    gym.reset(seed=0)
    assert finish(gym, idle) == (-1, True, False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponents": "norml"}, "no bot 'norml'"),
        ({"opponents": ["easy", 3]}, "name or class, not a number"),
        ({"opponents": crownlands.bot("colonise", "random")}, "name or class, not a RandomBot"),
        ({"opponents": first_legal}, "must be a class that takes `seed`"),
        ({"opponents": []}, "list of opponents is empty"),
        ({"cut_off_reward": "yes"}, "True or False, not 'yes'"),
        ({"render_mode": "human"}, "only render_mode is 'ansi'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InvalidRecord, match=message):
        gym_env("colonise", **options)


def test_an_opponent_may_not_move_for_another_seat():
    class Usurper:
        def __init__(self, seed):
            pass

        def choose(self, seen):
            other = "player_1" if seen.seat == "player_0" else "player_0"
            return {"by": other, "do": "resign"}

    gym = gym_env("colonise", Usurper)
    with pytest.raises(IllegalMove, match=r"opponent Usurper.* illegal move. The move is by"):
        gym.reset(seed=0) and finish(gym)


def test_a_masked_action_only_uses_up_a_step():
    gym = gym_env("colonise", max_steps=2)
    before, info = gym.reset(seed=0)
    assert not info["action_mask"][0]
    after, reward, terminated, truncated, info = gym.step(0)
    assert (after.tolist(), reward, terminated, truncated) == (before.tolist(), 0, False, False)
    assert info["illegal_action"]
    *_, truncated, info = gym.step(first_legal(after, info["action_mask"]))
    assert (truncated, info["illegal_action"]) == (True, False)


@pytest.mark.parametrize("action", [-1, 10**6, None, 1.5])
def test_what_is_no_action_is_refused(action):
    gym = gym_env("colonise")
    gym.reset(seed=0)
    with pytest.raises(IllegalMove, match=r"actions are 0 to 67|is a whole number"):
        gym.step(action)


def test_a_step_outside_an_episode_asks_for_a_reset():
    gym = gym_env("colonise", max_steps=1)
    for _ in range(2):
        with pytest.raises(gymnasium.error.ResetNeeded):
            gym.step(0)
        gym.reset(seed=0)
        finish(gym)


def test_a_defeated_agent_does_not_wait_for_the_others():
    gym = gym_env("colonise", "normal", 3, map="gull-rock")
    gym.reset(seed=0)
    assert finish(gym, idle) == (-1, True, False)
    assert not gym.match.over


def worth(match):
    """Each seat's expected reward, by the standings that playtests chart."""
    chances = catalog.metrics(match.setup.game).standing(match.engine)
    return {seat: pytest.approx(len(chances) * chances[seat] - 1) for seat in match.seats}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_is_cut_off_pays_by_who_stands_better(game):
    gym, plain = (
        gym_env(game, "random", max_steps=60, cut_off_reward=pays) for pays in (True, False)
    )
    gym.reset(seed=1), plain.reset(seed=1)
    assert finish(plain) == (0, False, True)
    reward, terminated, truncated = finish(gym)
    assert (reward, terminated, truncated) == (worth(gym.match)[gym.seat], False, True)
    assert 0 < abs(reward) < 1

    zoo = env(game, 3, max_steps=150, cut_off_reward=True)
    zoo.reset(seed=1)
    left = play_out(zoo)
    assert left == {seat: (paid, False, True) for seat, paid in worth(zoo.match).items()}
    assert sum(paid for paid, _, _ in left.values()) == pytest.approx(0)


@pytest.mark.parametrize("game", GAMES)
def test_copies_play_on_alike_and_apart(game):
    gym = gym_env(game, ["normal", policy_bot(lambda *a: first_legal(*a))], 3, max_steps=25)
    gym.reset(seed=2)
    for _ in range(12):
        gym.step(first_legal(None, gym.action_masks()))
    twins = [copy.deepcopy(gym), pickle.loads(pickle.dumps(gym)), gym]
    first, *rest = [(finish(twin), twin.match.record()) for twin in twins]
    assert rest == [first, first]


def test_its_spec_makes_it_again():
    gym = gym_env("nanoregent", "easy", 3, rules=SHORT["nanoregent"])
    again = gymnasium.make_vec(gym.spec, 2, vectorization_mode="sync")
    assert again.reset(seed=4)[0][0].tolist() == gym.reset(seed=4)[0].tolist()


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_sync_and_async_vectors_play_the_same_episodes(mode):
    def trace(vector):
        makers = [partial(gym_env, "regency", "random", max_steps=steps) for steps in (5, 8)]
        envs, found, ends = vector(makers, autoreset_mode=mode), [], Counter()
        _, infos = envs.reset(seed=0)
        for _ in range(20):
            masks = infos["action_mask"]
            assert masks.tolist() == np.stack(envs.call("action_masks")).tolist()
            observations, rewards, _, truncated, infos = envs.step(masks.argmax(axis=1))
            assert not infos["illegal_action"].any()
            ends.update(truncated.nonzero()[0])
            found.append((observations.tolist(), rewards.tolist()))
        envs.close()
        assert ends[0] > ends[1] > 1
        return found

    assert trace(SyncVectorEnv) == trace(AsyncVectorEnv)
