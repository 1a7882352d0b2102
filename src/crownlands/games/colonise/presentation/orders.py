"""Getting an order ready: who goes on a march, what must be bought first, and why it is refused."""

from typing import NamedTuple

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise, formulas
from crownlands.games.colonise.engine.state import Counts, Province, State, add, scaled
from crownlands.games.colonise.engine.ways import Via, hostile, routes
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
    try:
        trial = Colonise(after(state, *moves[:-1]) if len(moves) > 1 else state)
        trial.check(trial.read(moves[-1]))
    except IllegalMove as refusal:
        return str(refusal)
    return None


def after(state: State, *moves: Json) -> State:
    """A copy of the game, with these moves checked and played."""
    trial = Colonise(state.copy())
    for move in map(trial.read, moves):
        trial.check(move)
        trial.apply(move)
    return trial.field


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
    cost, stock = cost_of(state, move), state.stocks[state.turn]
    lacking = {what: due - stock[what] for what, due in cost.items() if due > stock[what]}
    return shopping(state, lacking, move, cost=cost)


def shopping(state: State, lacking: Counts, *then: Json, cost: Counts) -> Bill | None:
    """The bill for buying what is lacking, before any other moves. None if one is illegal."""
    buys = [{"by": state.turn, "do": "buy", "resource": k, "count": n} for k, n in lacking.items()]
    if why_not(state, *buys, *then):
        return None
    price: Counts = {}
    for buy in buys:
        add(price, cost_of(state, buy))
    return Bill([*buys, *then], cost, lacking, price)


def verb_for(seat: str, target: Province) -> str:
    """What a march to the Province is called."""
    if target.garrison:
        return "Attack"
    if target.army is not None:
        return "Attack" if target.army.owner != seat else "Join" if target.siege else "Move"
    return "Move" if target.owner in (None, seat) else "Besiege"


def ways(state: State, origin: Province) -> dict[str, list[Via]]:
    """Where some party of the army may go: for each Province, the shortest way from each side.

    The side matters after a fight, since the party goes back to the last Province that it left.
    """
    assert origin.army is not None
    sides: dict[str, dict[Via, Via]] = {}
    for kind in led(state, origin.army.ready):
        if state.rules.units[kind].role != "hero":
            for name, vias in routes(state, origin.army.owner, origin, {kind: 1}).items():
                for via in vias:
                    sides.setdefault(name, {}).setdefault(via[-1:], via)
    found = {name: sorted(sides[name].values(), key=len) for name in sorted(sides)}
    return dict(sorted(found.items(), key=lambda each: len(each[1][0])))


def keeping_up(state: State, units: Counts, borders: int) -> Counts:
    """Those who can cross so many borders in one move. Heroes keep up with any troop."""
    return {
        kind: count
        for kind, count in units.items()
        if state.rules.units[kind].role == "hero" or formulas.speed(state, {kind: 1}) >= borders
    }


def whole_party(state: State, origin: Province) -> Counts:
    """Everyone who is ready to leave, less Heroes with no troop."""
    return led(state, origin.army_of(state.turn).ready)


def usual_party(state: State, origin: Province, target: Province, via: Via = ()) -> Counts:
    """The same, less those too slow for the way, and Settlers whom troops would lead to a fight."""
    party = led(state, keeping_up(state, origin.army_of(state.turn).ready, len(via) + 1))
    settlers = state.rules.settler_kinds
    if hostile(state.turn, target) and target.owner and not origin.siege:
        return {kind: count for kind, count in party.items() if kind not in settlers} or party
    return party


def led(state: State, units: Counts) -> Counts:
    """Those of the units who may set out together: Heroes need a troop."""
    if formulas.troops(state, units):
        return dict(units)
    return {kind: count for kind, count in units.items() if kind in state.rules.settler_kinds}
