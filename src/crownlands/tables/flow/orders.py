"""A seat's private orders at a table: keeping them, and making the moves that they call for."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import msgspec

from crownlands import catalog
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.game import Game
from crownlands.core.match import refusal
from crownlands.core.orders import DEFENCE, STANDING, DefenceOrders, Orders, StandingOrders
from crownlands.core.shapes import Json, plain_copy, quote
from crownlands.tables.log import capacity
from crownlands.tables.log.history import NOBODY, History, LogEntry
from crownlands.tables.log.orders import OrdersWritten
from crownlands.tables.state import TableState

if TYPE_CHECKING:
    from crownlands.tables.change import Change

GIVING = {"do": "orders"}
"""Marks an edit to orders among the moves that a page sends."""
MAX_BYTES = 16_000
"""Of one seat's orders."""
MAX_MOVES = 500
"""That orders make in one commit. Any more wait for the next."""


def give(change: "Change", sent: Json) -> None:
    """Edit the actor's orders, with an edit under each kind's name. `now` also carries them out."""
    seat, game = change.by.role, change.table.setup.game
    if seat not in change.match.seats or seat in change.options.bots:
        raise IllegalMove("Only a seat that a person plays can be given orders.")
    if change.before.match.over:
        raise IllegalMove("The game is over.")
    if change.match.over:  # By a move of the same press, which must stand.
        return
    held = orders = _held(change, seat)
    for kind in sent.keys() - {"by", "do", "now"}:
        if kind not in game.orders:
            raise IllegalMove(f"{game.title} has no {quote(kind)} orders.")
        if not isinstance(edit := sent[kind], dict):
            raise IllegalMove(f"Orders must be a table of keys and values, not {quote(edit)}.")
        part: Orders = catalog.part(game.orders[kind])
        try:
            seen = change.match.seen_by(seat)
            revised = part.revised(seen, held.get(kind, {}), plain_copy(edit, "orders"))
        except InvalidRecord as error:
            raise IllegalMove(str(error)) from None
        orders = orders | {kind: revised}
    if _size(game, orders) > max(MAX_BYTES, _size(game, held)):
        raise IllegalMove(f"Your orders would pass the limit of {MAX_BYTES:,} bytes. Cancel some.")
    if _keep(change, seat, orders):
        capacity.check_ordering(change.before.used, seat)
    if sent.get("now"):
        carry_out(change, seat)


def play(change: "Change", move: Json) -> None:
    """Make a player's own move, after the standing orders that go before it, unless one stops."""
    seat, game = move["by"], change.table.setup.game
    if STANDING not in _held(change, seat) or seat in change.options.bots:
        change.play_joined(seat, move)
        return
    change.match.check(move)
    part = _standing(game)
    if part.ends_turn(move) and not (carry_out(change, seat) and not refusal(change.match, move)):
        return
    held, seen = _held(change, seat), change.match.seen_by(seat)
    change.play_joined(seat, move)
    if STANDING in held:
        made = change.entries[-1].move or move
        _keep(change, seat, held | {STANDING: part.after_move(seen, held[STANDING], made)})


def carry_out(change: "Change", seat: str) -> bool:
    """Make the moves of the seat's standing orders, and say whether none stopped to ask."""
    clear, limit = True, change.seq + MAX_MOVES
    while STANDING in (held := _held(change, seat)) and change.seq < limit:
        if seat not in change.match.awaiting:
            break
        plan = _standing(change.table.setup.game).carry_out(
            change.match.seen_by(seat), held[STANDING]
        )
        for move in plan.moves:
            change.play_joined(seat, move)
        # Before any roll, since an undo goes back no further than that.
        changed = _keep(change, seat, held | {STANDING: plan.orders})
        change.roll_what_is_due()
        # A stop that changes nothing has been put before, and must not keep the turn for ever.
        clear = clear and not (plan.stops and changed)
        if not plan.moves:
            break
    return clear


def skip(change: "Change", seat: str) -> bool:
    """Do what an awaited role's orders call for as it is skipped. Say whether that answered for it.

    If not, it may still have to pass. Orders that would stop to ask wait for the next turn.
    """
    game = change.table.setup.game
    carry_out(change, seat)
    if DEFENCE not in game.orders or seat not in change.match.seats:
        return False
    part = _defence(game)
    while seat in change.match.awaiting and (move := part.before_pass(change.match.seen_by(seat))):
        change.play(seat, move)
    if answers := seat in change.match.awaiting and part.covers(change.match.seen_by(seat)):
        _answer(change, seat)
    return answers


