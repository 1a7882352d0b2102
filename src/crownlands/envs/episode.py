"""One game, played a field at a time by numbered actions. Every environment drives this."""

import json
import pickle
from collections.abc import Callable

from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.match import Match
from crownlands.core.moves import Move
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.envs.draft import Draft
from crownlands.envs.encoding import Cells
from crownlands.envs.spec import EnvSpec
from crownlands.workers.pickling import pack

MAX_FORCED = 10_000
"""Moves in a row that left no agent a choice. Some house rules would otherwise never stop."""


class Episode:
    """One match, in which the seats of `agents` build their moves from numbered actions.

    It plays on by itself until an agent has a choice, another seat or the dice must move, or the
    game ends.
    """

    def __init__(self, spec: EnvSpec, match: Match, agents: tuple[str, ...]) -> None:
        self.spec = spec
        self.match = match
        self.agents = agents
        self.seat: str | None = None
        """Who is to act. None before `go_on`, and once the game is over or cut off."""
        self.draft: Draft | None = None
        """The move that is being built, if `seat` is an agent's."""
        self.steps = 0
        self._forced = 0

    def go_on(self) -> None:
        """Make the moves that leave no choice, and find who is to act."""
        while (draft := self.draft or self._next_draft()) is not None:
            if (move := draft.go_on()) is not None:
                self.advance(self.match.engine.read(move))
                continue
            if self.steps >= self.spec.max_steps:
                self.seat = self.draft = None
            return

    def _next_draft(self) -> Draft | None:
        """Find who is to move, and begin the move if that is an agent."""
        spec, engine = self.spec, self.match.engine
        cut_off = spec.period(engine) > spec.last_period or self._forced > MAX_FORCED
        awaiting = engine.awaiting
        seat = self.seat = awaiting[0] if awaiting and not cut_off else None
        if seat in self.agents:
            self.draft = Draft(spec.layout, engine, seat)
        return self.draft

    def step(self, action: int) -> None:
        """Answer the draft's open field, or raise IllegalMove and change nothing."""
        if self.draft is None:
            raise IllegalMove("The game is over.")
        self.draft.answer(action)
        self._forced = 0
        self.count_step()

    def count_step(self) -> None:
        """Use up one of the spec's `max_steps`."""
        self.steps += 1
        self.go_on()

    def roll(self) -> None:
        """Throw the match's own dice, which its record can prove."""
        self.advance(self.match.next_roll(), verified=True)
        self.go_on()

    def play(self, move: Json) -> None:
        """Make a whole move for `seat`, such as a bot's, in place of any draft."""
        read = self.match.engine.read(move)
        if read.by != self.seat:
            raise IllegalMove(f"The move is by {read.by}, but {self.seat} is to move.")
        self.advance(read)
        self.go_on()

    def advance(self, move: Move, *, verified: bool = False) -> list[Event]:
        """Play one move. All of an episode's moves come through here."""
        events = self.match.advance(move, verified=verified)
        self._forced += 1
        self.draft = None
        return events

    def is_defeated(self, seat: str) -> bool:
        return seat in self.spec.layout.encoding.defeated(self.match.engine)

    def returns(self) -> list[float]:
        """Each loser pays 1, and the rest share it. In a game cut off, the defeated have lost.

        With `cut_off_reward`, such a game pays each seat what it could expect from playing on.
        """
        spec, seats = self.spec, self.spec.seats
        if self.seat is not None:
            return [0.0] * len(seats)
        if spec.cut_off_reward and not self.match.over:
            chances = spec.standing(self.match.engine)
            if chances:
                return [len(seats) * chances[seat] - 1 for seat in seats]
        best = self.match.winners or [seat for seat in seats if not self.is_defeated(seat)]
        return [len(seats) / len(best) - 1 if seat in best else -1.0 for seat in seats]

    def observe(self, seat: str) -> Cells:
        """In the order of the layout's `observation_names`. Only the mover sees its draft."""
        if self.draft is not None and seat == self.seat:
            return self.draft.observe()
        return self.spec.layout.sight(self.match.engine, seat)

    def mask(self, seat: str) -> bytearray:
        """The seat's legal actions, of which it has none unless it is to act."""
        if self.draft is not None and seat == self.seat:
            return self.draft.mask()
        return bytearray(len(self.spec.layout.action_names))

    def render(self) -> str:
        """A spectator's view, as JSON."""
        return json.dumps(self.match.view(SPECTATOR), ensure_ascii=False)

    def __reduce__(self) -> tuple[Callable[..., "Episode"], tuple[type["Episode"], bytes]]:
        """An engine may hold functions that `pickle` alone cannot name."""
        return _unpickled, (type(self), pack(self.__dict__))


def _unpickled(kind: type[Episode], data: bytes) -> Episode:
    episode = object.__new__(kind)
    episode.__dict__.update(pickle.loads(data))
    return episode
