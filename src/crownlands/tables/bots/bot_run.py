"""The moves that no person makes: bots' moves and remarks, and what the steward does."""

import itertools
import logging
from weakref import WeakKeyDictionary, WeakSet

from crownlands import catalog
from crownlands.bots.random import RandomBot
from crownlands.bots.seeds import bot_seed
from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json
from crownlands.tables.bots.worker import BotSpec, BotWorker
from crownlands.tables.change import Actor, Change
from crownlands.tables.errors import Stale
from crownlands.tables.flow import moves, surrender
from crownlands.tables.flow.steward import routine_move, steward_of
from crownlands.tables.state import TableState
from crownlands.tables.table import Table
from crownlands.workers.process import Lost

log = logging.getLogger(__name__)

CIRCLING = 500
"""Moves in a row after which a bot is taken to be going round in circles."""
BRIEF = 0.1
"""The most CPU seconds that a quick bot takes over a move."""

_quiet_at: WeakKeyDictionary[Table, int] = WeakKeyDictionary()
_slow: WeakSet[Table] = WeakSet()
"""Where a bot has been seen to think for longer than that."""
_serials = itertools.count()


def is_quiet(table: Table) -> bool:
    """Whether it is known that nothing will happen until a person acts."""
    if table.options.gathering:
        return True
    if not table.options.bots and steward_of(table.setup, table.options) is None:
        return True
    return _quiet_at.get(table) == table.state.history.activity


class BotRun:
    """The automatic moves at one table, from its waking until it is quiet again."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.made = 0
        self._specs: dict[str, BotSpec] = {}
        self._silent: set[BotSpec] = set()
        """Bots that are not asked to react."""
        self._benched: set[BotSpec] = set()
        """Bots that hung or died. Asking again at every move would hold the game up."""

    @property
    def has_people(self) -> bool:
        state = self.table.state
        return any(place not in state.history.options.bots for place in state.places)

    @property
    def is_slow(self) -> bool:
        """Whether a bot here may think for long: `hard` does, and a user's own may."""
        levels = self.table.options.bots.values()
        return self.table in _slow or any(level == "hard" or ":" in level for level in levels)

    def move_once(self, worker: BotWorker) -> bool:
        """Make one move if any is due, and say whether there may be more."""
        table, state = self.table, self.table.state
        if state.history.options.gathering:
            return False
        move = self._remark(state, worker)
        if move is None and not state.held:
            move = _routine(table, state) or self._choice(state, worker)
        if move is None:
            _quiet_at[table] = state.history.activity
            return False
        self.made += 1
        seat = move["by"]
        question = state.question(seat)

        def play_unless_late(change: Change) -> None:
            # While the bot thought, its seat may have been taken back, or the game rewound.
            then, later = state.history, change.before.history
            if later.notes != then.notes or (question is None and later.activity != then.activity):
                raise Stale
            moves.play(change, move)

        result = table.write(Actor(seat, kind="bot"), play_unless_late, question=question)
        return result["outcome"] != "illegal" or table.state is not state

    def _remark(self, state: TableState, worker: BotWorker) -> Json | None:
        """A move that nobody waits for. It comes first, so that a story follows its edict."""
        for seat in filter(state.match.seats.__contains__, state.history.options.bots):
            spec = self._spec(state, seat)
            if spec not in self._silent and (move := self._ask(worker, spec, state, awaited=False)):
                return move
        return None

    def _choice(self, state: TableState, worker: BotWorker) -> Json | None:
        bots = state.history.options.bots.keys() - state.ready.keys()
        seat = next(filter(bots.__contains__, state.match.awaiting), None)
        if seat is None:
            return None
        if resignation := surrender.resignation(state, seat):
            return resignation
        move = self._ask(worker, self._spec(state, seat), state, awaited=True)
        return move or RandomBot().choose(state.match.seen_by(seat))

    def _spec(self, state: TableState, seat: str) -> BotSpec:
        level = catalog.bot_in_play(self.table.setup.game, state.history.options.bots[seat])
        if seat not in self._specs or self._specs[seat].level != level:
            seed = bot_seed(self.table.setup.scenario, seat)
            self._specs[seat] = BotSpec(seat, level, seed, next(_serials))
        return self._specs[seat]

    def _ask(
        self, worker: BotWorker, spec: BotSpec, state: TableState, *, awaited: bool
    ) -> Json | None:
        """The bot's move, if it gives a legal one."""
        if spec in self._benched or _goes_in_circles(state, spec.seat):
            return None
        try:
            reply = worker.think(spec, state.match, awaited=awaited)
            if reply.seconds > BRIEF:
                _slow.add(self.table)
            if not reply.reacts:
                self._silent.add(spec)
            if reply.move is not None:
                move = {**reply.move, "by": spec.seat}
                state.match.check(move)
                return move
            fault = reply.fault or ("It gave no move." if awaited else None)
        except IllegalMove as refusal:
            fault = f"Its move was illegal. {refusal}"
        except Lost:
            self._benched.add(spec)
            _slow.add(self.table)
            fault = "It ran out of time, or its process ended."
        if fault is not None:
            if not awaited:
                self._silent.add(spec)
            outcome = "a legal move is made for it at random" if awaited else "it is passed over"
            log.error("The bot %r failed, so %s. %s", spec.level, outcome, fault)
        return None


def _goes_in_circles(state: TableState, seat: str) -> bool:
    line = state.history.line
    return len(line) >= CIRCLING and all(line[-n].by == seat for n in range(1, CIRCLING + 1))


def _routine(table: Table, state: TableState) -> Json | None:
    for role in state.match.awaiting:
        if move := routine_move(state.match, table.setup, state.history.options, role):
            return move
    return None
