"""A scenario at a table: its briefing, its goals, a lesson's step and its ending."""

from functools import cached_property
from typing import TYPE_CHECKING

from crownlands import catalog
from crownlands.catalog import lessons
from crownlands.catalog.goals import goals_of
from crownlands.catalog.puzzles import puzzles_of
from crownlands.catalog.results import MOST_STARS, Result, result_of
from crownlands.catalog.scenarios import Shipped
from crownlands.core.goals import Goal
from crownlands.core.records.annotations import OPENING
from crownlands.core.records.scenario import Scenario
from crownlands.tables.log.history import History
from crownlands.web.views.scenario_list import after

if TYPE_CHECKING:
    from crownlands.web.views.table.scene import Scene


class ScenarioView:
    """What `macros/scenario.html` shows to one visitor."""

    most_stars = MOST_STARS

    def __init__(self, scene: "Scene", scenario: Scenario, history: History) -> None:
        self._scene, self._scenario, self._history = scene, scenario, history
        self.title, self.par = scenario.title, scenario.par
        self.period = catalog.metrics(scene.setup.game).PERIOD
        self.briefing = scene.annotations.get(OPENING, "")
        """A game master may have rewritten the scenario's own."""
        self.is_lesson = lessons.learner(scene.setup) in scene.people and not scene.replay

    @property
    def own_briefings(self) -> dict[str, str]:
        """Those of the seats that this visitor plays."""
        told = self._scenario.briefings
        return {seat: told[seat] for seat in self._scene.people if told.get(seat)}

    @cached_property
    def seat(self) -> str:
        """Whose goals are shown: the visitor's, or the first person's to a spectator."""
        scene, seats = self._scene, self._scene.setup.seats
        if scene.viewer in seats:
            return scene.viewer
        moving = [seat for seat in scene.people if seat in scene.match.awaiting]
        people = [seat for seat in seats if seat not in scene.options.bots]
        return [*moving, *scene.people, *people, *seats][0]

    @property
    def surveying(self) -> bool:
        """Whether a map should stay whole, for a player who has yet to move. A lesson points."""
        scene = self._scene
        played = (entry for entry in scene.steps if entry.seq > scene.options.opening)
        playing = bool(scene.people) and not (self.is_lesson or scene.replay)
        return playing and not any(entry.by in scene.people for entry in played)

    @cached_property
    def goals(self) -> list[Goal]:
        scene = self._scene
        return goals_of(scene.setup, scene.match.engine, self.seat, scene.name)

    @property
    def par_matters(self) -> bool:
        """Whether a win could come after par, and so have fewer stars."""
        return bool(self.par) and not any(0 < goal.deadline <= self.par for goal in self.goals)

    @property
    def is_exercise(self) -> bool:
        """Whether it is a lesson or a puzzle, whose right moves are known."""
        return self.is_lesson or bool(puzzles_of(self._scene.setup, self._scene.options.bots))

    @cached_property
    def guidance(self) -> lessons.Guidance | None:
        """What the lesson says, if this visitor is taking one."""
        if not self.is_lesson:
            return None
        scene = self._scene
        shown = self._history.last if scene.live else scene.entry.seq
        played = range(scene.options.opening + 1, shown + 1)
        moves = (entry.move for entry in self._history.line if entry.move and entry.seq in played)
        return lessons.guidance(scene.match, moves)

    @property
    def next(self) -> Shipped | None:
        """The scenario that ships after this one, once this one is won."""
        return after(self._scene.options.scenario) if self.result and self.result.won else None

    @cached_property
    def result(self) -> Result | None:
        """How the visitor did. Several people at one screen have no one result."""
        scene = self._scene
        if len(scene.people) != 1:
            return None
        return result_of(scene.setup, scene.match.engine, scene.people[0])

    @property
    def ending(self) -> str:
        """The scenario's last words. They are the winners' if any person at this screen won."""
        scene, winners = self._scene, self._scene.match.winners
        if not scene.people:
            return ""
        lost = winners and set(winners).isdisjoint(scene.people)
        return self._scenario.lost if lost else self._scenario.won
