"""The moves that no person makes: bots' moves and remarks, and what the steward does."""

import itertools
import logging
import secrets
from weakref import WeakKeyDictionary, WeakSet

from crownlands import catalog
from crownlands.bots.random import RandomBot
from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json
from crownlands.tables.bots.pool import BotWorker
from crownlands.tables.bots.protocol import BotSpec
from crownlands.tables.errors import Stale
from crownlands.tables.flow.steward import routine_move, steward_of
from crownlands.tables.pending import PendingEntries
from crownlands.tables.table import Table, TableState
from crownlands.workers.process import Lost

log = logging.getLogger(__name__)

PATIENCE = 500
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
    return _quiet_at.get(table) == table.now.history.last


class BotRun:
    """The automatic moves at one table, from its waking until it is quiet again."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.made = 0
        self._minds: dict[str, BotSpec] = {}
        self._silent: set[BotSpec] = set()
        """Bots that are not asked to react."""
        self._benched: set[BotSpec] = set()
        """Bots that hung or died. Asking again at every move would hold the game up."""

    @property
    def has_people(self) -> bool:
        now = self.table.now
        return any(place not in now.history.options.bots for place in now.places)

    @property
    def is_slow(self) -> bool:
        """Whether a bot here may think for long: `hard` does, and a user's own may."""
        levels = self.table.options.bots.values()
        return self.table in _slow or any(level == "hard" or ":" in level for level in levels)

    def move_once(self, thinker: BotWorker) -> bool:
        """Make one move if any is due, and say whether there may be more."""
        table, now = self.table, self.table.now
        if now.history.options.gathering:
            return False
        move = self._remark(now, thinker) or _routine(table, now) or self._choice(now, thinker)
        if move is None:
            _quiet_at[table] = now.history.last
            return False
        self.made += 1
        seat = move["by"]
        question = now.question(seat)

        def plan(later: TableState) -> PendingEntries:
            # While the bot thought, its seat may have been taken back, or the game rewound.
            same = later.history.notes == now.history.notes
            if not same or (question is None and later.history.last != now.history.last):
                raise Stale
            return table.played(later, seat, move)

        return table.change(seat, plan, question)["outcome"] != "illegal" or table.now is not now

    def _remark(self, now: TableState, thinker: BotWorker) -> Json | None:
        """A move that nobody waits for. It comes first, so that a story follows its edict."""
        for seat in filter(now.match.seats.__contains__, now.history.options.bots):
            mind = self._mind(now, seat)
            if mind not in self._silent and (move := self._ask(thinker, mind, now, awaited=False)):
                return move
        return None

    def _choice(self, now: TableState, thinker: BotWorker) -> Json | None:
        seat = next((seat for seat in now.match.awaiting if seat in now.history.options.bots), None)
        if seat is None:
            return None
        move = self._ask(thinker, self._mind(now, seat), now, awaited=True)
        return move or RandomBot().choose(now.match.seen_by(seat))

    def _mind(self, now: TableState, seat: str) -> BotSpec:
        level = catalog.bot_in_play(self.table.setup.game, now.history.options.bots[seat])
        if seat not in self._minds or self._minds[seat].level != level:
            self._minds[seat] = BotSpec(seat, level, secrets.randbits(32), next(_serials))
        return self._minds[seat]

    def _ask(
        self, thinker: BotWorker, mind: BotSpec, now: TableState, *, awaited: bool
    ) -> Json | None:
        """The bot's move, if it gives a legal one."""
        if mind in self._benched or _goes_in_circles(now, mind.seat):
            return None
        try:
            thought = thinker.think(mind, now.match, awaited=awaited)
            if thought.seconds > BRIEF:
                _slow.add(self.table)
            if not thought.reacts:
                self._silent.add(mind)
            if thought.move is not None:
                move = {**thought.move, "by": mind.seat}
                now.match.check(move)
                return move
            fault = thought.fault or ("It gave no move." if awaited else None)
        except IllegalMove as refusal:
            fault = f"Its move was illegal. {refusal}"
        except Lost:
            self._benched.add(mind)
            _slow.add(self.table)
            fault = "It ran out of time, or its process ended."
        if fault is not None:
            if not awaited:
                self._silent.add(mind)
            outcome = "a legal move is made for it at random" if awaited else "it is passed over"
            log.error("The bot %r failed, so %s. %s", mind.level, outcome, fault)
        return None


def _goes_in_circles(now: TableState, seat: str) -> bool:
    line = now.history.line
    return len(line) >= PATIENCE and all(line[-n].by == seat for n in range(1, PATIENCE + 1))


def _routine(table: Table, now: TableState) -> Json | None:
    for role in now.match.awaiting:
        if move := routine_move(now.match, table.setup, now.history.options, role):
            return move
    return None
