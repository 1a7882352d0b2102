"""Train a Colonise bot with sb3-contrib's MaskablePPO, then measure it against ours.

    pip install sb3-contrib ".[pettingzoo]"
    python examples/train_ppo.py

It saves colonise_ppo.zip in the current folder. With this file beside that one, the bot can play:

    crownlands playtest colonise --map gull-rock --bots train_ppo:Trained,easy
"""

import argparse
from collections import Counter
from functools import cache

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import FlattenExtractor

import crownlands
import crownlands.envs

MAP = "gull-rock"
MODEL = "colonise_ppo.zip"
ROUNDS = 20

torch.set_num_threads(1)  # So small a network gains nothing from more.


class EndAtCutOff(gymnasium.Wrapper):
    """The reward at a cut-off already values the rest of the game, so PPO must not add to it."""

    def step(self, action):
        observation, reward, terminated, truncated, info = self.env.step(action)
        return observation, reward, terminated or truncated, False, info


class Logarithms(FlattenExtractor):
    """Observations hold raw counts, which would swamp their flags."""

    def forward(self, observations):
        return torch.log1p(observations)


def make_env():
    """Short episodes give many rewards: each is cut off, and scored by who stands better."""
    return EndAtCutOff(
        crownlands.envs.gym_env("colonise", ["random", "easy"], map=MAP, max_steps=150)
    )


def train(steps, seed):
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make_env, n_envs=16, seed=seed),
        n_steps=256,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=1.0,
        ent_coef=0.01,
        policy_kwargs={"features_extractor_class": Logarithms},
        seed=seed,
        verbose=1,
    )
    model.learn(steps, log_interval=5).save(MODEL)


@cache
def saved_model():
    return MaskablePPO.load(MODEL)


def policy(observation, mask):
    """Trained by MaskablePPO on Gull Rock."""
    action, _ = saved_model().predict(observation, action_masks=mask)
    return action


Trained = crownlands.envs.policy_bot(policy, trained_on=make_env())


def play(rival, seed):
    """How one game ends for the trained bot, which takes each seat in turn."""
    seats = ["trained", "rival"] if seed % 2 else ["rival", "trained"]
    rules = {"game": {"round_limit": ROUNDS}}
    match = crownlands.new_match("colonise", seats, seed=seed, rules=rules, map=MAP)
    bots = {"trained": Trained(), "rival": crownlands.bot("colonise", rival, seed=seed)}
    while not match.over:
        if (seat := match.awaiting[0]) == "dice":
            match.roll()
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
    return {("trained",): "won", ("rival",): "lost"}.get(tuple(match.winners), "tied")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=1_000_000, help="actions to train on")
    parser.add_argument("--games", type=int, default=100, help="to play against each bot")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    train(options.steps, options.seed)
    for rival in ("random", "easy"):
        ends = Counter(play(rival, seed) for seed in range(options.games))
        print(f"Against {rival}: won {ends['won']}, tied {ends['tied']}, lost {ends['lost']}")


if __name__ == "__main__":
    main()
