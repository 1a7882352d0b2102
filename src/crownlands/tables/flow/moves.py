"""The changes that players make at a table: moves, undoing them, and choosing arms."""

from dataclasses import replace

import msgspec

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json
from crownlands.core.text import distinct_names
from crownlands.tables.change import Change
from crownlands.tables.flow import closing, holds, orders
from crownlands.tables.log import capacity
from crownlands.tables.log.history import LogEntry
from crownlands.tables.options import arms_of


def play(change: Change, *moves: Json) -> None:
    """Make the actor's moves, all or none, and roll what is due. One undo takes them all back.

    Standing orders are carried out before a move that ends the turn. If one stops to ask, what
    they have done stands, and the turn does not end.
    """
    _check_begun(change)
    for move in moves:
        _check_not_held(change, move)
        if not closing.keep_back(change, made := {**move, "by": change.by.role}):
            orders.play(change, made)
        change.roll_what_is_due()
    game = change.table.setup.game
    distinct_names.check_founded(game, change.before.match.engine, change.match.engine)


def press(change: Change, *steps: Json) -> None:
    """Do what one press of a player asks: moves, and among them any edits to their orders."""
    _check_begun(change)
    for step in steps:
        if change.table.setup.game.orders and step.get("do") == orders.GIVING["do"]:
            orders.give(change, step)
        else:
            play(change, step)


def _check_begun(change: Change) -> None:
    if change.options.gathering:
        raise IllegalMove("The game has not begun: the host is waiting for guests.")


def _check_not_held(change: Change, move: Json) -> None:
    game = change.table.setup.game
    if point := holds.held_at(game, change.match.engine, change.options):
        held = holds.points_of(game)[point]
        if move.get("do") == held.verb:
            raise IllegalMove(f"The game master is holding {held.words} until they are ready.")


def undo(change: Change) -> None:
    """Take back the actor's last order, or their last move with all that was made with it."""
    seat, history = change.by.role, change.before.history
    if history.undoes_orders(seat) and not change.match.over:
        orders.take_back(change)
        return
    if reason := change.before.why_no_undo(seat):
        raise IllegalMove(reason)
    line = history.line
    while line[-1].joined and not replace(history, line=line[:-1]).why_no_undo(seat):
        line = line[:-1]
    kept, undone = line[-2:]
    change.go_back(kept)
    change.add(LogEntry(change.seq, undone.by, back_to=kept.seq, only=undone.only))


def choose_arms(change: Change, wanted: int) -> None:
    """Give the actor's seat other arms. A seat that bore them gets its old ones."""
    seat, options, match = change.by.role, change.options, change.before.match
    history = change.before.history
    capacity.check_unnoted(history)
    arms = arms_of(change.table.setup.seats, options)
    bearer = next((other for other in arms if arms[other] == wanted), seat)
    if seat not in arms or history.made_by(seat):
        raise IllegalMove("Arms are chosen before a seat’s first move.")
    if bearer != seat and bearer not in options.bots and bearer not in match.awaiting:
        raise IllegalMove(f"{bearer} already bears those arms.")
    swapped = {**arms, bearer: arms[seat], seat: wanted}
    change.note(options=msgspec.structs.replace(options, arms=swapped))
