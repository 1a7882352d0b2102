"""The result of a challenge of the day, as one line of text to share."""

from crownlands.catalog import challenge
from crownlands.catalog.results import MOST_STARS, result_of
from crownlands.core.prose import counted
from crownlands.web.views.table.scene import Scene


def challenge_line(scene: Scene) -> str | None:
    """None unless the table was started as a challenge, is over, and is its player's."""
    day, scenario = challenge.day_of(scene.options.scenario or ""), scene.setup.scenario
    if day is None or scenario is None:
        return None
    seat = next((each for each in scenario.people(scene.setup.seats) if each in scene.people), None)
    result = seat and result_of(scene.setup, scene.match.engine, seat)
    if not result:
        return None
    stars = ("★" * result.stars).ljust(MOST_STARS, "☆")
    attempt = scene.options.attempt
    facts = [f"{result.told} {stars}", "first try" if attempt == 1 else f"try {attempt}"]
    if scene.rewinds:
        facts.append(counted(scene.rewinds, "rewind"))
    if scene.options.bots != scenario.bots:
        facts.append("other players")
    return " · ".join([f"Crownlands {day}", *facts])
