"""The rules, as a `crownlands.core.game.Engine`."""

from collections.abc import Iterable
from copy import deepcopy
from random import Random
from typing import Annotated, Self

import msgspec

from crownlands import IllegalMove, InvalidRecord
from crownlands.core.ask import Pick
from crownlands.core.events import Event
from crownlands.core.game import Setup, Throw
from crownlands.core.moves import Move, MoveReader
from crownlands.core.seats import DICE, check_seats
from crownlands.core.shapes import Json, fit

Count = Annotated[int, msgspec.Meta(ge=1, le=1000)]


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The values of `rules.toml`."""

    lots: Count
    die: Count
    purse: Count


class Roll(Move, tag="roll", frozen=True):
    """The die that says what the next lot is worth."""

    faces: list[int]


class Bid(Move, tag="bid", frozen=True):
    """A seat's sealed bid."""

    coins: int


_READER: MoveReader[Move] = MoveReader([Roll, Bid])


class Auction:
    """One running game."""

    officials: tuple[str, ...] = ()
    read = staticmethod(_READER.read)

    def __init__(self, rules: Rules, seats: tuple[str, ...], now: Json) -> None:
        self._rules, self._seats, self._now = rules, seats, deepcopy(now)

    @classmethod
    def start(cls, setup: Setup) -> Self:
        check_seats(setup.seats, 2, 4)
        if setup.position is not None:
            raise InvalidRecord("Auction cannot start from a position.")
        rules, seats = fit(setup.rules, Rules, "rules"), setup.seats
        held = {"purses": dict.fromkeys(seats, rules.purse), "scores": dict.fromkeys(seats, 0)}
        return cls(rules, seats, {"sold": 0, "worth": 0, "bids": {}, **held})

    @classmethod
    def restore(cls, setup: Setup, snapshot: Json, events: Iterable[Event]) -> Self:
        return cls(fit(setup.rules, Rules, "rules"), setup.seats, snapshot)

    @property
    def rules(self) -> Json:
        return msgspec.structs.asdict(self._rules)

    @property
    def awaiting(self) -> list[str]:
        if self._now["worth"]:
            return [seat for seat in self._seats if seat not in self._now["bids"]]
        return [DICE] if self._now["sold"] < self._rules.lots else []

    @property
    def winners(self) -> list[str]:
        return [] if self.awaiting else self._highest(self._now["scores"])

    def check(self, move: Move) -> None:
        if move.by not in self.awaiting or isinstance(move, Roll) != (move.by == DICE):
            raise IllegalMove("That move is not awaited.")
        if isinstance(move, Roll) and move.faces not in ([face] for face in self.throw().faces):
            raise IllegalMove(f"The roll is one number from 1 to {self._rules.die}.")
        if isinstance(move, Bid) and not 0 <= move.coins <= self._now["purses"][move.by]:
            raise IllegalMove(f"Bid from 0 to {self._now['purses'][move.by]} coins.")

    def apply(self, move: Move) -> list[Event]:
        now = self._now
        if isinstance(move, Roll):
            now["worth"] = move.faces[0]
            return [Event("offered", "A1", None, {"lot": now["sold"] + 1, "worth": now["worth"]})]
        assert isinstance(move, Bid)
        now["bids"][move.by] = move.coins
        sealed = Event("sealed", "A2", move.by, {})
        return [sealed] if self.awaiting else [sealed, self._sell()]

    def compose(self, seat: str, pick: Pick) -> Json:
        verb = pick("do", ["roll" if seat == DICE else "bid"] if seat in self.awaiting else [])
        if verb == "roll":
            return {"by": seat, "do": verb, "faces": [pick("faces.0", self.throw().faces)]}
        return {
            "by": seat,
            "do": verb,
            "coins": pick("coins", range(self._now["purses"][seat] + 1)),
        }

    def throw(self) -> Throw:
        return Throw(1, range(1, self._rules.die + 1))

    def question(self, role: str) -> str | None:
        return f"lot-{self._now['sold'] + 1}" if role in self.awaiting else None

    def state(self) -> Json:
        return deepcopy(self._now)

    snapshot = state

    def view(self, role: str) -> Json:
        bids = {seat: coins if seat == role else None for seat, coins in self._now["bids"].items()}
        return self.state() | {"bids": bids}

    def keeps_secrets(self) -> bool:
        return bool(self._now["bids"])

    def copy(self) -> Self:
        return type(self)(self._rules, self._seats, self._now)

    def imagine(self, role: str, seed: int | None) -> Self:
        luck, view = Random(seed), self.view(role)
        for seat in self._seats:
            if seat in view["bids"] and seat != role:
                view["bids"][seat] = luck.randint(0, view["purses"][seat])
        return type(self)(self._rules, self._seats, view)

    def _sell(self) -> Event:
        now, bids = self._now, self._now["bids"]
        buyers = self._highest(bids)
        for seat in self._seats:
            now["purses"][seat] -= bids[seat]
            now["scores"][seat] += now["worth"] * (seat in buyers)
        now.update(sold=now["sold"] + 1, worth=0, bids={})
        facts = {"buyers": buyers, "coins": bids[buyers[0]]}
        return Event("sold", "A3", None, facts, reveals=True)

    def _highest(self, amounts: dict[str, int]) -> list[str]:
        return [seat for seat in self._seats if amounts[seat] == max(amounts.values())]
