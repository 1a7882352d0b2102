"""Building the `changes` of an edict of one's own design, or of an event, for `ask`."""

from typing import Final, final

from crownlands.core.ask import Pick
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, custom, declaring, pools
from crownlands.games.nanoregent.engine.moves import EdictChange
from crownlands.games.nanoregent.engine.ruleset import MAX_EVENT_AMOUNT, MAX_EVENT_CHANGES
from crownlands.games.nanoregent.engine.state import WORLD, Points, State

_AMOUNTS: Final = [n for n in range(-MAX_EVENT_AMOUNT, MAX_EVENT_AMOUNT + 1) if n]


@final
class Design:
    """An edict of a seat's own design, as its changes are chosen one by one (N14.1 to N14.4).

    `spent` is what the seat's other edicts and its pledges take.
    """

    def __init__(self, state: State, seat: str, target: str | None, spent: Points) -> None:
        self._state, self._seat, self._target, self._spent = state, seat, target, spent
        self.changes: list[EdictChange] = []
        self.free = declaring.free_points(state, seat, target, "", spent)
        """What it may still allocate, after its sacrifices."""
        self._points, self._sum = sum(self.free.values()), 0

    @property
    def complete(self) -> bool:
        """Whether it could be declared as it stands."""
        return bool(self.changes) and self._pays(self._sum, self._points)

    def add(self, change: EdictChange) -> None:
        self._sum += custom.price_of(self._state.rules, change, self._target)
        self._points -= self._takes(change)
        if custom.is_sacrifice(change, self._target):
            declaring.take(self.free, change.pool, 1)
        self.changes.append(change)

    def countries(self) -> list[str]:
        """Those for which some next change leads to an edict that the seat can pay for."""
        both = [self._seat] if self._target is None else [self._seat, self._target]
        return [
            country
            for country in both
            if any(self.amounts(country, pool) for pool in custom.changeable(self._state, country))
        ]

    def pools(self, country: str) -> list[str]:
        every = custom.changeable(self._state, country)
        return [pool for pool in every if self.amounts(country, pool)]

    def amounts(self, country: str, pool: str) -> list[int]:
        return [
            n for n in [1, -1] if self._leads_on(EdictChange(country, pool, 1 if n > 0 else -1))
        ]

    def _takes(self, change: EdictChange) -> int:
        """How many of the points that could back the edict a change uses up."""
        return int(custom.is_sacrifice(change, self._target) and change.pool in self.free)

    def _pays(self, price: int, points: int) -> bool:
        return max(1, price) <= declaring.most_points(self._state.rules, points)

    def _allows(self, earlier: list[EdictChange], change: EdictChange) -> bool:
        state, pool = self._state, change.pool
        if custom.why_not(state, self._target, earlier, change):
            return False
        if custom.is_sacrifice(change, self._target):
            return pools.size(state, self._seat, pool) > self._spent.get(pool, 0)
        return True

    def _leads_on(self, change: EdictChange) -> bool:
        """Whether the edict could be paid for with this change, and perhaps sacrifices after it."""
        rules = self._state.rules
        room = rules.edicts.changes - len(self.changes) - 1
        if room < 0 or not self._allows(self.changes, change):
            return False
        price = self._sum + custom.price_of(rules, change, self._target)
        points = self._points - self._takes(change)
        if self._pays(price, points):
            return True
        # The savings of the sacrifices that take no point from the edict, and of those that do.
        savings: list[list[int]] = [[], []]
        for pool in custom.changeable(self._state, self._seat):
            offer = EdictChange(self._seat, pool, -1)
            if ":" not in pool and self._allows([*self.changes, change], offer):
                savings[self._takes(offer)].append(custom.price_of(rules, offer, self._target))
        spare, costly = sorted(savings[0]), sorted(savings[1])
        return any(
            self._pays(price + sum(costly[:n]) + sum(spare[: room - n]), points - n)
            for n in range(min(room, len(costly)) + 1)
        )

    def compose(self, at: str, pick: Pick) -> list[Json]:
        """Pick every change, and give them as a move has them."""
        while countries := self.countries():
            field = f"{at}changes.{len(self.changes)}"
            if self.complete and not pick(field, [False, True]):
                break
            country = pick(f"{field}.country", countries)
            pool = pick(f"{field}.pool", self.pools(country))
            amount = pick(f"{field}.amount", self.amounts(country, pool))
            self.add(EdictChange(country, pool, 1 if amount > 0 else -1))
        return [{"country": c.country, "pool": c.pool, "amount": c.amount} for c in self.changes]

    def price(self) -> burning.Price:
        return custom.price(self._state.rules, self.changes, self._target)


def event_changes(state: State, pick: Pick) -> list[Json]:
    """An event's changes. The country "" stands for every country (N17.2)."""
    every = [*state.rules.setup.stats, *state.holdings]
    for holder in [*state.seats, *[WORLD] * state.rules.aspects.world]:
        new = pools.unused_name(state.aspects_of(holder))
        every += [*pools.aspect_pools(state, holder), f"{holder}:{new}"]
    changes: list[Json] = []
    while len(changes) < MAX_EVENT_CHANGES and pick(at := f"changes.{len(changes)}", [False, True]):
        change: Json = {"pool": pick(f"{at}.pool", every)}
        if ":" not in change["pool"] and (seat := pick(f"{at}.country", ["", *state.seats])):
            change["country"] = seat
        changes.append(change | {"amount": pick(f"{at}.amount", _AMOUNTS)})
    return changes
