"""The latest roll of the die, as the table shows it."""

from typing import NamedTuple

from crownlands.core.events import Event
from crownlands.games.colonise.presentation import words
from crownlands.web.views.table.scene import Scene


class LatestRoll(NamedTuple):
    """A roll of the die, and what it brought."""

    seat: str
    face: int
    problems: str
    losses: str | None
    gains: str | None

    @property
    def effect(self) -> str | None:
        """What follows "it": "brought 4 food", "took 2 gold", or both."""
        told = [self.gains and f"brought {self.gains}", self.losses and f"took {self.losses}"]
        return ", but ".join(filter(None, told)) or None

    @property
    def welcome(self) -> bool:
        return bool(self.gains) and not self.losses


def is_roll(events: list[Event]) -> bool:
    return any((event.kind, event.rule) == ("rolled", "C3.1") for event in events)


def latest_roll(scene: Scene) -> LatestRoll | None:
    for entry in reversed(scene.steps[: scene.step + 1]):
        if is_roll(entry.events):
            rolled, *rest = entry.events
            struck = [event.facts for event in rest if event.kind == "problem"]
            gains = [words.goods(facts["gained"]) for facts in struck if facts.get("gained")]
            costly = [facts for facts in struck if facts["goods"] or facts["units"] or not gains]
            return LatestRoll(
                str(rolled.seat),
                rolled.facts["face"],
                words.problems(rolled.facts["problems"]),
                "; ".join(map(words.losses, costly)) or None,
                "; ".join(gains) or None,
            )
    return None
