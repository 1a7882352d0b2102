"""The cells of an observation for chapters 14 to 16, each kind only if the ruleset uses it."""

from collections.abc import Callable, Iterator, Sequence

from crownlands.envs.encoding import Cells, named, numbered, places, relative
from crownlands.games.nanoregent.engine import pledges
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points, State

PoolName = Callable[[str], str]
"""Gives the name of a pool's action, or "" for an Aspect that has none."""
Amounts = Iterator[tuple[str, int]]

_WAYS = {1: "raises", -1: "lowers"}


class OptionalCells:
    """Names and writes edicts' changes, pledges, aid and the world's Aspects."""

    def __init__(self, state: State, seats: Sequence[str], slots: int) -> None:
        self._places, self._seats = places(seats), relative(seats)
        self.features = [*self._names(state, slots)]
        self._cells = numbered(self.features)

    def _names(self, state: State, slots: int) -> Iterator[str]:
        rules = state.rules
        own = named("pool", [*rules.setup.stats, *state.holdings])
        cards = [*(f"hand.{n}" for n in range(rules.edicts.per_month)), "current"]
        if rules.aspects.world:
            yield from (f"world.aspect:world:{n}" for n in range(slots))
            yield from (f"{card}.world" for card in cards)
        for seat in self._seats:
            if rules.edicts.changes:
                changeable = [pool for pool in own if pool != "pool:cities"]
                changeable += [f"aspect:{seat}:{n}" for n in range(slots)]
                blocks = [f"{card}.{way}.{seat}" for card in cards for way in _WAYS.values()]
                yield from (f"{block}.{pool}" for block in blocks for pool in changeable)
            if rules.edicts.pledges:
                ways = ("pledge.to", "pledge.from") if seat != self._seats[0] else ()
                yield from (f"{way}.{seat}.{p}" for way in (*ways, "defence.aid") for p in own)

    def write(self, state: State, seat: str, name: PoolName, cells: Cells, start: int) -> None:
        """Put what the seat may see into cells that hold zeros, from `start` on."""
        for feature, amount in self._amounts(state, seat, name):
            # An Aspect that is gone, or is beyond the slots, has no cell.
            if feature in self._cells:
                cells[start + self._cells[feature]] = amount

    def _amounts(self, state: State, seat: str, name: PoolName) -> Amounts:
        known_as = {other: self._seats[place] for other, place in self._places[seat].items()}

        def of_edict(card: str, edict: Edict) -> Amounts:
            yield f"{card}.world", int(bool(edict.world))
            for change in edict.changes or ():
                where = f"{known_as[change.country]}.{name(change.pool)}"
                yield f"{card}.{_WAYS[change.amount]}.{where}", 1

        def of_points(kind: str, other: str, points: Points) -> Amounts:
            return ((f"{kind}.{known_as[other]}.{name(pool)}", n) for pool, n in points.items())

        for aspect, points in state.world.items():
            yield f"world.{name(f':{aspect}')}", points
        for n, edict in enumerate(state.edicts.get(seat, ())):
            yield from of_edict(f"hand.{n}", edict)
        for pledger, made in pledges.seen_by(state, (seat,)).items():
            for pledge in made:
                way, other = ("to", pledge.to) if pledger == seat else ("from", pledger)
                yield from of_points(f"pledge.{way}", other, pledge.points)
        if (current := state.current) is not None:
            yield from of_edict("current", current.edict)
            if current.defence and current.defence.aid:
                for aider, aid in current.defence.aid.items():
                    yield from of_points("defence.aid", aider, aid)
