"""Playing a shipped scenario against its own bots and dice, and finding a way to win it.

`python -m tests.scenarios.solving [NAME...]` writes the solutions that are missing or that fail.
"""

import json
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

import crownlands
from crownlands import catalog
from crownlands.bots.seeds import bot_seed
from crownlands.catalog import scenarios
from crownlands.catalog.results import Result, result_of
from crownlands.core.match import refusal
from crownlands.core.records.dice import new_secret
from crownlands.core.seats import DICE

SOLUTIONS = Path(__file__).parent / "solutions"
MOST_ROUNDS = 60
SEARCH = (("normal", 12), ("hard/10", 8), ("hard", 4))
"""The bots that look for a win, cheapest first, and how many seeds each tries."""


class Solution(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What the people do: these moves, and then whatever `bot` chooses. With none, they pass."""

    moves: list[dict] = []
    bot: str = ""
    seed: int = 0


class Played(NamedTuple):
    """The first person's result, which is None if the game did not end, and the people's moves."""

    result: Result | None
    moves: list[dict]

    @property
    def won(self):
        return self.result is not None and self.result.won


def play(name, solution):
    """Raises IllegalMove if a stored move does not fit the game."""
    match = crownlands.load(scenarios.record(name))
    game, scenario = match.setup.game, match.setup.scenario
    scenario = replace(scenario, seed=scenario.seed or name)  # A test must not depend on luck.
    match = match.branch(new_secret(scenario.seed))
    bots = _seat_bots(game, scenario)
    player = crownlands.bot(game.name, solution.bot or "normal", solution.seed)
    script, made, period = deque(solution.moves), [], catalog.metrics(game).period
    while not match.over and period(match.engine) <= MOST_ROUNDS:
        if match.awaiting == [DICE]:
            match.roll()
        elif move := _bots_move(match, bots):
            match.play(move)
        else:
            move = script.popleft() if script else None if solution.bot else _pass(match)
            made.append(move or player.choose(match.seen_by(match.awaiting[0])))
            match.play(made[-1])
            bots = _seat_bots(game, scenario)
    return Played(result_of(match.setup, match.engine, scenario.people(match.seats)[0]), made)


def _seat_bots(game, scenario):
    """A table makes its bots afresh after each move by a person."""
    return {
        seat: crownlands.bot(game.name, level, bot_seed(scenario, seat))
        for seat, level in scenario.bots.items()
    }


def _bots_move(match, bots):
    """As at a table, bots speak out of turn first, and then move before any person can."""
    for seat, bot in bots.items():
        if hasattr(bot, "react") and (move := bot.react(match.seen_by(seat))):
            return move
    seat = next(filter(bots.__contains__, match.awaiting), None)
    return seat and bots[seat].choose(match.seen_by(seat))


def _pass(match):
    """None if the question has no pass, as when a realm must be founded."""
    moves = ({**move, "by": match.awaiting[0]} for move in match.setup.game.passes)
    return next((move for move in moves if refusal(match, move) is None), None)


def stored_one_wins(name):
    file = SOLUTIONS / f"{name}.json"
    with suppress(FileNotFoundError, crownlands.IllegalMove):
        return play(name, msgspec.json.decode(file.read_bytes(), type=Solution)).won
    return False


def search(name):
    """A solution, or None. `hard` is slow, so its moves are kept in its place."""
    for bot, seeds in SEARCH:
        for seed in range(seeds):
            solution = Solution(bot=bot, seed=seed)
            if (played := play(name, solution)).won:
                return solution if bot == "normal" else Solution(played.moves)
    return None


def has_goal(passed):
    """From the game in which the people passed: one that nobody wins or loses has no goal."""
    return passed.result is None or passed.result.won or passed.result.lost


def write(name, solution):
    text = json.dumps(msgspec.to_builtins(solution)).replace('{"by"', '\n {"by"')
    (SOLUTIONS / f"{name}.json").write_text(text.replace(" \n", "\n") + "\n", "utf-8")


def main(names):
    unsolved = []
    for name in names or [each.name for each in scenarios.shipped()]:
        if not stored_one_wins(name) and has_goal(play(name, Solution())):
            if solution := search(name):
                write(name, solution)
                print(f"{name}: written")
            else:
                unsolved.append(name)
    if unsolved:
        sys.exit(f"No bot won {', '.join(unsolved)}. Write the moves by hand.")


if __name__ == "__main__":
    main(sys.argv[1:])
