"""The end of an episode: how the scores went, and how the dice fell."""

from typing import NamedTuple

from crownlands.games.nanoregent.engine.settling import FACES
from crownlands.web.views.charts import Chart, line_chart
from crownlands.web.views.scene import FaceCounts, Scene


class Finale(NamedTuple):
    """The chart of the scores by month, and how often each face of the dice fell."""

    chart: Chart
    tally: FaceCounts


def finale(scene: Scene) -> Finale:
    views = {str(view["month"]): view for view in scene.history()}
    scores = {
        seat: [view["countries"].get(seat, {}).get("score", 0) for view in views.values()]
        for seat in scene.setup.seats
    }
    return Finale(line_chart("Score", list(views), scores), scene.tally(FACES))
