"""What the terminal says of a scenario: goals, a lesson's step, a failed puzzle, and results."""

from crownlands.catalog import lessons
from crownlands.catalog.goals import goals_of
from crownlands.catalog.puzzles import puzzles_of
from crownlands.catalog.results import MOST_STARS, result_of
from crownlands.tables.state import TableState
from crownlands.terminal.io.screen import TextScreen
from crownlands.terminal.local_roles import access_at


def brief(screen: TextScreen, state: TableState, seat: str) -> None:
    """The seat's own briefing, if it has one."""
    if scenario := state.match.setup.scenario:
        tell_story(screen, scenario.briefings.get(seat, ""))


def tell_goals(screen: TextScreen, state: TableState, seat: str) -> None:
    setup = state.match.setup
    if setup.scenario and seat in setup.seats:
        goals = goals_of(setup, state.match.engine, seat, state.history.options.name_of)
        screen.say(("Goals: ", "bold"), ". ".join(goal.told for goal in goals), ".")
        _tell_failure(screen, state)


def tell_step(screen: TextScreen, state: TableState, role: str) -> None:
    """A lesson's step, if the role is taking one."""
    if role == lessons.learner(state.match.setup):
        history = state.history
        moves = (e.move for e in history.line if e.move and e.seq > history.options.opening)
        if guidance := lessons.guidance(state.match, moves):
            screen.say((guidance.told, "bold"))


def tell_ending(screen: TextScreen, state: TableState) -> None:
    setup, options = state.match.setup, state.history.options
    if setup.scenario is None:
        return
    results = {seat: result_of(setup, state.match.engine, seat) for seat in _people(state)}
    screen.gap()
    for seat, result in results.items():
        if result:
            who = f"{options.heading_of(seat)}: " * (len(results) > 1)
            stars = f", with {result.stars} of {MOST_STARS} stars" * result.won
            screen.say((f"{who}{result.told}{stars}.", "bold"))
    if results:
        _tell_failure(screen, state)
        lost = all(result and result.lost for result in results.values())
        tell_story(screen, setup.scenario.lost if lost else setup.scenario.won)


def _tell_failure(screen: TextScreen, state: TableState) -> None:
    """The reply that has beaten a try at a puzzle, if one has."""
    setup, history = state.match.setup, state.history
    if puzzles := puzzles_of(setup, history.options.bots):
        moves = [entry.move for entry in history.line if entry.move]
        if failure := puzzles.failure(setup, moves, history.options.name_of):
            screen.say((failure, "bold"))


def _people(state: TableState) -> list[str]:
    roles = access_at(state).roles
    return [seat for seat in state.match.seats if seat in roles]


def tell_story(screen: TextScreen, text: str) -> None:
    """A briefing or an ending, with a blank line after each paragraph."""
    for paragraph in filter(None, text.splitlines()):
        screen.say(paragraph)
        screen.gap()
