"""A puzzle at the table: its hint, its solution, and the reply that has beaten a try."""

from typing import NamedTuple

from crownlands.core.prose import apart
from crownlands.core.seats import DICE
from crownlands.core.support.slow import slow
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.puzzles import wording
from crownlands.games.colonise.puzzles.attempt import judge
from crownlands.games.colonise.puzzles.defender import is_puzzle
from crownlands.web.views.table.scene import Scene


class PuzzleCard(NamedTuple):
    """What `puzzle.html` shows: a failure, or a hint and the solution, or between turns nothing."""

    heading: str = ""
    failure: str = ""
    hint: str = ""
    solution: tuple[str, ...] = ()
    """A sentence for each turn."""


def puzzle_card(scene: Scene) -> PuzzleCard | None:
    """None unless the visitor is playing a puzzle against its defender."""
    if scene.replay or not is_puzzle(scene.setup, scene.options.bots):
        return None
    # A try is judged only between turns, or Undo would find the answer by itself.
    played = scene.steps[: scene.step + 1]
    last = max(n for n, entry in enumerate(played) if entry.by == DICE or n == 0)
    moves = [entry.move for entry in played[: last + 1] if entry.move]
    key = (scene.id, played[last].seq, scene.setup.seats)
    attempt = slow(judge, Colonise.start(scene.setup).field, moves, key=key)
    if attempt is None or attempt.terms.solver not in scene.people:
        return None
    rival = apart(scene.name(attempt.terms.defender))
    if failure := attempt.failure(rival):
        return PuzzleCard(*failure)
    if not attempt.play:
        return PuzzleCard()
    turns = tuple(
        f"{wording.orders(line)}."
        if seat == attempt.terms.solver
        else f"{wording.orders(line, f'If {rival}')}:"
        for seat, line in attempt.play
    )
    return PuzzleCard(hint=wording.hint(attempt.play[0][1]), solution=turns)
