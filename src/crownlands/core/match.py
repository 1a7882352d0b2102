"""A running game with its moves and its dice. Pages, bots and programs all drive this."""

import weakref
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final, Self, cast

from mypy_extensions import mypyc_attr

from crownlands.core.ask import Ask, Pick, ask
from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup
from crownlands.core.moves import Move, as_dict
from crownlands.core.records import dice
from crownlands.core.records.record import RecordedTable, write_record
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.shapes import Json, quote, suggest
from crownlands.core.support.forkable_log import ForkableLog

_NO_NAMES: Final[Mapping[str, str]] = {}


class Match:
    """One game being played. Make it with `crownlands.new_match` or `crownlands.load`."""

    __slots__ = ("_dice_source", "_log", "_shared", "engine", "setup", "table")

    def __init__(self, setup: Setup, engine: Engine[Any], dice_source: dice.DiceSource) -> None:
        self.setup = setup
        self.engine = engine
        self.table: RecordedTable | None = None
        """How a loaded record's table was run, to be written out again."""
        self._dice_source = dice_source
        self._log: ForkableLog[tuple[Move, bool]] = ForkableLog()
        self._shared: weakref.ref[_SharedEngine] | None = None

    @property
    def seats(self) -> list[str]:
        return list(self.setup.seats)

    @property
    def awaiting(self) -> list[str]:
        """The seats that must move, or `["dice"]`. It is empty once the game is over."""
        return self.engine.awaiting

    @property
    def over(self) -> bool:
        return not self.engine.awaiting

    @property
    def winners(self) -> list[str]:
        return self.engine.winners

    def check(self, move: Mapping[str, Any]) -> None:
        """Raise IllegalMove unless `play` would accept the move."""
        self.engine.check(self.engine.read(move))

    def play(self, move: Mapping[str, Any]) -> None:
        """Make a move, or raise IllegalMove and change nothing. It never rolls."""
        self.advance(self.engine.read(move))

    def roll(self) -> None:
        """Roll the dice that are awaited."""
        self.advance(self.next_roll(), verified=True)

    def state(self) -> Json:
        """Everything, ready for JSON."""
        return self.engine.state()

    def view(self, seat: str) -> Json:
        """What a seat, or `spectator`, may see."""
        return self.engine.view(self._role(seat))

    def seen_by(self, seat: str) -> "Seen":
        """All that a bot in this seat may know. Later moves do not change it."""
        shared = None if self._shared is None else self._shared()
        if shared is None:
            shared = _SharedEngine(self.setup, self.engine)
            self._shared = weakref.ref(shared)
        return Seen(seat if seat in self.setup.seats else self._role(seat), shared)

    def record(self) -> Json:
        """The game so far, as `crownlands.load` reads it."""
        moves = [(as_dict(move), verified) for move, verified in self._log]
        proof = self._dice_source.proof(moves, reveal=self.over)
        return write_record(self.setup, [move for move, _ in moves], proof, self.table)

    def copy(self) -> Self:
        """An independent match, which will roll the same dice as this one."""
        twin = type(self)(self.setup, self.engine.copy(), self._dice_source)
        twin._log, twin.table = self._log.copy(), self.table
        return twin

    # The members below, `engine`, `setup` and `table` are internal.

    def branch(self, secret: bytes) -> Self:
        """A copy that rolls other dice from here on. Its earlier rolls count as unverified."""
        twin = type(self)(self.setup, self.engine.copy(), self._dice_source)
        twin._change_dice(secret, self._log)
        return twin

    def advance(self, move: Move, *, verified: bool = False) -> list[Event]:
        """Check and play a typed move. `verified` marks a roll that came from `next_roll`."""
        engine = self.engine
        engine.check(move)
        if self._shared is not None:
            if self._shared() is not None:
                engine = self.engine = engine.copy()
            self._shared = None
        if move.by == DICE:
            self._dice_source = self._dice_source.after(engine.throw())
        self._log.append((move, verified))
        return engine.apply(move)

    def next_roll(self) -> Move:
        """The move that the match's own dice make next. It is not played."""
        if self.engine.awaiting != [DICE]:
            raise IllegalMove("No roll is due.")
        if self._dice_source.secret is None:
            # A record of an unfinished game lacks its secret, so its rolls cannot be proved.
            self._change_dice(dice.new_secret(), self._log)
        faces = self._dice_source.faces(self.engine.throw())
        roll: Move = self.engine.read({"by": DICE, "do": "roll", "faces": faces})
        return roll

    def _change_dice(self, secret: bytes, earlier: ForkableLog[tuple[Move, bool]]) -> None:
        self._dice_source, self._log = (
            dice.DiceSource(secret, self._dice_source.thrown),
            ForkableLog(),
        )
        for move, _ in earlier:
            self._log.append((move, False))

    def _role(self, name: str) -> str:
        known = (*self.setup.seats, *self.engine.officials, SPECTATOR)
        if name not in known and name != DICE:
            raise ValueError(f"There is no seat {quote(name)}. {suggest(name, known)}")
        return name

    def __repr__(self) -> str:
        status = f"won by {self.winners}" if self.over else f"awaiting {self.awaiting}"
        return f"<Match of {self.setup.game.name}, {status}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.setup, self.engine, self._dice_source), (self._log, self.table)

    def __setstate__(self, rest: tuple[Any, Any]) -> None:
        self._log, self.table = rest


