"""One game, played a field at a time by numbered actions. Both libraries drive this."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

import cloudpickle
from msgspec.json import encode

from crownlands.core.ask import LazyOptions
from crownlands.core.errors import IllegalMove
from crownlands.core.match import Match
from crownlands.core.moves import Move
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.core.support.forkable_log import ForkableLog
from crownlands.envs.spec import FEWEST, LARGEST, MOST, EnvSpec

T = TypeVar("T")

MAX_FORCED = 10_000
"""Moves in a row that left nobody a choice. Some house rules would otherwise never stop."""


class _Open(Exception):
    """A field has more than one option."""


class Episode:
    """One match, with its moves broken into numbered actions.

    It plays on by itself until a seat has a choice, a die is due or the game ends.
    """

    def __init__(self, spec: EnvSpec, match: Match) -> None:
        self.spec = spec
        self.match = match
        self.seat: str | None = None
        """Who is to act. None once the game is over or cut off."""
        self.choices: dict[int, Any] = {}
        """What each legal action stands for. The dice's actions are their faces, from 0."""
        self.steps = 0
        self._forced = 0
        self._shared = False
        self._field = self._key = ""
        self._sight: tuple[str, array[float]] | None = None
        """The last seat to look at this position, and what it saw apart from its draft."""
        self._told: ForkableLog[tuple[str, bytes, bytes]] = ForkableLog()
        """Each move's seat, and the move as that seat and as its rivals know it."""
        self._begin_move()
        self._go_on()

    def step(self, action: int) -> None:
        """Raises IllegalMove and changes nothing, unless the action is among the `choices`."""
        if action not in self.choices:
            raise IllegalMove(self._refusal(action))
        if self.seat == DICE:
            self._faces += (self.choices[action],)
        else:
            self._answer(action)
            self.steps += 1
            self._forced = 0
        self._go_on()

    def roll(self) -> None:
        """Throw the match's own dice, which its record can prove."""
        self._play(self.match.next_roll(), verified=True)
        self._go_on()

    def play(self, move: Json) -> None:
        """Make a whole move, such as a bot's, in place of any draft."""
        self._play(self.match.engine.read(move))
        self._go_on()

    def copy(self) -> Self:
        """The two share a match until either moves."""
        self._shared = True
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._draft, twin._told = self._draft.copy(), self._told.copy()
        return twin

    def returns(self) -> list[float]:
        """Each loser pays 1, and the rest share it. In a game cut off, the defeated have lost."""
        seats = self.spec.seats
        if self.seat is not None:
            return [0.0] * len(seats)
        defeated = self.spec.encoding.defeated(self.match.engine)
        best = self.match.winners or [seat for seat in seats if seat not in defeated]
        return [len(seats) / len(best) - 1 if seat in best else -1.0 for seat in seats]

    def observe(self, seat: str) -> "array[float]":
        """In the order of the spec's `observation_names`. Only the mover sees its draft."""
        spec = self.spec
        if self._sight is None or self._sight[0] != seat:
            cells = spec.blank[:]
            spec.encoding.write(self.match.engine, seat, cells, 0)
            cells[spec.me[seat]] = 1
            self._sight = seat, cells
        cells = self._sight[1][:]
        if seat == self.seat:
            cells[spec.asked[self._key]] = 1
            for cell, amount in self._marks:
                cells[cell] += amount
        return cells

    def describe(self, seat: str | None = None) -> str:
        """What the seat sees now, as JSON; with no seat, everything."""
        view = self.match.state() if seat is None else self.match.view(seat)
        return encode({"seat": seat, "view": view, **self._under_way(seat)}).decode()

    def recall(self, seat: str) -> str:
        """All that the seat has done and been shown, with a line of JSON for each move."""
        lines = [own if by == seat else public for by, own, public in self._told]
        return b"\n".join([*lines, encode({"seat": seat, **self._under_way(seat)})]).decode()

    def _under_way(self, seat: str | None) -> Json:
        if self.seat == DICE:
            return {"faces": self._faces}
        secret = self.spec.encoding.SECRET and seat not in (None, self.seat)
        return {} if secret or self.seat is None else {"draft": self._draft, "asked": self._field}

    def _begin_move(self) -> None:
        self._draft: Json = {}
        self._marks: tuple[tuple[int, float], ...] = ()
        """The draft, as what it adds to cells of an observation."""
        self._faces: tuple[int, ...] = ()
        self._sight = None

    def _go_on(self) -> None:
        spec = self.spec
        while awaiting := (engine := self.match.engine).awaiting:
            if spec.period(engine) > spec.last_period or self._forced > MAX_FORCED:
                break
            seat = self.seat = awaiting[0]
            if seat == DICE:
                throw = engine.throw()
                if len(self._faces) < throw.dice:
                    self.choices = dict(enumerate(throw.faces))
                    return
                move = {"by": DICE, "do": "roll", "faces": list(self._faces)}
            else:
                try:
                    move = engine.compose(seat, self._pick)
                except _Open:
                    if self.steps < spec.max_steps:
                        return
                    break
            self._play(engine.read(move))
        self.seat, self.choices = None, {}

    def _pick(self, field: str, options: Sequence[T], /) -> T:
        if field not in self._draft:
            self._offer(field, options)
            if len(self.choices) > 1:
                raise _Open
            if self.choices:
                self._answer(next(iter(self.choices)))
            else:
                self._draft[field] = options[0]
        elif type(options) is LazyOptions:
            # Testing an option is what prepares the fields that follow it.
            options.holds(self._draft[field])
        value: T = self._draft[field]
        return value

    def _offer(self, field: str, options: Sequence[Any]) -> None:
        assert self.seat is not None
        encoding, engine = self.spec.encoding, self.match.engine
        key, names = encoding.question(engine, self.seat, self._draft, field, options)
        self._field, self._key = field, key
        actions = self.spec.actions.get(key)
        if actions is None:
            self.choices = {}
        elif actions:
            pairs = zip(names, options, strict=True)
            self.choices = {actions[name]: option for name, option in pairs if name in actions}
        else:
            self.choices = _counts(options[0], options[-1])

    def _answer(self, action: int) -> None:
        value = self._draft[self._field] = self.choices[action]
        if action <= MOST:
            self._marks += ((self.spec.drafted[self._key, None], value),)
        else:
            self._marks += ((self.spec.drafted[self._key, action], 1),)

    def _play(self, move: Move, *, verified: bool = False) -> None:
        if self._shared:
            self.match, self._shared = self.match.copy(), False
        events = self.match.advance(move, verified=verified)
        own = public = encode(move)
        if (verb := move.__struct_config__.tag) in self.spec.encoding.SECRET:
            shown = [(event.kind, event.facts) for event in events if event.only is None]
            own = encode({"move": move, "events": shown})
            public = encode({"move": {"do": verb, "by": move.by}, "events": shown})
        self._told.append((move.by, own, public))
        self._forced += 1
        self._begin_move()

    def _refusal(self, action: int) -> str:
        if self.seat is None:
            return "The game is over."
        names = self.spec.action_names
        if self.seat == DICE:
            return f"The die's outcomes are 0 to {len(self.choices) - 1}, not {action}."
        legal = ", ".join(f"{each} ({names[each]})" for each in sorted(self.choices))
        return f"{self.seat} is asked for {self._key!r} and may choose {legal}, but not {action}."

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[bytes], "Episode"], tuple[bytes]]:
        """An engine may hold functions that `pickle` alone cannot name."""
        return _unpickled, (cloudpickle.dumps(self.__dict__),)


def _unpickled(data: bytes) -> Episode:
    episode = object.__new__(Episode)
    episode.__dict__.update(cloudpickle.loads(data))
    return episode


def _counts(fewest: int, most: int) -> dict[int, int]:
    choices = {count: count for count in range(fewest, min(most, LARGEST) + 1)}
    if LARGEST < fewest < most:
        choices[FEWEST] = fewest
    if most > LARGEST:
        choices[MOST] = most
    return choices
