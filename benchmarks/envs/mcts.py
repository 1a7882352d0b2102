"""OpenSpiel's own MCTS bot plays Colonise against ours.

Needs `pip install -e ".[openspiel]"`. The same options give the same results.
"""

import argparse
import time
from collections import Counter
from typing import Any

import crownlands
import crownlands.envs
from crownlands.core.support.extras import need
from crownlands.games.colonise.bots.evaluate.standing import standing
from crownlands.lab.analysis.stats import wilson

mcts = need("open_spiel.python.algorithms.mcts", "openspiel", "This benchmark")
RandomState = need("numpy.random", "openspiel", "This benchmark").RandomState

UCT_C = 2**0.5


class Standing(mcts.RandomRolloutEvaluator):
    """In place of a rollout, our estimate of each seat's chance of winning."""

    def evaluate(self, state: Any) -> list[float]:
        return [2 * chance - 1 for chance in standing(state.episode.match.engine).values()]


def play(game: Any, leaves: str, simulations: int, level: str, seed: int) -> str:
    """How it ended for MCTS, which takes each seat in turn."""
    rng, dice, player = RandomState(seed), RandomState([seed, 1]), seed % 2
    evaluator = (Standing if leaves == "standing" else mcts.RandomRolloutEvaluator)(1, rng)
    searcher = mcts.MCTSBot(game, UCT_C, simulations, evaluator, random_state=rng)
    ours, state = crownlands.bot("colonise", level, seed=seed), game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(dice.choice(state.legal_actions()))
        elif state.current_player() == player:
            state.apply_action(searcher.step(state))
        else:
            # Our bots make whole moves, with counts that may have no action.
            episode = state.episode
            episode.play(ours.choose(episode.match.seen_by(episode.seat)))
    if not state.match.over:
        return "cut off"
    return {1: "won", 0: "tied", -1: "lost"}[state.returns()[player]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leaves", choices=("rollout", "standing"), default="rollout")
    parser.add_argument("--simulations", type=int, default=20, help="for each action")
    parser.add_argument("--rounds", type=int, default=8, help="the round limit; 0 for none")
    parser.add_argument("--map", default="gull-rock")
    parser.add_argument("--bots", default="random,easy,normal")
    parser.add_argument("--games", type=int, default=20, help="against each bot")
    options = parser.parse_args()
    rules = {"game": {"round_limit": options.rounds}}
    game = crownlands.envs.openspiel_game("colonise", rules=rules, map=options.map)
    print("| Leaves | Against | Won | Tied | Lost | Cut off | Wins, 95% interval | CPU seconds |")
    print("|---" * 8 + "|")
    for level in options.bots.split(","):
        started = time.process_time()
        ends = Counter(
            play(game, options.leaves, options.simulations, level, seed)
            for seed in range(options.games)
        )
        counts = " | ".join(str(ends[end]) for end in ("won", "tied", "lost", "cut off"))
        wins, spent = wilson(ends["won"], options.games), time.process_time() - started
        share = f"{wins.value:.0%} ({wins.low:.0%} to {wins.high:.0%})"
        print(f"| {options.leaves} | `{level}` | {counts} | {share} | {spent:.0f} |", flush=True)


if __name__ == "__main__":
    main()