def refusal(match: Match, move: Mapping[str, Any]) -> str | None:
    """Why the move cannot be made now, in the engine's words."""
    try:
        match.check(move)
    except IllegalMove as error:
        return str(error)
    return None


@mypyc_attr(weakrefs=True)
class _SharedEngine:
    """An engine that `Seen`s read. While one of them lives, the Match plays on with a copy."""

    __slots__ = ("__weakref__", "engine", "setup")

    def __init__(self, setup: Setup, engine: Engine[Any]) -> None:
        self.setup = setup
        self.engine = engine

    def __reduce__(self) -> tuple[Any, ...]:
        return _SharedEngine, (self.setup, self.engine)


class Seen:
    """One seat's knowledge of a match, which is all that a bot gets. Parts are made when read."""

    __slots__ = ("_read", "_shared", "names", "seat")

    def __init__(self, seat: str, shared: _SharedEngine) -> None:
        self.seat = seat
        self.names: Mapping[str, str] = _NO_NAMES
        """Internal: the seats that go by another name at a table, for an advisor's words."""
        self._shared = shared
        self._read: dict[str, Json] | None = None

    @property
    def view(self) -> Json:
        return self._once("view", lambda: self._shared.engine.view(self.seat))

    @property
    def rules(self) -> Json:
        return self._once("rules", lambda: self._shared.engine.rules)

    @property
    def map(self) -> Json | None:
        board = self._shared.setup.board
        return None if board is None else self._once("map", board.dump)

    def _once(self, part: str, make: Callable[[], Json]) -> Json:
        read = self._read = self._read or {}
        if part not in read:
            read[part] = make()
        return read[part]

    def __reduce__(self) -> tuple[Any, ...]:
        return Seen, (self.seat, self._shared)

    def ask(self, draft: Mapping[str, Any] | None = None) -> Ask:
        """The draft's next open `field` and its `options`, or the finished `move`."""
        return ask(partial(self._shared.engine.compose, self.seat), draft or {})

    def imagine(self, seed: object = None) -> Match:
        """A match that fits the view, with dice of its own and secrets made up from the seed."""
        # A bot that shares its seed with the match must not foresee the real dice.
        secret = dice.new_secret(seed, "imagined dice")
        if seed is not None and not isinstance(seed, int):  # A compiled engine takes only an int.
            seed = seed.__index__() if hasattr(seed, "__index__") else int.from_bytes(secret)
        engine = self._shared.engine.imagine(self.seat, seed)
        return _Imagined(self._shared.setup, engine, dice.DiceSource(secret))

    def peek(self) -> Engine[Any]:
        """Internal: an engine to read at once and never to change, without rivals' secrets.

        An engine may have a `peek(role)` of its own, which is quicker than `imagine`.
        """
        engine: Any = self._shared.engine
        if engine.keeps_secrets():
            quick = getattr(engine, "peek", None)
            engine = quick(self.seat) if quick else engine.imagine(self.seat, 0)
        return cast("Engine[Any]", engine)

    def compose(self, pick: Pick) -> Json:
        """Internal: build a move by asking `pick` for each field, which is quicker than `ask`."""
        return self._shared.engine.compose(self.seat, pick)


class _Imagined(Match):
    __slots__ = ()

    def record(self) -> Json:
        raise ValueError("An imagined match has no record: nobody played its earlier moves.")
