"""Changes, pledges, calls, aid and the world's Aspects as actions and cells, and who sees them."""

from random import Random

import pytest

import crownlands
from crownlands.envs import gym_env, openspiel_game, policy_bot
from tests.envs.agents import SHORT, act, asked, make, offered, play_out, seen
from tests.envs.test_openspiel_secrets import everything, resampled
from tests.games.nanoregent.rulesets import SAGA, draw

pytestmark = pytest.mark.parametrize("game", ["nanoregent", "regency"])
OPEN_WORDS = ("world", "changes", "raises", "lowers", "pledge", "call", ".aid.", "amount:")


def rules(game, court=SAGA):
    return SHORT[game] | (court if game == "nanoregent" else {"nanoregent": court})


class Twin:
    """One game of three in both libraries, in which only player_2 has a choice of pledge."""

    def __init__(self, game):
        self.env = make(game, 3, rules=rules(game), render_mode="ansi")
        self.state = openspiel_game(game, 3, rules=rules(game)).new_initial_state()
        rng = Random(0)
        while asked(self.env) != "edicts.0":
            field, names = asked(self.env), offered(self.env)
            if field.startswith("stats."):
                self.act("4" if "4" in names else names[0])
            else:
                self.act("do:declare" if "do:declare" in names else rng.choice(names))

    def act(self, *names):
        for name in names:
            act(self.env, name)
            self.state.apply_action(self.env.action_names.index(name))
        return self

    def answer(self, until, **answers):
        """Gives these answers, and else the first that is offered, until a field is asked."""
        while (field := asked(self.env)) != until:
            self.act(answers.get(field.rpartition(":")[2], offered(self.env)[0]))
        return self

    def known_to(self, player):
        agent, state = f"player_{player}", self.state
        in_spiel = state.observation_string(player), state.information_state_string(player)
        return seen(self.env, agent), offered(self.env, agent), self.env.render(), in_spiel


def sabotage(game, pledged):
    """player_0 seals a sabotage of player_2, to whom player_1 pledges so much Might."""
    twin = Twin(game).act("yes", "seat+2", "outcome:custom", "seat+2", "pool:might", "amount:-1")
    twin.act("no").answer("edicts.1", might="2").act("no", "no").answer("edicts.0").act("no")
    if pledged:
        twin.act("yes", "seat+1", str(pledged))
    while twin.env.agent_selection == "player_1":
        twin.act(offered(twin.env)[0])
    return twin


def test_a_pledge_is_seen_by_its_friend_once_all_have_sealed_and_by_others_once_called(game):
    twins = none, small, large = [sabotage(game, pledged) for pledged in (0, 1, 3)]
    assert seen(none.env, "player_0")["hand.0.lowers.seat+2.pool:might"] == 1
    assert seen(large.env, "player_1")["pledge.to.seat+1.pool:might"] == 3
    for player in (0, 2):
        assert none.known_to(player) == small.known_to(player) == large.known_to(player)
    for twin in twins:
        twin.answer("edicts.0").act("no", "no")
    assert seen(large.env, "player_2")["pledge.from.seat+2.pool:might"] == 3
    assert len({twin.state.information_state_string(2) for twin in twins}) == 3
    assert none.known_to(0) == small.known_to(0) == large.known_to(0)
    assert everything(resampled(none.state, 0, 7)) == everything(resampled(large.state, 0, 7))
    sample = resampled(large.state, 2, 7)
    assert sample.information_state_string(2) == large.state.information_state_string(2)
    assert sample.legal_actions() == large.state.legal_actions()

    large.act("do:oppose", "seat+2")
    assert large.known_to(0) == none.known_to(0)
    while large.env.agent_selection == "player_2":
        large.act(offered(large.env)[0])
    cells = seen(large.env, "player_0")
    assert cells["defence.aid.seat+1.pool:might"] == 3
    assert cells["current.lowers.seat+2.pool:might"] == 1
    assert '"aid"' in (recalled := large.state.information_state_string(0))
    assert '"call"' not in recalled


def test_random_play_reaches_every_kind_of_field_and_cell(game):
    cells, rng = set(), Random(0)

    def adventurous(env):
        """Any action, but most often one that leads into the open rules."""
        cells.update(seen(env))
        wanted = {"yes", "outcome:custom", "outcome:create", "do:oppose"} & {*offered(env)}
        return rng.choice(sorted(wanted)) if wanted and rng.random() < 0.7 else thrifty(env)

    def thrifty(env):
        least = asked(env).endswith("target") or ".points." in asked(env)
        return rng.choice(offered(env)[:2]) if least else None

    for seed in range(4):
        court = draw(seed, holdings=game == "nanoregent") if seed else SAGA
        env = make(game, 3, rules=rules(game, court))
        play_out(env, adventurous, seed)
        assert crownlands.load(env.match.record()).over
    kinds = ("asked.call", "asked.pledges.0.to", "asked.edicts.0.changes.1.pool", "defence.aid.")
    kinds += ("world.aspect:world:0", "current.world", "current.points.aspect:world:0")
    assert [kind for kind in kinds if not any(cell.startswith(kind) for cell in cells)] == []


def test_gymnasium_and_a_policy_play_the_open_rules(game):
    env, rng = gym_env(game, players=3, rules=rules(game)), Random(0)
    env.reset(seed=0)
    while not any(env.step(rng.choice(env.action_masks().nonzero()[0]))[2:4]):
        pass
    yes = env.unwrapped.action_names.index("yes")
    bot = policy_bot(lambda _, mask: yes if mask[yes] else mask.argmax(), trained_on=env)()
    match = crownlands.new_match(game, ["a", "b", "c"], rules=rules(game), seed=1)
    while not match.state().get("pledges", {}).get("a"):
        match.play(bot.choose(match.seen_by(match.awaiting[0])))
    assert match.state()["pledges"]["a"][0]["to"] in ("b", "c")


def test_the_default_rules_have_no_such_action_or_cell(game):
    env = make(game, 3)
    names = (*env.action_names, *env.observation_names)
    assert [name for name in names if any(word in name for word in OPEN_WORDS)] == []
