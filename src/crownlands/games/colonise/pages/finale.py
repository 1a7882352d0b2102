"""The end screen: how the game went, and how the dice fell."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.pages.rolls import is_roll
from crownlands.games.colonise.presentation import teams
from crownlands.web.views.charts import Chart, line_chart
from crownlands.web.views.table.scene import Scene
from crownlands.web.views.table.timeline import FaceCounts


class Finale(NamedTuple):
    """The end screen's charts, and how often each face of the die fell."""

    charts: list[Chart]
    """A team has one line, in its first seat's colour."""
    teams: dict[str, str]
    """The name of each team, by that seat."""
    tally: FaceCounts


def finale(scene: Scene, state: State, period: str) -> Finale:
    by_round = {str(view[period]): view for view in scene.timeline.chart_views()}
    labels, views = list(by_round), list(by_round.values())

    def chart(name: str, count: Callable[[Json, Sequence[str]], int]) -> Chart:
        totals = {
            team[0]: [sum(count(at, team) for at in view["provinces"].values()) for view in views]
            for team in map(state.team, state.seats)
        }
        return line_chart(name, labels, totals)

    def troops(province: Json, team: Sequence[str]) -> int:
        army = province.get("army")
        return formulas.troops(state, army["units"]) if army and army["owner"] in team else 0

    return Finale(
        [chart("Provinces", lambda at, team: at.get("owner") in team), chart("Troops", troops)],
        {seats[0]: name for name, seats in teams.named(state).items()},
        scene.timeline.face_counts(range(1, state.rules.game.die + 1), is_roll),
    )
