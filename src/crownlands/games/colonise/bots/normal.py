"""The `normal` bot: rules of thumb, with no search."""

from random import Random

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.moves import Move, plain
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots import army, founding, recruiting, settling
from crownlands.games.colonise.bots.building import Works
from crownlands.games.colonise.bots.plan import Plan
from crownlands.games.colonise.bots.purse import Purse
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.bots.threats import Threats
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.moves import End, Found
from crownlands.games.colonise.engine.state import State


class NormalBot:
    """Plans a whole turn, and plans again whenever the game is not as it expected.

    The plan only saves time. Every step aims at a target that is read from the position, never
    at "so many more", so a bot that has just sat down does not repeat what is already done.
    """

    style = Style()

    def __init__(self, seed: int | None = None) -> None:
        self._salt = Random(seed).getrandbits(64)
        self._likings: dict[str, float] = {}
        self._expected: State | None = None
        self._rest: list[Move] = []

    def choose(self, seen: Seen) -> Json:
        engine = seen.imagine(0).engine
        assert isinstance(engine, Colonise)
        state = engine.field
        if state.turn != seen.seat or state.phase not in ("found", "act"):
            raise IllegalMove("This seat has no move to make now.")
        if not self._rest or state != self._expected:
            self._rest = plan_turn(Plan(state.copy(), self.style, self._liking))[::-1]
        move = self._rest.pop()
        if self._rest:
            engine.apply(move)
            state.events.clear()
            self._expected = state
        return plain(move)

    def _liking(self, province: str) -> float:
        if province not in self._likings:
            luck = Random(f"{self._salt} {province}").random()
            self._likings[province] = 1 + self.style.whim * luck
        return self._likings[province]


def plan_turn(plan: Plan) -> list[Move]:
    if plan.state.phase == "found":
        return [Found(plan.seat, founding.best_site(plan))]
    settling.settle(plan)
    threats = Threats(plan.state, plan.seat)
    _spend(plan, threats)
    besieged = [province for province in plan.state.realm(plan.seat) if province.siege]
    army.campaign(plan, threats)
    settling.travel(plan, threats)
    if any(province.siege is None for province in besieged):
        _spend(plan, threats)
    return [*plan.moves, End(plan.seat)]


def _spend(plan: Plan, threats: Threats) -> None:
    start, purse = len(plan.moves), Purse(plan)
    recruiting.garrison(plan, purse, threats)
    if not _victory_is_certain(plan, threats):
        works = Works(plan, purse, threats)
        works.develop(most=1)
        if recruiting.keep_pace(plan, purse, threats):
            settling.summon_settlers(plan, purse, threats)
        works.develop()
    recruiting.spend_the_rest(plan, purse, threats)
    plan.batch(start)


def _victory_is_certain(plan: Plan, threats: Threats) -> bool:
    """Whether more building would only make the others sit through a longer turn."""
    owned = len(plan.state.realm(plan.seat))
    return owned > 3 * len(threats.lands) and recruiting.shortfall(plan, threats) <= 0
