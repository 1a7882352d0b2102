import pickle
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from open_spiel.python.observation import make_observation

import crownlands
from crownlands.envs import env, openspiel_game
from crownlands.games.colonise import metrics
from tests.envs.agents import GAMES, LINE, SHORT
from tests.envs.scripts import manuals_sample, run


def states(game, seed=0):
    """One state, changing in place through a random game."""
    state, rng = game.new_initial_state(), Random(seed)
    while not state.is_terminal():
        yield state
        state.apply_action(rng.choice(state.legal_actions()))
    yield state


@pytest.mark.parametrize("name", GAMES)
def test_the_librarys_own_checks_pass(name):
    whole = openspiel_game(name, 3, rules=SHORT[name], map=None if name == "nanoregent" else LINE)
    pyspiel.random_sim_test(whole, num_sims=1, serialize=True, verbose=False)
    cut = pyspiel.load_game(f"crownlands_{name}(max_steps=60,cut_off_reward=True)")
    pyspiel.random_sim_test(cut, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", GAMES)
def test_it_is_the_same_game_as_pettingzoos(name):
    zoo, rng = env(name, rules=SHORT[name]), Random(1)
    zoo.reset(seed=1)
    game = openspiel_game(name, rules=SHORT[name])
    state, thrown = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            faces = [f for move in zoo.match.record()["moves"] for f in move.get("faces", ())]
            state.apply_action(state.string_to_action(f"face:{faces[thrown]}"))
            thrown += 1
            continue
        observation = zoo.last()[0]
        assert zoo.agent_selection == f"player_{state.current_player()}"
        assert state.observation_tensor() == observation["observation"].tolist()
        assert state.legal_actions_mask() == observation["action_mask"].tolist()
        action = rng.choice(state.legal_actions())
        assert state.action_to_string(action) == zoo.action_names[action]
        state.apply_action(action)
        zoo.step(action)
    assert state.match.state() == zoo.match.state()
    assert state.returns() == list(zoo.rewards.values())
    assert state.legal_actions() == []
    assert 0 < thrown <= game.max_chance_nodes_in_history()
    assert crownlands.load(state.match.record()).over


@pytest.mark.parametrize(
    ("name", "faces"), [("colonise", range(1, 7)), ("nanoregent", range(-1, 2))]
)
def test_each_die_is_a_fair_chance_node(name, faces):
    state = next(state for state in states(openspiel_game(name)) if state.is_chance_node())
    outcomes = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    assert outcomes == {f"face:{face}": 1 / len(faces) for face in faces}


def test_only_colonise_has_perfect_information():
    kinds = pyspiel.GameType.Information
    assert [openspiel_game(name).get_type().information for name in GAMES] == [
        kinds.PERFECT_INFORMATION,
        kinds.IMPERFECT_INFORMATION,
        kinds.IMPERFECT_INFORMATION,
    ]


@pytest.mark.parametrize("name", GAMES)
def test_an_information_state_recalls_the_players_own_choices(name):
    """Two histories that part at a player's choice never look the same to that player again."""
    rng, met = Random(2), Counter()
    for state in states(openspiel_game(name, rules=SHORT[name])):
        if (player := state.current_player()) >= 0:
            met[state.information_state_string()] += 1
            children = [state.child(action) for action in rng.sample(state.legal_actions(), 2)]
            assert len({child.information_state_string(player) for child in children}) == 2
    assert set(met.values()) == {1}


def test_with_no_secrets_a_resample_is_a_clone():
    *_, state = states(openspiel_game("colonise", max_steps=20))
    sample = state.resample_from_infostate(0, Random(0).random)
    assert (sample.history(), str(sample)) == (state.history(), str(state))
    with pytest.raises(ValueError, match="players are 0 to 1, not -1"):
        state.resample_from_infostate(-1, Random(0).random)


def test_a_cut_off_is_a_draw():
    *_, state = states(openspiel_game("colonise", max_steps=20))
    assert (state.returns(), state.match.over) == ([0, 0], False)


def test_a_cut_off_may_pay_by_who_stands_better():
    *_, state = states(openspiel_game("colonise", max_steps=40, cut_off_reward=True))
    chances = metrics.standing(state.match.engine).values()
    assert state.returns() == pytest.approx([2 * chance - 1 for chance in chances])
    assert state.returns() != [0, 0]


def test_a_state_survives_pickling_without_its_files(tmp_path):
    path = tmp_path / "house (1), new.toml"
    path.write_text("[nanoregent.setup]\nstat_points = 3\n")
    game = openspiel_game("regency", rules=path, map=LINE, max_steps=40)
    path.unlink()
    state = next(state for state in states(game) if state.move_number() == 30)
    twin = pickle.loads(pickle.dumps(state))
    assert (twin.history(), twin.legal_actions()) == (state.history(), state.legal_actions())
    assert twin.information_state_string(0) == state.information_state_string(0)
    assert twin.get_game().observation_names == game.observation_names


def test_an_observer_that_it_cannot_be_is_refused():
    game = openspiel_game("nanoregent")
    assert make_observation(game).tensor.shape == (len(game.observation_names),)
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    with pytest.raises(ValueError, match="one player's private information"):
        make_observation(game, public)


def test_openspiels_search_builds_while_there_is_time():
    """A game of two rounds is decided by what is begun in the first."""
    rules = {
        "game": {"round_limit": 2, "die": 1},
        "problems": dict.fromkeys(("plague", "bandits", "storm"), False),
        "start": {"wood": 1, "stone": 0, "gold": 0, "food": 0},
    }
    game = openspiel_game("colonise", rules=rules, map=LINE)
    state = next(
        state for state in states(game) if state.current_player() == 0 and state.move_number() > 2
    )
    rng = np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 100, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert state.action_to_string(bot.step(state)) == "do:build"


def test_a_pickled_openspiel_state_opens_in_a_new_process(tmp_path):
    state = openspiel_game("nanoregent").new_initial_state().child(3)
    (path := tmp_path / "state").write_bytes(pickle.dumps(state))
    said = run(f"import pickle; print(pickle.load(open({str(path)!r}, 'rb')).child(1).history())")
    assert said == "[3, 1]\n"


def test_the_manuals_samples_play(capsys):
    assert manuals_sample("openspiel_game")["state"].match.over
    state = manuals_sample("ISMCTSBot")["state"]
    assert int(capsys.readouterr().out.split()[-1]) in state.legal_actions()
