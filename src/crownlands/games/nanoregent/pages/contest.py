"""One edict as a page shows it, from its reveal to its result."""

from collections.abc import Iterator
from typing import NamedTuple

from crownlands.core.events import Event
from crownlands.core.match import refusal
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, settling
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.pages.annals import annals_of, moved, names_of
from crownlands.games.nanoregent.presentation.forecast import Forecast
from crownlands.games.nanoregent.presentation.words import settles
from crownlands.web.views.table.scene import Scene


class RolledSide(NamedTuple):
    """One side of a roll. The side that meets an unopposed edict has no seat."""

    seat: str | None
    points: int
    faces: list[int]

    @property
    def total(self) -> int:
        return settling.rolled_total(self.points, self.faces)


class Contest:
    """An edict and any defence against it, read from the events of the move that settles it."""

    def __init__(self, events: list[Event], *, settled: bool = True) -> None:
        """For an edict that is not `settled` yet, the events are those of a forecast success."""
        facts, by_rule = next(filter(settles, events)).facts, {e.rule: e for e in events}
        entry = facts["entry"]
        self.by, self.edict, self.defender = entry["by"], entry["edict"], entry.get("defender")
        self.points, self.burns = facts["points"], facts["burned"]
        self.defence, self.defence_burns = facts["defence"], facts["resisted"]
        self.opposed = self.defence is not None
        """A defence that is all aid has no points of its own."""
        self.aid, self.aid_burns = facts.get("aid", {}), facts.get("aid_burned", {})
        self.events = events
        self.settled = facts if settled else None
        self.consoled = by_rule["N5.6"].seat if "N5.6" in by_rule else None
        self.sides: list[RolledSide] = []
        """The declarer's side of the roll and the opposing one, if dice were rolled."""
        if roll := by_rule["N5.1"].facts if "N5.1" in by_rule else None:
            self.sides.append(RolledSide(self.by, roll["points"], roll["faces"]))
            self.sides.append(RolledSide(roll["defender"], roll["against"], roll["against_faces"]))


def on_show(scene: Scene, state: State) -> Contest | None:
    """The edict on the table; or the one just settled, until it has been read."""
    if state.current is not None:
        return Contest(Forecast.on_table(state).settlement("success").after.events, settled=False)
    if scene.choice.get("read") == str(len(state.chronicle)):
        return None
    for step in range(scene.step, 0, -1):
        events = scene.steps[step].events
        if any(map(settles, events)):
            return Contest(events)
        if state.phase != "resolve" or any(event.kind == "all_sealed" for event in events):
            break
    return None


def land_at_stake(scene: Scene, forecast: Forecast) -> str | None:
    """The name of the land that a success would pass from one country to another."""
    changes = forecast.settlement("success").changes
    sides = {change.amount: change.seat for change in changes if change.pool == "territory"}
    if -1 not in sides or 1 not in sides:
        return None
    place = annals_of(scene).lands.at_stake(sides[-1], sides[1])
    return names_of(scene).name(place) if place else None


def places_won(scene: Scene, contest: Contest) -> list[tuple[str, str]]:
    """Each land or City that a settled edict brought a country, as (its name, that seat)."""
    return [
        (names_of(scene).name(each.place), each.taker)
        for each in moved(scene, contest.events)
        if each.taker is not None and each.taker != each.giver
    ]


class Challenge(NamedTuple):
    """An Aspect on the table, who has objected to it, and the objections that are open."""

    user: str
    pool: str
    objectors: list[str]
    moves: list[Json]


def challenges(scene: Scene, state: State, roles: list[str]) -> Iterator[Challenge]:
    """The Aspects that have been challenged, or that one of these roles could challenge."""
    if (current := state.current) is None:
        return
    # Bots never object, so too few people would challenge in vain.
    strikable = contesting.strikable_users(state, set(state.seats) - set(scene.options.bots))
    # The game master's strike settles it, so it comes first.
    roles = sorted(roles, key=lambda role: role != GM)
    for user, pool in contesting.aspects_in_use(current):
        moves = [{"by": by, "do": "object", "against": user, "aspect": pool} for by in roles]
        legal = [move for move in moves if user in strikable and not refusal(scene.match, move)]
        if (objectors := contesting.objectors(current, user, pool)) or legal:
            yield Challenge(user, pool, objectors, legal)