def answerable(state: TableState) -> list[str]:
    """The awaited seats that the table answers for as soon as their players are away.

    It shows who has orders, so no page may depend on it but the seat's own.
    """
    if DEFENCE not in state.match.setup.game.orders:
        return []
    return [seat for seat in state.awaited if _delegates(state, seat) and state.covered(seat)]


def _delegates(state: TableState, seat: str) -> bool:
    history = state.history
    # With a fixed deadline all are treated alike, so that timing shows nothing of their orders.
    if history.options.schedule:
        return True
    given = history.orders_of(seat).get(DEFENCE)
    if given and not _defence(state.match.setup.game).in_person(given):
        return True
    # A guest who was skipped is not waited for at every question. A program is never a guest.
    if seat not in history.options.guests:
        return False
    since = history.moved_for_since(seat)
    own = (e for e in reversed(history.line) if e.by == seat and (e.note or not e.answered))
    last = next(own, None)
    return last is not None and last.note is not None and last.seq > since


def answer_for_absent(change: "Change", absent: Collection[str]) -> None:
    """Answer for these seats by their orders, until the game needs someone else."""
    limit = change.seq + MAX_MOVES
    while change.seq < limit and (due := [s for s in answerable(change.preview()) if s in absent]):
        _answer(change, due[0])
        change.roll_what_is_due()


def _answer(change: "Change", seat: str) -> None:
    given, seen = _held(change, seat).get(DEFENCE, {}), change.match.seen_by(seat)
    change.play(seat, _defence(change.table.setup.game).answer(seen, given))
    change.amend(answered="orders" if given else "default")


def sealed_with(change: "Change", move: LogEntry) -> None:
    """Write again the orders that came with a move, which a rewind has just made again."""
    history = change.before.history
    if move.by and move.seq > history.moved_for_since(move.by):
        for writing in history.orders.standing.get(move.by, ()):
            if writing.joined and writing.seq == move.seq + 1:
                _write(change, OrdersWritten(move.by, writing.orders), joined=True)


def take_back(change: "Change") -> None:
    """Undo the orders that the actor last gave."""
    _write(change, OrdersWritten(change.by.role), joined=False)


def next_due(state: TableState) -> float | None:
    """When the server must next look at the table. It is at once while orders may answer."""
    if state.goes_on_alone or answerable(state):
        return 0.0
    return min(state.history.due.values(), default=None)


def answered_for(history: History, seat: str) -> list[LogEntry]:
    """The moves that stand and that the table made for the seat's present holder."""
    since = history.moved_for_since(seat)
    return [e for e in history.line if e.answered and e.by == seat and e.seq > since]


def _held(change: "Change", seat: str) -> Json:
    """The seat's orders, with this change's entries so far."""
    for entry in reversed(change.entries):
        if entry.orders and entry.orders.seat == seat:
            return entry.orders.orders or {}
    return change.before.history.orders_of(seat)


def _keep(change: "Change", seat: str, orders: Json) -> bool:
    """Write the seat's orders unless they are as before, and say whether they were written."""
    orders = {kind: each for kind, each in orders.items() if each}
    if orders == _held(change, seat):
        return False
    written = OrdersWritten(seat, orders)
    if change.entries and (last := change.entries[-1].orders) and last.seat == seat:
        change.amend(orders=written)  # One press is one writing, for one Undo.
    else:
        _write(change, written, joined=bool(change.entries))
    return True


def _write(change: "Change", written: OrdersWritten, *, joined: bool) -> None:
    # Not in the seat's own name, as a later holder of the seat could then count them.
    change.add(LogEntry(change.seq, joined=joined, orders=written, only=[NOBODY]))


def _size(game: Game, orders: Json) -> int:
    return len(msgspec.json.encode([orders.get(kind) for kind in game.orders]))


def _standing(game: Game) -> StandingOrders:
    part: StandingOrders = catalog.part(game.orders[STANDING])
    return part


def _defence(game: Game) -> DefenceOrders:
    part: DefenceOrders = catalog.part(game.orders[DEFENCE])
    return part
