"""Red's standing orders in a small position, used as a table uses them."""

from itertools import pairwise

import crownlands
from crownlands.games.colonise.standing import running, table
from crownlands.games.colonise.standing.orders import read
from tests.games.colonise.engine.scenes import next_turn, scene


def position_on(roads=(), **position):
    """A `scene`, or the same on a map of roads, each a string of Provinces."""
    if not roads:
        return scene(**position)
    borders = [list(pair) for road in roads for pair in pairwise(road)]
    return crownlands.load(scene(**position).record() | {"map": {"borders": borders}})


class Player:
    """Gives red's orders and makes its moves."""

    def __init__(self, **position):
        self.match, self.orders = position_on(**position), {}

    def order(self, verb, **fields):
        self.orders = table.revised(self.match.seen_by("red"), self.orders, {"do": verb, **fields})

    def send(self, origin, to, **fields):
        self.order("send", **{"from": origin, "to": to}, **fields)

    def play(self, verb, **fields):
        move = {"by": "red", "do": verb, **fields}
        self.orders = table.after_move(self.match.seen_by("red"), self.orders, move)
        self.match.play(move)

    def meanwhile(self, **position):
        """Keep the orders, in a position that has changed."""
        self.match = position_on(round=self.match.engine.field.round, **position)

    @property
    def preview(self):
        return running.preview(self.match.engine.field, "red", read(self.orders))

    def carry_out(self):
        plan = table.carry_out(self.match.seen_by("red"), self.orders)
        for move in plan.moves:
            self.match.play(move)
        self.orders = plan.orders
        return plan

    def turn(self):
        """The moves that the orders make as the turn ends, each as a few words."""
        moves = self.carry_out().moves
        next_turn(self.match)
        keys = ("do", "building", "unit", "province", "to")
        return [" ".join(move[key] for key in keys if key in move) for move in moves]
