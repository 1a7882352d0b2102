"""The buttons that build, upgrade, summon and buy. The engine says why one cannot be pressed."""

from collections.abc import Iterator
from typing import NamedTuple

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import buildings, economy, foresight, formulas, units
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.games.colonise.presentation import orders, sentences, sums, upkeep, words

BATCH = 5


class ExtraButton(NamedTuple):
    """A second button: more at once, or buying what is lacking first."""

    label: str
    spoken: str
    moves: list[Json]


class SpendButton(NamedTuple):
    """One thing to spend on, with the reason if it cannot be had."""

    kind: str
    icon: str
    name: str
    effect: str
    cost: Counts
    move: Json
    reason: str | None
    extra: ExtraButton | None


class SpendButtons:
    """The lists of offers for the seat whose turn it is."""

    def __init__(self, state: State, book: IllustratedReference) -> None:
        self._state, self._book = state, book

    def works(self, province: Province) -> Iterator[SpendButton]:
        """Each kind of building: to begin it, or to upgrade it. The forbidden come last."""
        state, tops = self._state, self._state.rules.top_levels

        def forbidden(kind: str) -> bool:
            return kind not in province.buildings and not buildings.allowed(state, province, kind)

        for kind in sorted(tops, key=forbidden):
            level = province.buildings.get(kind, 0)
            if level >= tops[kind]:
                continue
            name, effect = title(kind), self._book.building(kind, level + 1)
            effect = " · ".join([effect, *sums.bonuses_from(state, province, kind)])
            if level:
                name = f"Upgrade {name} to {level + 1}"
            elif (turns := formulas.build_turns(state, province, kind)) > 1:
                effect += f" · takes {counted(turns, 'turn')}"
            verb = "upgrade" if level else "build"
            move = self._move(verb, province=province.name, building=kind)
            yield self._offer(kind, self._book.building_icons[kind], name, effect, move, 1)

    def recruits(self, province: Province) -> Iterator[SpendButton]:
        state = self._state
        for kind in sorted(state.rules.units, key=lambda k: not units.allowed(state, province, k)):
            move = self._move("summon", province=province.name, unit=kind)
            many = kind in state.rules.troop_kinds and orders.cost_of(state, move)
            batch = units.most_summoned(state, province, kind) if many else 1
            boosts = sentences.mentions(state.rules, "unit", kind)
            icon, effect = self._book.unit_icons[kind], " · ".join([self._book.unit(kind), *boosts])
            yield self._offer(kind, icon, title(kind), effect, move, batch)

    def wares(self) -> Iterator[SpendButton]:
        stock = self._state.stocks[self._state.turn]
        for name in self._state.rules.prices:
            move = self._move("buy", resource=name)
            batch = min(BATCH, economy.affordable(stock, orders.cost_of(self._state, move)))
            icon, held = self._book.resource_icons[name], f"You have {stock[name]}"
            yield self._offer(name, icon, f"1 {title(name)}", held, move, batch)

    def provisions(self, short: Counts) -> orders.Bill | None:
        """The purchases that would pay the next upkeep, if the realm can make them."""
        state = self._state
        if (bill := orders.shopping(state, short, cost=short)) is None:
            return None
        # What pays for them may itself be needed, for upkeep or for a victory.
        bought, seat = orders.after(state, *bill.moves), state.turn
        forfeits = foresight.countdowns(state, seat).keys() - foresight.countdowns(bought, seat)
        return None if forfeits or upkeep.coming(bought, seat).short else bill

    def _move(self, verb: str, **fields: str) -> Json:
        return {"by": self._state.turn, "do": verb, **fields}

    def _offer(
        self, kind: str, icon: str, name: str, effect: str, move: Json, batch: int
    ) -> SpendButton:
        reason, extra = orders.why_not(self._state, move), None
        if reason and (bill := orders.bill(self._state, move)):
            spoken = f"Buy {bill.purchase}, then: {name}"
            extra = ExtraButton(f"+{words.goods(bill.price)}", spoken, bill.moves)
        elif not reason and batch > 1:
            spoken = f"{title(move['do'])} {batch} at once: {title(kind)}"
            extra = ExtraButton(f"×{batch}", spoken, [{**move, "count": batch}])
        cost = orders.cost_of(self._state, move)
        return SpendButton(kind, icon, name, effect, cost, move, reason, extra)
