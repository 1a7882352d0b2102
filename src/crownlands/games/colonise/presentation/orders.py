"""Getting an order ready: who goes on a march, what must be bought first, and why it is refused."""

from typing import NamedTuple

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise, formulas, marching
from crownlands.games.colonise.engine.state import Counts, Province, State, add, scaled
from crownlands.games.colonise.presentation import words


class Bill(NamedTuple):
    """A move that costs something, led by the purchases that make up for what is lacking."""

    moves: list[Json]
    cost: Counts
    lacking: Counts
    price: Counts

    @property
    def purchase(self) -> str:
        return f"{words.goods(self.lacking)} for {words.goods(self.price)}"


def why_not(state: State, *moves: Json) -> str | None:
    """The engine's reason, if it would refuse any of these moves in their order."""
    trial = Colonise(state.copy() if len(moves) > 1 else state)
    try:
        for move in moves[:-1]:
            trial.check(earlier := trial.read(move))
            trial.apply(earlier)
        trial.check(trial.read(moves[-1]))
    except IllegalMove as refusal:
        return str(refusal)
    return None


def cost_of(state: State, move: Json) -> Counts:
    """What a `build`, `upgrade`, `summon` or `buy` costs in all."""
    if move["do"] == "buy":
        each = formulas.price(state, move["by"], move["resource"])
    elif move["do"] == "summon":
        each = formulas.summon_cost(state, state.provinces[move["province"]], move["unit"])
    else:
        ask = formulas.upgrade_cost if move["do"] == "upgrade" else formulas.build_cost
        each = ask(state, state.provinces[move["province"]], move["building"])
    return scaled(each, move.get("count", 1))


def bill(state: State, move: Json) -> Bill | None:
    """The bill for a move that costs something. None if no purchase would make it legal."""
    seat, cost = state.turn, cost_of(state, move)
    stock = state.stocks[seat]
    lacking = {what: due - stock[what] for what, due in cost.items() if due > stock[what]}
    buys = [{"by": seat, "do": "buy", "resource": k, "count": n} for k, n in lacking.items()]
    if why_not(state, *buys, move):
        return None
    price: Counts = {}
    for buy in buys:
        add(price, cost_of(state, buy))
    return Bill([*buys, move], cost, lacking, price)


def verb_for(seat: str, target: Province) -> str:
    """What a march to the Province is called."""
    if target.army is not None:
        return "Attack" if target.army.owner != seat else "Join" if target.siege else "Move"
    return "Move" if target.owner in (None, seat) else "Besiege"


def whole_party(state: State, origin: Province) -> Counts:
    """Everyone who is ready to leave, less Heroes with no troop."""
    ready, rules = origin.army_of(state.turn).ready, state.rules
    if formulas.troops(state, ready):
        return dict(ready)
    return {kind: count for kind, count in ready.items() if kind in rules.settler_kinds}


def usual_party(state: State, origin: Province, target: Province) -> Counts:
    """The same, less any Settlers that troops would lead into a fight."""
    party, settlers = whole_party(state, origin), state.rules.settler_kinds
    if marching.hostile(state.turn, target) and target.owner and not origin.siege:
        return {kind: count for kind, count in party.items() if kind not in settlers} or party
    return party
