"""Playing an environment through its public members."""

from random import Random

import crownlands.envs

GAMES = ("colonise", "nanoregent", "regency")
LINE = {"borders": [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"]]}
SHORT = {
    "colonise": {"game": {"round_limit": 5}},
    "nanoregent": {"end": {"months": 3}},
    "regency": {"colonise": {"game": {"round_limit": 3}}},
}


def make(*args, **options):
    env = crownlands.envs.env(*args, **options)
    env.reset(seed=0)
    return env


def offered(env, agent=None):
    mask = env.observe(agent or env.agent_selection)["action_mask"]
    return [env.action_names[action] for action in mask.nonzero()[0]]


def seen(env, agent=None):
    """The cells that are not zero, by name."""
    cells = env.observe(agent or env.agent_selection)["observation"]
    return {env.observation_names[cell]: float(cells[cell]) for cell in cells.nonzero()[0]}


def asked(env):
    [field] = [name.removeprefix("asked.") for name in seen(env) if name.startswith("asked.")]
    return field


def act(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def play_out(env, choose=None, seed=0):
    """To the end. Gives each agent's reward, termination and truncation, in the order they left."""
    rng, left = Random(seed), {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        if terminated or truncated:
            assert not observation["action_mask"].any()
            left[agent] = (reward, terminated, truncated)
            env.step(None)
        else:
            assert reward == 0
            assert observation["action_mask"].sum() > 1
            act(env, (choose and choose(env)) or rng.choice(offered(env)))
    return left


def first_legal(observation, mask):
    """The plainest policy."""
    return mask.argmax()


First = crownlands.envs.policy_bot(first_legal)
