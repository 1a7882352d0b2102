"""A game unlike Colonise: no map, sealed bids, moves out of turn, and no end by default."""

from copy import deepcopy
from random import Random

from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.game import Game, Throw
from crownlands.core.moves import Move, MoveReader
from crownlands.core.prose import sentence

FUDGE = (-1, 0, 1)


class Bid(Move, tag="bid", frozen=True):
    amount: int


class Roll(Move, tag="roll", frozen=True):
    faces: list[int]


class Boast(Move, tag="boast", frozen=True):
    text: str


READER = MoveReader([Bid, Roll, Boast])


class Bidding:
    officials = ("gm",)

    def __init__(self, setup, snapshot=None, events=()):
        self.setup = setup
        fresh = {"round": 1, "bids": {}, "scores": dict.fromkeys(setup.seats, 0), "boast": ""}
        self.now = deepcopy(snapshot or fresh)

    @property
    def rules(self):
        return dict(self.setup.rules)

    @property
    def awaiting(self):
        if 0 < self.rules["rounds"] < self.now["round"]:
            return []
        return [seat for seat in self.setup.seats if seat not in self.now["bids"]] or ["dice"]

    @property
    def winners(self):
        return [] if self.awaiting else [max(self.setup.seats, key=self.now["scores"].get)]

    def read(self, move):
        return READER.read(move)

    def respell(self, move):
        return READER.respell(move)

    def verbs(self, role):
        if role == "dice":
            return ["roll"] if self.awaiting == ["dice"] else []
        if role in self.setup.seats and self.awaiting not in ([], ["dice"]):
            return ["bid", "boast"]
        return ["boast"] if role in (*self.setup.seats, "gm") else []

    def check(self, move):
        if move.__struct_config__.tag not in self.verbs(move.by):
            raise IllegalMove("Not now.")
        if isinstance(move, Bid) and not 0 <= move.amount <= self.rules["top_bid"]:
            raise IllegalMove("That bid is out of range.")
        if isinstance(move, Roll) and (len(move.faces) != 2 or set(move.faces) - set(FUDGE)):
            raise IllegalMove("Roll two dice.")

    def apply(self, move):
        match move:
            case Bid():
                self.now["bids"][move.by] = move.amount
                return [Event("bid", "B1", move.by, {"amount": move.amount}, only=[move.by])]
            case Boast():
                self.now["boast"] = move.text
                return []
        bids, self.now["bids"] = self.now["bids"], {}
        for seat, amount in bids.items():
            self.now["scores"][seat] += amount * sum(move.faces)
        self.now["round"] += 1
        return [Event("opened", "B2", None, bids, reveals=True)]

    def compose(self, seat, pick):
        move = {"by": seat, "do": pick("do", self.verbs(seat))}
        if move["do"] == "roll":
            return move | {"faces": [pick("first", FUDGE), pick("second", FUDGE)]}
        if move["do"] == "bid":
            return move | {"amount": pick("amount", range(self.rules["top_bid"] + 1))}
        return move | {"text": f"{seat} will win."}

    def throw(self):
        return Throw(2, FUDGE)

    def question(self, role):
        return f"round-{self.now['round']}" if role in self.awaiting else None

    def state(self):
        return deepcopy(self.now)

    snapshot = state

    def view(self, role):
        bids = {
            seat: bid if role in (seat, "gm") else "?" for seat, bid in self.now["bids"].items()
        }
        return self.state() | {"bids": bids}

    def keeps_secrets(self):
        return bool(self.now["bids"])

    def copy(self):
        return type(self)(self.setup, self.now)

    def imagine(self, role, seed):
        rng, view = Random(seed), self.view(role)
        for seat, bid in view["bids"].items():
            view["bids"][seat] = rng.randint(0, self.rules["top_bid"]) if bid == "?" else bid
        return type(self)(self.setup, view)


def tell(event, reader):
    return sentence("{kind}", {"kind": event.kind})


def chapter(event):
    return None


def describe(move):
    return move["do"]


GAME = Game("bidding", "Bidding", __name__, 1, False, Bidding, Bidding, {}, __name__)
