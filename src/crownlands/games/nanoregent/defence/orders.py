"""The shape of a seat's defence orders, and what makes them valid."""

from typing import Annotated, Final, Literal

import msgspec

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.prose import counted
from crownlands.core.shapes import Json, fit, quote, suggest
from crownlands.games.nanoregent.engine import burning
from crownlands.games.nanoregent.engine.moves import Whole
from crownlands.games.nanoregent.engine.ruleset import Rules

SENSIBLE: Final = "sensible"
"""Leaves a choice to the judgement of the `normal` bot."""

Strength = Literal["sensible", "all", "allow"] | Whole
"""How to meet an attack. A number is of the seat's own points, so 0 relies on pledges alone."""
Call = Literal["needed", "always", "never"]
"""When to call a pledge."""


class DefenceOrders(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a seat answers once the cards are sealed. With no field set, it is the default."""

    defend: Strength = SENSIBLE
    against: dict[str, Strength] = {}
    """The rivals who are met otherwise than `defend` says."""
    call: Call = "needed"
    friends: dict[str, Call] = {}
    """The rivals whose pledges are called otherwise than `call` says."""
    withdraw: Literal["sensible"] | Annotated[int, msgspec.Meta(ge=0, le=100)] = SENSIBLE
    """An opposed edict is withdrawn if its chance is under so many percent."""
    in_person: bool = False
    """Whether the table waits for the player, so that the rest applies only if they are skipped."""

    def strength_against(self, rival: str) -> Strength:
        return self.against.get(rival, self.defend)

    def call_on(self, friend: str) -> Call:
        return self.friends.get(friend, self.call)

    def dump(self) -> Json:
        """As a table stores them. `defend` is always there, so the default is not empty."""
        return {"defend": self.defend, **msgspec.to_builtins(self)}


def read(orders: object) -> DefenceOrders:
    """Orders from their JSON, or raise IllegalMove."""
    try:
        return fit(orders, DefenceOrders, "orders")
    except InvalidRecord as error:
        raise IllegalMove(str(error)) from None


def fewest_points(rules: Rules) -> int:
    """The smallest defence that a seat can make with no aid."""
    return burning.fewest_points(burning.defence_price(rules))


def check(orders: DefenceOrders, rules: Rules, rivals: list[str]) -> None:
    """Raise IllegalMove unless the orders name only rivals, and defences that the rules allow."""
    for seat in (*orders.against, *orders.friends):
        if seat not in rivals:
            raise IllegalMove(f"You have no rival {quote(seat)}. {suggest(seat, rivals)}")
    fewest = fewest_points(rules)
    for strength in (orders.defend, *orders.against.values()):
        if isinstance(strength, int) and 0 < strength < fewest:
            raise IllegalMove(f"A defence needs at least {counted(fewest, 'point')}.")
