"""The moves that no person makes: bots' moves and remarks, and what the steward does."""

import logging
import secrets
from weakref import WeakKeyDictionary

from crownlands import catalog
from crownlands.bots import Bot
from crownlands.bots.random import RandomBot
from crownlands.core.shapes import Json
from crownlands.tables.steward import steward_of
from crownlands.tables.table import Standing, Table

log = logging.getLogger(__name__)

PATIENCE = 500
"""Moves in a row after which a bot is taken to be going round in circles."""

_quiet_at: WeakKeyDictionary[Table, int] = WeakKeyDictionary()


def is_quiet(table: Table) -> bool:
    """Whether it is known that nothing will happen until a person acts."""
    if table.options.gathering:
        return True
    if not table.options.bots and steward_of(table.setup, table.options) is None:
        return True
    return _quiet_at.get(table) == table.now.history.last


def move_once(table: Table, bots: dict[str, Bot]) -> bool:
    """Make one move if any is due, and say whether there may be more."""
    now = table.refresh()
    move = _remark(table, now, bots) or _routine(table, now) or _choice(table, now, bots)
    if move is None:
        _quiet_at[table] = now.history.last
        return False
    return table.submit(move["by"], move, now.question(move["by"]))["outcome"] != "illegal"


def _bot(table: Table, now: Standing, seat: str, bots: dict[str, Bot]) -> Bot:
    recent = now.history.line[-PATIENCE:]
    if len(recent) == PATIENCE and all(entry.by == seat for entry in recent):
        raise RuntimeError("The bot does not stop moving.")
    kind = catalog.bot_class(table.setup.game, now.history.options.bots[seat])
    if type(bots.get(seat)) is not kind:
        bots[seat] = kind(seed=secrets.randbits(32))
    return bots[seat]


def _checked(now: Standing, seat: str, move: Json) -> Json:
    move = {**move, "by": seat}
    now.match.check(move)
    return move


def _remark(table: Table, now: Standing, bots: dict[str, Bot]) -> Json | None:
    """A move that nobody waits for. It comes first, so that a story follows its edict."""
    for seat in filter(now.match.seats.__contains__, now.history.options.bots):
        try:
            react = getattr(_bot(table, now, seat, bots), "react", None)
            if react is not None and (move := react(now.match.seen_by(seat))):
                return _checked(now, seat, move)
        except Exception:
            log.exception("A bot failed to react, and is passed over.")
    return None


def _routine(table: Table, now: Standing) -> Json | None:
    options = now.history.options
    steward = steward_of(table.setup, options)
    for seat in now.match.awaiting:
        if steward is not None and seat in table.setup.seats and seat not in options.bots:
            move = steward.routine(now.match.seen_by(seat), freely=options.assist == "full")
            if move is not None:
                return move
    return None


def _choice(table: Table, now: Standing, bots: dict[str, Bot]) -> Json | None:
    seat = next((seat for seat in now.match.awaiting if seat in now.history.options.bots), None)
    if seat is None:
        return None
    seen = now.match.seen_by(seat)
    try:
        return _checked(now, seat, _bot(table, now, seat, bots).choose(seen))
    except Exception:
        log.exception("A bot failed, so a legal move is made for it at random.")
        return RandomBot().choose(seen)
