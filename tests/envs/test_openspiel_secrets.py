"""What rivals and searches learn of sealed Edicts. Twin games differ only in player_0's."""

from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import crownlands
from crownlands.envs import openspiel_game
from tests.envs.agents import SHORT, act, asked, make, offered, seen

pytestmark = pytest.mark.parametrize("game", ["nanoregent", "regency"])


def before_declaring(game):
    """The actions up to player_0's first Edict."""
    env, rng, actions = make(game, 3), Random(0), []
    while asked(env) != "edicts.0":
        name = "do:declare" if asked(env) == "do" else rng.choice(offered(env))
        actions.append(env.action_names.index(name))
        act(env, name)
    return actions


class Twin:
    """One game in both libraries."""

    def __init__(self, game):
        self.env = make(game, 3, render_mode="ansi")
        self.state = openspiel_game(game, 3).new_initial_state()
        for action in before_declaring(game):
            self.step(action)

    def step(self, action):
        self.env.step(action)
        self.state.apply_action(action)

    def write(self, rng, cards):
        """A step towards sealing so many Edicts."""
        field, names = asked(self.env), offered(self.env)
        if field == "do":
            name = "do:declare"
        elif field in ("edicts.0", "edicts.1"):
            name = "yes" if int(field[-1]) < cards else "no"
        else:
            name = names[0] if ".points." in field else rng.choice(names)
        self.step(self.env.action_names.index(name))

    def known_to(self, player):
        agent, state = f"player_{player}", self.state
        return (
            seen(self.env, agent),
            offered(self.env, agent),
            self.env.infos[agent],
            self.env.render(),
            state.observation_tensor(player),
            state.observation_string(player),
            state.information_state_string(player),
        )

    def seal(self, seat, seed, cards):
        rng = Random(seed)
        while self.env.agent_selection == seat and self.env.match.state()["phase"] == "declare":
            self.write(rng, cards)
        return self


def test_a_half_built_edict_shows_rivals_nothing(game):
    twin, rng, own = Twin(game), Random(1), []
    before = [twin.known_to(1), twin.known_to(2)]
    while twin.env.agent_selection == "player_0":
        assert [twin.known_to(1), twin.known_to(2)] == before
        own.append(str(twin.known_to(0)))
        twin.write(rng, 2)
    assert len(set(own)) == len(own) > 6


def test_sealed_edicts_and_their_number_show_rivals_nothing(game):
    twins = [Twin(game).seal("player_0", seed, cards) for seed, cards in enumerate((0, 1, 2, 2))]
    assert len({str(twin.known_to(0)[0]) for twin in twins}) == 4
    for player in (1, 2):
        assert all(twin.known_to(player) == twins[0].known_to(player) for twin in twins)
        for twin in twins:
            twin.seal(f"player_{player}", 9, 1)
    # Once all have sealed, the number of cards is public, and a card is once it is revealed.
    first, second = twins[2:]
    assert seen(first.env, "player_1")["country.seat+2.unrevealed"] == 2
    assert first.known_to(1) == second.known_to(1) != twins[1].known_to(1)
    for twin in (first, second):
        while asked(twin.env) != "edict":
            twin.step(twin.env.action_names.index("do:reveal"))
        twin.step(0)
    assert first.state.information_state_string(1) != second.state.information_state_string(1)
    assert first.state.observation_tensor(1) != second.state.observation_tensor(1)


def resampled(state, player, seed):
    return state.resample_from_infostate(player, pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0))


def everything(state):
    """All that a search could learn from a state, by reading it or by playing it out."""
    state, rng, found = state.clone(), Random(0), [state.history(), state.episode.steps]
    for _ in range(40):
        found += [str(state), *map(state.information_state_string, range(3))]
        state.apply_action(rng.choice(state.legal_actions()))
    return found


def test_a_resample_keeps_all_that_the_player_knows(game):
    def known(state, player):
        legal = state.legal_actions() if state.current_player() in (player, -1) else None
        seen = state.observation_string(player), state.observation_tensor(player)
        return state.current_player(), legal, state.information_state_string(player), seen

    rng, changed = Random(3), 0
    state = openspiel_game(game, 3, rules=SHORT[game]).new_initial_state()
    while not state.is_terminal():
        player, before = rng.randrange(3), str(state)
        sample = resampled(state, player, state.move_number())
        assert known(sample, player) == known(state, player)
        changed += sample.match.state() != state.match.state()
        sample.apply_action(rng.choice(sample.legal_actions()))
        assert str(state) == before
        state.apply_action(rng.choice(state.legal_actions()))
    assert changed > 20
    assert resampled(state, 0, 0).returns() == state.returns()


def test_a_resample_holds_nothing_of_a_rivals_edicts(game):
    def alike(twins):
        first, *rest = [everything(resampled(twin.state, 1, 7)) for twin in twins]
        assert rest == [first] * len(rest)

    half_built = Twin(game)
    for _ in range(4):
        half_built.write(Random(1), 2)
    alike([Twin(game), half_built])
    twins = [Twin(game).seal("player_0", seed, cards) for seed, cards in enumerate((0, 1, 2, 2))]
    alike(twins)
    for player in (1, 2):
        for twin in twins[2:]:
            twin.seal(f"player_{player}", 9, 1)
    alike(twins[2:])


def test_a_rival_in_a_resample_recalls_its_own_made_up_edicts(game):
    state = Twin(game).seal("player_0", 2, 2).state
    samples = [resampled(state, 1, seed) for seed in range(5)]
    hands = {str(sample.match.state().get("edicts")) for sample in samples}
    assert len({sample.information_state_string(0) for sample in samples}) == len(hands) > 2


def test_information_set_search_plays_a_whole_game(game):
    rules = {
        "nanoregent": {"end": {"months": 1}},
        "regency": {"colonise": {"game": {"round_limit": 1}}},
    }
    spiel, rng = openspiel_game(game, rules=rules[game]), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(spiel, mcts.RandomRolloutEvaluator(1, rng), 2, 6, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    state = spiel.new_initial_state()
    while not state.is_terminal():
        state.apply_action(
            bot.step(state) if state.current_player() == 1 else rng.choice(state.legal_actions())
        )
    assert crownlands.load(state.match.record()).over
    bot.set_resampler(None)
    start = spiel.new_initial_state()
    assert bot.step(start) in start.legal_actions()
