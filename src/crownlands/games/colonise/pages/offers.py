"""The buttons that build, upgrade, summon and buy. The engine says why one cannot be pressed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Match, refusal
from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import buildings, economy, units
from crownlands.games.colonise.engine.state import Counts, Province, State, add, scaled
from crownlands.games.colonise.pages.reference import Reference
from crownlands.games.colonise.presentation import words

BATCH = 5


class Extra(NamedTuple):
    """A second button: more at once, or buying what is lacking first."""

    label: str
    spoken: str
    moves: list[Json]


class Offer(NamedTuple):
    kind: str
    icon: str
    name: str
    effect: str
    cost: Mapping[str, int]
    move: Json
    reason: str | None
    extra: Extra | None


class Bill(NamedTuple):
    """A move that costs something, led by the purchases that make up for what is lacking."""

    moves: list[Json]
    cost: Counts
    lacking: Counts
    price: Counts


def bill(match: Match, state: State, cost: Counts, move: Json) -> Bill | None:
    """None if no purchase would make the move legal."""
    stock, prices = state.stocks[state.turn], state.rules.prices
    lacking = {what: due - stock[what] for what, due in cost.items() if due > stock[what]}
    if not lacking:
        return None if refusal(match, move) else Bill([move], cost, {}, {})
    if not lacking.keys() <= prices.keys():
        return None
    buys = [{"by": state.turn, "do": "buy", "resource": k, "count": n} for k, n in lacking.items()]
    trial = match.copy()
    try:
        for each in [*buys, move]:
            trial.play(each)
    except IllegalMove:
        return None
    price: Counts = {}
    for what, count in lacking.items():
        add(price, prices[what], count)
    return Bill([*buys, move], cost, lacking, price)


class Offers:
    def __init__(self, match: Match, state: State, book: Reference) -> None:
        self._match, self._state, self._book = match, state, book

    def works(self, province: Province) -> Iterator[Offer]:
        """Each kind of building: to begin it, or to upgrade it if it stands."""
        for kind, building in self._state.rules.buildings.items():
            level = province.buildings.get(kind, 0)
            name, effect = (
                title(kind),
                self._book.building(kind, min(level + 1, building.max_level)),
            )
            if 0 < level < building.max_level:
                name = f"Upgrade {name} to {level + 1}"
            elif level:
                continue
            elif building.turns > 1:
                effect += f" · takes {counted(building.turns, 'turn')}"
            move = self._move(
                "upgrade" if level else "build", province=province.name, building=kind
            )
            cost = buildings.cost_in(self._state, province, kind)
            yield self._offer(kind, self._book.building_icons[kind], name, effect, cost, move, 1)

    def recruits(self, province: Province) -> Iterator[Offer]:
        for kind, unit in self._state.rules.units.items():
            move = self._move("summon", province=province.name, unit=kind)
            most = units.most_summoned(self._state, self._state.turn, kind)
            batch = most if unit.role == "troop" and any(unit.cost.values()) else 1
            icon, effect = self._book.unit_icons[kind], self._book.unit(kind)
            yield self._offer(kind, icon, title(kind), effect, unit.cost, move, batch)

    def wares(self) -> Iterator[Offer]:
        stock = self._state.stocks[self._state.turn]
        for name, price in self._state.rules.prices.items():
            move = self._move("buy", resource=name)
            batch = min(BATCH, economy.affordable(stock, price))
            icon, held = self._book.resource_icons[name], f"You have {stock[name]}"
            yield self._offer(name, icon, f"1 {title(name)}", held, price, move, batch)

    def _move(self, verb: str, **fields: str) -> Json:
        return {"by": self._state.turn, "do": verb, **fields}

    def _offer(
        self, kind: str, icon: str, name: str, effect: str, cost: Counts, move: Json, batch: int
    ) -> Offer:
        reason = refusal(self._match, move)
        extra = None
        if reason:
            extra = self._top_up(name, cost, move)
        elif batch > 1:
            spoken = f"{title(move['do'])} {batch} at once: {title(kind)}"
            extra = Extra(f"×{batch}", spoken, [{**move, "count": batch}])
        return Offer(kind, icon, name, effect, scaled(cost, 1), move, reason, extra)

    def _top_up(self, name: str, cost: Counts, move: Json) -> Extra | None:
        due = bill(self._match, self._state, cost, move)
        if due is None:
            return None
        spoken = f"Buy {words.goods(due.lacking)} for {words.goods(due.price)}, then: {name}"
        return Extra(f"+{words.goods(due.price)}", spoken, due.moves)
