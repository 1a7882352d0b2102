"""How near each realm is to a victory (C20), and which Provinces decide it."""

from typing import Final, final

from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.engine import formulas, victories
from crownlands.games.colonise.engine.state import Province, State
from crownlands.games.colonise.engine.victories import Goal

NEVER: Final = 1000.0
"""The turns until a victory that is out of reach."""
_TURNS_FOR_ANY: Final = 1.5
_TURNS_FOR_ONE: Final = 3.0
"""What it takes to gain any one more Province, and to gain a particular one."""
_LEAST_SAVED: Final = 0.2
"""The share of its income that a realm is taken to save. It rises to all as its hoard grows."""
_ALMOST: Final = 0.5
"""What is added for a test that is not met, even if all that it lacks is on its way."""


@final
class Bid:
    """A realm's way to one victory, and about how many of its turns that would take."""

    __slots__ = ("seat", "turns", "victory")

    def __init__(self, seat: str, victory: str, turns: float) -> None:
        self.seat, self.victory, self.turns = seat, victory, turns

    @property
    def urgency(self) -> float:
        """From 1, if it wins within two turns, down towards 0."""
        return min(1.0, 2 / self.turns)


def bids(state: State, seat: str) -> list[Bid]:
    """One for each victory that is open to the realm."""
    land = victories.held(state, seat)
    found = []
    for name in state.tables.victories:
        if (turns := _turns_to_win(state, seat, name, land)) < NEVER:
            found.append(Bid(seat, name, turns))
    return found


def soonest(some: list[Bid]) -> Bid | None:
    best = None
    for bid in some:
        if best is None or bid.turns < best.turns:
            best = bid
    return best


def on_side(state: State, seat: str, other: str | None) -> bool:
    """Whether the other is the seat itself, or its ally."""
    return other == seat or (state.tables.teams > 0 and state.allied(seat, other))


def key_provinces(state: State, bid: Bid) -> list[Province]:
    """Those that the victory names, and those with a building that it counts, even unfinished."""
    victory = state.tables.victories[bid.victory]
    found = [state.provinces[name] for name in victory.holds]
    if victory.buildings:
        for place in state.places:
            if on_side(state, bid.seat, place.owner) and place.name not in victory.holds:
                work = place.construction
                for kind in victory.buildings:
                    if kind in place.buildings or (work is not None and work.building == kind):
                        found.append(place)
                        break
    return found


def rests_on(state: State, bid: Bid) -> list[Province]:
    """The Provinces of the bidder's side whose siege would set it back."""
    victory = state.tables.victories[bid.victory]
    places = state.places if victory.share else key_provinces(state, bid)
    found = [place for place in places if on_side(state, bid.seat, place.owner)]
    if victory.stock and state.tables.cuts_off and not victory.share:
        stock = state.stocks[bid.seat]
        lacking = [name for name, amount in victory.stock.items() if stock[name] < amount]
        for place in state.realm(bid.seat):
            income = formulas.income(state, place)
            if place not in found and any(income.get(name, 0) for name in lacking):
                found.append(place)
    return found


def _turns_to_win(state: State, seat: str, name: str, land: list[Province]) -> float:
    """About how many of the realm's turns must begin before it wins so, if nobody hinders it."""
    wait = 0.0
    for goal in victories.progress(state, seat, name, land):
        if not goal.met:
            wait = max(wait, _wait(state, seat, name, goal, len(land)))
    lasted = 0 if wait > _ALMOST else victories.claim(state, seat, name)
    return wait + max(1, state.tables.victories[name].turns - lasted)


def _wait(state: State, seat: str, name: str, goal: Goal, provinces: int) -> float:
    """The tests that will fail before an unmet goal is met."""
    short = goal.need - goal.have
    if goal.key == "share":
        return _ALMOST + _TURNS_FOR_ANY * max(0, short - _coming(state, seat, state.places))
    if goal.key == "holds":
        named = [state.provinces[each] for each in state.tables.victories[name].holds]
        return _ALMOST + _TURNS_FOR_ONE * max(0, short - _coming(state, seat, named))
    if goal.key == "buildings":
        return _wait_to_build(state, seat, goal.subject, short, provinces)
    if goal.key == "stock":
        income = _net_income(state, seat, goal.subject)
        share = _LEAST_SAVED + (1 - _LEAST_SAVED) * goal.have / goal.need
        saved = max(0.5, float(income)) * share
        return max(_ALMOST, short / saved - 1) if short > income else _ALMOST
    if goal.key == "round":
        return float(short - (state.seats.index(seat) <= state.seats.index(state.turn)))
    return NEVER


def _net_income(state: State, seat: str, resource: str) -> int:
    rule_cache, income = rule_cache_of(state.rules), 0
    for place in state.places:
        if place.owner == seat and not state.cut_off(place):
            income += rule_cache.survey(state, place).goods.get(resource, 0)
    for due in rule_cache.upkeeps.values():
        if resource in due:
            return income - formulas.upkeep(state, seat).get(resource, 0)
    return income


def _coming(state: State, seat: str, places: list[Province]) -> int:
    """How many of the Provinces the side may soon count: by a siege, a relief or a Settler."""
    count = 0
    for place in places:
        if (army := place.army) is None:
            continue
        if place.siege:
            count += on_side(state, seat, army.owner) or on_side(state, seat, place.owner)
        elif place.owner is None and on_side(state, seat, army.owner):
            for kind in state.tables.settler_kinds:
                if army.count(kind):
                    count += 1
                    break
    return count


def _wait_to_build(state: State, seat: str, kind: str, short: int, provinces: int) -> float:
    wait = _ALMOST
    for place in state.places:
        if on_side(state, seat, place.owner):
            if (work := place.construction) is not None and work.building == kind:
                short -= 1
                wait = max(wait, work.turns - (0.0 if place.siege else 1.0))
            elif place.siege and kind in place.buildings:
                short -= place.buildings[kind]
                wait = max(wait, 1.0)
    if short <= 0:
        return wait
    site, stock, lacking = state.places[0], state.stocks[seat], 0
    for name, amount in formulas.build_cost(state, site, kind).items():
        lacking += max(0, amount * short - stock[name])
    return max(wait, formulas.build_turns(state, site, kind) + short + lacking / (1 + provinces))
