"""An exact search of a puzzle: can the solver win, whatever the defender and the die do?

It is an AND/OR search over whole turns, played on the engine. It leaves out only these:

- Resigning, which loses at once.
- A position that it has met before, and a face of the die with the same problems as another.
- The solver's turns after `Terms.last_round`. A seat wins only as its own turn begins, by a capture
  or a claim, and the defender's clock runs out before the next such beginning.
- The rest of the solver's last turn, once `_may_yet_win` is false.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from crownlands.core.errors import IllegalMove
from crownlands.core.moves import Move
from crownlands.core.seats import DICE
from crownlands.games.colonise.engine import Colonise, formulas, referee, victories
from crownlands.games.colonise.engine.moves import End, Roll
from crownlands.games.colonise.engine.state import Province, State
from crownlands.games.colonise.puzzles.options import NotProved, actions, position_key
from crownlands.games.colonise.puzzles.terms import Terms

Line = tuple[Move, ...]
"""The actions of one turn, without its end."""

_LINES_KEPT = 3
_SMALL_MAP = 8
_TABLE_LIMIT = 40_000


class Turn(NamedTuple):
    """One way to play a turn, and the position once it has ended."""

    line: Line
    after: State


class Prover:
    """Answers questions about one puzzle, and raises NotProved after `limit` positions in all."""

    def __init__(self, state: State, limit: int) -> None:
        self.terms = Terms.of(state)
        self.limit = limit
        self.visited = 0
        self._faces = list({tuple(p): face for face, p in state.tables.problems.items()}.values())
        self._victories = [
            victory
            for name, victory in state.tables.victories.items()
            if victories.open_to(state, self.terms.solver, name)
        ]
        self._known: dict[Hashable, bool] = {}
        self._good_lines: dict[tuple[int, str], list[Line]] = {}

    @classmethod
    def at_table(cls, state: State) -> "Prover":
        """One whose limit keeps a player waiting a few seconds at most, on a map of any size."""
        return cls(state, _TABLE_LIMIT * _SMALL_MAP // max(_SMALL_MAP, len(state.places)))

    def wins(self, state: State) -> bool:
        """Whether the solver can force a win from here. The state is left as it was."""
        if state.phase == "over":
            return self.terms.solver in state.winners
        if state.phase == "roll":
            return all(map(self.wins, self.rolls(state)))
        solving = state.turn == self.terms.solver
        if solving and not self._may_yet_win(state):
            return False
        key = position_key(state)
        known = self._known.get(key)
        if known is None:
            known = self._known[key] = self._mover_succeeds(state, solving) == solving
        return known

    def best_turn(self, state: State) -> Turn:
        """The mover's shortest turn that succeeds.

        If none does, the solver passes, and the defender makes the solver look longest.
        """
        solving = state.turn == self.terms.solver
        if self.wins(state) == solving:
            return next(t for t in self.turns(state, hopeful=True) if self.wins(t.after) == solving)
        if solving or self.terms.turns_left(state) < 1:
            return next(self.turns(state))
        return max(self.turns(state), key=lambda turn: self._tries_needed(turn.after))

    def turns(self, state: State, *, hopeful: bool = False) -> Iterator[Turn]:
        """The mover's turns, shortest first. With `hopeful`, less some that lose for the solver."""
        pruning = hopeful and state.turn == self.terms.solver
        seen = {position_key(state)}
        queue: list[tuple[Line, State]] = [((), state)]
        yield Turn((), self._ended(state))
        for line, before in queue:
            for move in actions(before):
                after = self._copy(before)
                referee.play(after, move)
                if pruning and not self._may_yet_win(after):
                    continue
                key = position_key(after)
                if key not in seen:
                    seen.add(key)
                    queue.append(((*line, move), after))
                    yield Turn((*line, move), self._ended(after))

    def follow(self, state: State, line: Line) -> Turn | None:
        """The turn that these actions make, if they are legal."""
        after = self._copy(state)
        try:
            for move in line:
                referee.check(after, move)
                referee.play(after, move)
        except IllegalMove:
            return None
        return Turn(line, self._end(after))

    def rolls(self, state: State) -> list[State]:
        """The position after each different roll, or itself if no roll is due."""
        if state.phase != "roll":
            return [state]
        rolled = [self._copy(state) for _ in self._faces]
        for each, face in zip(rolled, self._faces, strict=True):
            referee.play(each, Roll(DICE, [face]))
        return rolled

    def _mover_succeeds(self, state: State, solving: bool) -> bool:
        # What worked against one turn often works against the next, so it is tried first.
        good = self._good_lines.setdefault((state.round, state.turn), [])
        for line in good:
            turn = self.follow(state, line)
            if turn is not None and self.wins(turn.after) == solving:
                good.remove(line)
                good.insert(0, line)
                return True
        for turn in self.turns(state, hopeful=True):
            if self.wins(turn.after) == solving:
                good[:] = [turn.line, *good][:_LINES_KEPT]
                return True
        return False

    def _may_yet_win(self, state: State) -> bool:
        """In the solver's turn: false only if no moves can win.

        On its last turn, the Provinces within its reach must be enough for some victory's `holds`
        and `share`, or for a conquest.
        """
        left = self.terms.turns_left(state)
        if left != 1:
            return left > 1
        for victory in self._victories:
            if all(_within_reach(state, state.provinces[name]) for name in victory.holds) and (
                not victory.share
                or 100 * sum(_within_reach(state, at) for at in state.places)
                >= victory.share * len(state.places)
            ):
                return True
        return all(_within_reach(state, at) for at in state.realm(self.terms.defender))

    def _tries_needed(self, state: State) -> int:
        """How many turns the solver tries, shortest first, before it finds one that wins."""
        tries = 0
        for rolled in self.rolls(state):
            if rolled.phase != "over":
                turns = enumerate(self.turns(rolled, hopeful=True), 1)
                tries += next(count for count, turn in turns if self.wins(turn.after))
        return tries

    def _copy(self, state: State) -> State:
        self.visited += 1
        if self.visited > self.limit:
            raise NotProved(
                f"Not proved: the search reached its limit of {self.limit:,} positions."
            )
        return state.scratch()

    def _ended(self, state: State) -> State:
        return self._end(state.scratch())

    def _end(self, state: State) -> State:
        """End the turn in the state itself, and roll too if every face is alike."""
        Colonise(state).apply(End(state.turn))
        if len(self._faces) == 1:
            referee.play(state, Roll(DICE, self._faces))
        return state


def _within_reach(state: State, place: Province) -> bool:
    """Whether the mover might own the Province once its next turn has begun.

    It must own it, or settle or besiege it by the end of this turn. A unit moves once in a turn,
    and none that is not ready becomes so, except troops summoned where they are drilled.
    """
    seat = state.turn
    if place.owner == seat or (place.army is not None and place.army.owner == seat):
        return True
    if place.owner is None:
        return False
    distances, speeds = state.board.distances(place.name), state.tables.speeds
    for other in state.places:
        far, army = distances[other.name], other.army
        if army is not None and army.owner == seat:
            for kind in army.ready:
                if far <= speeds.get(kind, 0):
                    return True
        if far <= state.tables.top_speed and other.owner == seat and formulas.drills(state, other):
            return True
    return False
