"""A seat's standing orders on its page: what they are, what they do next, and their buttons."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.orders import STANDING
from crownlands.core.prose import apart, counted, title
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.games.colonise.engine import formulas, units
from crownlands.games.colonise.engine.state import Counts, Province, State, add
from crownlands.games.colonise.engine.ways import hostile
from crownlands.games.colonise.pages.orders import small
from crownlands.games.colonise.pages.pieces import Way, way
from crownlands.games.colonise.presentation import orders as moves
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.standing import edits, journeys, running, wording
from crownlands.games.colonise.standing.orders import Journey, Orders, Work, read
from crownlands.web.game_pages import Counsel
from crownlands.web.views.table.scene import Scene

_RESERVES = (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100)
_DEEDS = {
    "settle": "settlement",
    "move": "march",
    "build": "building",
    "upgrade": "upgrade",
    "summon": "recruit",
}


class Stop(NamedTuple):
    """An order that has stopped to ask, with what would come of the attack that it offers."""

    question: running.Question
    journey: Journey
    verb: str = ""
    succeeds: bool = False
    warnings: tuple[str, ...] = ()


def _preview(state: State, seat: str, orders: Orders, names: dict[str, str]) -> running.Preview:
    return running.preview(state, seat, orders, Forecaster(state, names).name)


class Agenda:
    """What `standing.html` shows of the orders of a seat that is played at this screen."""

    def __init__(self, scene: Scene, forecaster: Forecaster, seat: str) -> None:
        self._scene, self._forecaster, self._state = scene, forecaster, forecaster.state
        self.seat = seat
        self._stored = scene.orders(seat).get(STANDING)
        self.orders = read(self._stored)

    def order(self, do: str, **fields: object) -> Json:
        """What a button sends to edit the orders. It may follow moves in one press."""
        return {"by": self.seat, "do": "orders", STANDING: {"do": do, **fields}}

    @cached_property
    def lines(self) -> list[wording.Line]:
        if not self._stored:
            return []
        return wording.lines(self._state, self.seat, self.orders, self._forecaster.name)

    @cached_property
    def places(self) -> set[str | None]:
        """The Provinces that have an order of their own."""
        return {line.province for line in self.lines}

    @cached_property
    def preview(self) -> running.Preview:
        if not self._stored:
            return running.Preview([], [], [], self.orders)
        scene, state = self._scene, self._state
        key = (scene.id, scene.entry.seq, self.seat, repr(self._stored), *scene.names.items())
        return slow(
            _preview, state, self.seat, self.orders, scene.names, key=key, small=small(state)
        )

    @property
    def summary(self) -> str:
        """The coming moves in a few words."""
        made: Counter[str] = Counter()
        for move in self.preview.moves:
            made[move["do"]] += move.get("count", 1)
        return ", ".join(counted(made[verb], noun) for verb, noun in _DEEDS.items() if made[verb])

    @cached_property
    def spending(self) -> Counts:
        """By how much each good in store falls."""
        if not self.preview.steps:
            return {}
        before = self._state.stocks[self.seat]
        after = moves.after(self._state, *self.preview.moves).stocks[self.seat]
        return {name: held - after[name] for name, held in before.items() if held > after[name]}

    @cached_property
    def stops(self) -> list[Stop]:
        going, found = {each.id: each for each in self.preview.orders.journeys}, []
        for question in self.preview.questions:
            stop = Stop(question, going[question.journey])
            if attack := question.attack:
                origin, goal = (self._state.provinces[attack[key]] for key in ("from", "to"))
                # Drilled recruits may be stopped before the orders have even summoned them.
                if not moves.why_not(self._state, attack):
                    via = tuple(attack.get("via", ()))
                    plan = self._forecaster.march(origin, goal, attack["units"], via)
                    stop = Stop(*stop[:2], plan.verb, plan.succeeds, tuple(plan.warnings))
            found.append(stop)
        return found

    @property
    def urges(self) -> bool:
        """Whether the gold belongs on the first stopped order's attack, which is safe."""
        return any(stop.succeeds and not stop.warnings for stop in self.stops[:1])

    @property
    def counsel(self) -> Counsel:
        """The advice once the plan has nothing to add to the orders."""
        if self.urges and (attack := self.stops[0].question.attack):
            stop = self.stops[0]
            return Counsel([attack], f"{stop.verb} {apart(attack['to'])}", stop.question.text)
        why = "Nothing else is worth doing, and your standing orders make no move in this turn."
        if self.summary:
            why = f"Your standing orders do the rest as it ends: {self.summary}."
        told = [why, *(stop.question.text for stop in self.stops)]
        return Counsel([{"by": self.seat, "do": "end"}], "End your turn", " ".join(told))

    @cached_property
    def journeys(self) -> list[Journey]:
        mustered = journeys.mustered(self._state, self.seat, self.orders.journeys)
        return [each for each in mustered if each.units]

    def ways(self, map_svg: MapSvg) -> list[tuple[Way, str]]:
        """The ways to rally points and those of journeys, each as "rally" or "ordered"."""
        state, seat, found = self._state, self.seat, []
        troops = dict.fromkeys(state.rules.troop_kinds, 1)
        for home, goal in self.orders.rallies.items():
            route = journeys.find_way(state, seat, home, goal, troops)
            if route and self.summons(state.provinces[home]):
                found.append((way(map_svg, home, [route])._replace(halts=[]), "rally"))
        # Where parties follow one another, the numbers on top are those of the last to arrive.
        for each in sorted(self.journeys, key=lambda each: len(each.way)):
            if each.way:
                found.append((way(map_svg, each.at, journeys.legs(state, seat, each)), "ordered"))
        return found

    def spare(self, place: Province) -> Counts:
        """The seat's units in a Province that are on no journey."""
        left = place.army.units if place.army and place.army.owner == self.seat else {}
        for each in self.journeys:
            if each.at == place.name:
                add(left, each.units, -1)
        return left

    def diverts(self, place: Province, party: Counts) -> bool:
        """Whether a march by hand would take units off a journey."""
        going = {kind: count for kind, count in party.items() if count}
        left = journeys.released(self._state, self.journeys, place.name, going)
        return left != self.journeys

    def has_spare_settler(self, place: Province) -> bool:
        return not self.spare(place).keys().isdisjoint(self._state.rules.settler_kinds)

    @cached_property
    def covered(self) -> frozenset[tuple[str, str]]:
        """Each verb and Province that the orders see to, so that nothing need remind the player."""
        if not self._stored:
            return frozenset()
        found = {("summon", name) for name in self.orders.recruits}
        for place in self._state.realm(self.seat):
            if self.governs(place) or self.queue(place):
                found |= {("build", place.name), ("upgrade", place.name)}
        for place, army in self._state.armies(self.seat):
            free = {kind: n for kind, n in self.spare(place).items() if not self._leads(kind)}
            ready = {kind: count for kind, count in free.items() if kind in army.ready}
            if free != army.units and not moves.led(self._state, ready):
                found |= {("move", place.name), ("settle", place.name)}
        return frozenset(found)

    def upsets(self, move: Json) -> bool:
        """Whether a move by hand would undo an order, or do the governor's work."""
        if move["do"] != "move":
            return self._leads(move.get("unit"))
        origin, goal = (self._state.provinces[move[key]] for key in ("from", "to"))
        if self.orders.rallies.get(goal.name) == origin.name and not hostile(self.seat, goal):
            return True
        return bool(self.journeys) and self.diverts(origin, move["units"])

    def _leads(self, kind: str | None) -> bool:
        """Whether the governor summons and moves units of this kind."""
        return self.orders.expand and kind in self._state.rules.settler_kinds

    def governs(self, place: Province) -> bool:
        return place.owner == self.seat and self.orders.governs(place.name)

    def queue(self, place: Province) -> list[Work]:
        return edits.pending(place, self.orders) if place.owner == self.seat else []

    def queueable(self, place: Province) -> dict[str, Work]:
        found = edits.queueable(self._state, self.seat, self.orders, place.name)
        return {work.building: work for work in found}

    @staticmethod
    def work_name(work: Work) -> str:
        return title(work.building) + (f" {work.level}" if work.level > 1 else "")

    def recruitable(self, place: Province) -> dict[str, int]:
        """The kinds that can be summoned there in each turn, and how many; 0 is all it can."""
        state, found = self._state, {}
        for kind in (*state.rules.troop_kinds, *state.rules.settler_kinds):
            free = not any(formulas.summon_cost(state, place, kind).values())
            count = int(free or kind in state.rules.settler_kinds)
            if units.allowed(state, place, kind):
                found[kind] = count
        return found

    def summons(self, place: Province) -> bool:
        return place.owner == self.seat and formulas.can_summon(self._state, place)

    def reserves(self, resource: str) -> dict[int, Json]:
        """The amounts of a resource that may be kept back, each with its order."""
        kept = self.orders.reserve
        amounts = sorted({*_RESERVES, kept.get(resource, 0)})
        return {n: self.order("reserve", goods=kept | {resource: n}) for n in amounts}
