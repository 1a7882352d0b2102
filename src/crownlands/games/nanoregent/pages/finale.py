"""The end of an episode: how the scores went, and how the dice fell."""

from crownlands.games.nanoregent.engine.settling import FACES
from crownlands.web.views.charts import line_chart
from crownlands.web.views.table.scene import Scene


class Finale:
    """The chart of the scores by month, and how often each face of the dice fell."""

    def __init__(self, scene: Scene) -> None:
        views = {str(view["month"]): view for view in scene.timeline.chart_views()}
        scores = {
            seat: [view["countries"].get(seat, {}).get("score", 0) for view in views.values()]
            for seat in scene.setup.seats
        }
        self.chart = line_chart("Score", list(views), scores)
        self.tally = scene.timeline.face_counts(FACES)
