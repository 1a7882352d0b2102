"""Every action that is legal in a position, and a key that tells positions apart.

Only a puzzle is small enough to have its moves listed. A test holds this list to `compose`.
"""

from collections.abc import Hashable, Iterator
from itertools import product
from math import prod

from msgspec import UNSET

from crownlands.core.moves import Move
from crownlands.games.colonise.engine import choices, economy, formulas, units, ways
from crownlands.games.colonise.engine.moves import Build, Buy, March, Settle, Summon, Upgrade
from crownlands.games.colonise.engine.state import Counts, Province, State

MOST_PARTIES = 2000


class NotProved(Exception):
    """The search reached a limit, so nothing is known."""


def actions(state: State) -> Iterator[Move]:
    """The mover's legal moves, except ending the turn and resigning.

    Of the paths to one Province that end with the same border it gives one, as they have the same
    result (C18.4).
    """
    seat, stock = state.turn, state.stocks[state.turn]
    for place in state.places:
        army = place.army
        if army is not None and army.owner == seat and army.ready:
            if place.owner is None and units.ready_settler(state, seat, place):
                yield Settle(seat, place.name)
            yield from _marches(state, place, army.ready)
    for name in choices.places(state, "summon"):
        place = state.provinces[name]
        for kind in choices.summonable(state, place):
            for count in range(units.most_summoned(state, place, kind), 0, -1):
                yield Summon(seat, name, kind, count)
    for name in choices.places(state, "buy"):
        for count in range(economy.affordable(stock, formulas.price(state, seat, name)), 0, -1):
            yield Buy(seat, name, count)
    for name in choices.places(state, "build"):
        for kind in choices.buildable(state, state.provinces[name]):
            yield Build(seat, name, kind)
    for name in choices.places(state, "upgrade"):
        for kind in choices.upgradable(state, state.provinces[name]):
            yield Upgrade(seat, name, kind)


def _marches(state: State, origin: Province, ready: Counts) -> Iterator[Move]:
    seat, settlers = state.turn, state.tables.settler_kinds
    kinds = sorted(ready)
    if prod(count + 1 for count in ready.values()) > MOST_PARTIES:
        raise NotProved(f"Not proved: an army can be split in over {MOST_PARTIES:,} ways.")
    for counts in product(*(range(ready[kind], -1, -1) for kind in kinds)):
        party = {kind: count for kind, count in zip(kinds, counts, strict=True) if count}
        if not party or not (formulas.troops(state, party) or all(k in settlers for k in party)):
            continue
        for name, vias in ways.routes(state, seat, origin, party).items():
            target = state.provinces[name]
            fights = target.garrison or (target.army is not None and target.army.owner != seat)
            for via in vias:
                path = list(via) or UNSET
                yield March(seat, origin.name, name, party, UNSET, path)
                if fights:
                    yield March(seat, origin.name, name, party, True, path)


def position_key(state: State, *, origins: bool = True) -> Hashable:
    """All that can change in a game and bear on its future, perhaps less where sieges came from."""
    key: list[object] = [state.round, state.turn, state.phase, state.upgrades, state.winners]
    for stock in state.stocks.values():
        key += stock.values()
    for seat, claims in state.claims.items():
        key.append((seat, *sorted(claims.items())))
    for place in state.places:
        army, work, siege = place.army, place.construction, place.siege
        key += (
            place.owner,
            _counts(place.buildings),
            _counts(place.garrison),
            work and (work.building, work.turns),
            siege and (siege.turns, origins and siege.origin),
            army and (army.owner, _counts(army.ready), _counts(army.spent), _counts(army.routed)),
        )
    return tuple(key)


def _counts(counts: Counts | None) -> Hashable:
    return frozenset(counts.items()) if counts else None
