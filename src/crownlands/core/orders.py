"""Orders: what a player tells a table to do for them. They only ever make ordinary moves.

A seat's orders are private, and are one JSON object with a key for each kind. `Game.orders` names
the module for each kind that a game has. Those modules are pure, and never change their arguments.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple, Protocol

from crownlands.core.match import Seen
from crownlands.core.shapes import Json

STANDING: Final = "standing"
"""The kind that is carried out as a seat ends its turn."""
DEFENCE: Final = "defence"
"""The kind that answers for a seat whose player is away. It is as secret as a sealed card."""


class Plan(NamedTuple):
    """What standing orders do next."""

    moves: Sequence[Json]
    """Legal one after another. One that calls for dice comes last."""
    orders: Json
    """The orders that remain after those moves."""
    stops: Sequence[str] = ()
    """Why the player must be asked before the turn ends, a sentence for each order that stopped.

    `orders` must remember each, for pages to show and so that it stops the turn only once.
    """


class Orders(Protocol):
    """What a module for any kind of orders provides. No orders are an empty object."""

    def revised(self, seen: Seen, orders: Json, edit: Json) -> Json:
        """The orders after an edit that a player sent. Raises IllegalMove or InvalidRecord."""


class StandingOrders(Orders, Protocol):
    """The module for orders that are carried out turn after turn."""

    def ends_turn(self, move: Json) -> bool:
        """Whether orders are carried out just before this move."""

    def after_move(self, seen: Seen, orders: Json, move: Json) -> Json:
        """The orders after a legal move that the player makes by hand. `seen` is from before it."""

    def carry_out(self, seen: Seen, orders: Json) -> Plan:
        """What to do now. It is asked again after its moves and any roll, until it has none.

        Outside the seat's turn it has no moves, and leaves the orders as they are.
        """


class DefenceOrders(Orders, Protocol):
    """The module for orders that answer the questions put to an absent player."""

    def covers(self, seen: Seen) -> bool:
        """Whether orders answer what the awaited seat is asked. It reads only what is public."""

    def answer(self, seen: Seen, orders: Json) -> Json:
        """A legal answer to a question that it `covers`. With no orders, it is a sensible one."""

    def in_person(self, orders: Json) -> bool:
        """Whether the player is waited for even while away, so that these answer only a skip."""

    def before_pass(self, seen: Seen) -> Json | None:
        """A move to make for a skipped seat before it passes, such as placing its income."""
