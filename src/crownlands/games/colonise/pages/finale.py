"""The end screen: how the game went, and how the dice fell."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import units
from crownlands.games.colonise.engine.state import State
from crownlands.web.charts import Chart, line_chart
from crownlands.web.scene import Scene

MOST_POINTS = 120


class Finale(NamedTuple):
    charts: list[Chart]
    tally: dict[int, int]
    expected: float
    typed: int


def finale(scene: Scene, state: State) -> Finale:
    starts = scene.chapter_steps()
    steps = sorted({*(starts[:: len(starts) // MOST_POINTS + 1] or [0]), scene.step})
    by_round = {str(view["round"]): view for view in scene.views(steps)}
    labels, views = list(by_round), list(by_round.values())

    def chart(name: str, count: Callable[[Json, str], int]) -> Chart:
        totals = {
            seat: [sum(count(at, seat) for at in view["provinces"].values()) for view in views]
            for seat in state.seats
        }
        return line_chart(name, labels, totals)

    def troops(province: Json, seat: str) -> int:
        army = province.get("army")
        return units.troops(state.rules, army["units"]) if army and army["owner"] == seat else 0

    rolls = [entry for entry in scene.steps if entry.by == DICE]
    fell = Counter(entry.move["faces"][0] for entry in rolls if entry.move)
    sides = state.rules.game.die
    return Finale(
        [chart("Provinces", lambda at, seat: at.get("owner") == seat), chart("Troops", troops)],
        {face: fell[face] for face in range(1, sides + 1)},
        len(rolls) / sides,
        sum(not entry.verified for entry in rolls),
    )
