"""One edict as a page shows it, from its reveal to its result."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from crownlands.core.events import Event
from crownlands.core.match import refusal
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, settling
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.web.views.scene import Scene

_HOLDS = {"revealed": 1700, "opposed": 1500, "struck": 1800, "objected": 900, "all_sealed": 900}


def settles(event: Event) -> bool:
    """Whether the event settles an edict, and so has its chronicle entry."""
    return event.kind == "settled" and "entry" in event.facts


def hold(events: list[Event], own: bool) -> int:
    """For how many milliseconds a page stays on the move that caused these events."""
    for event in events:
        if settles(event):
            return 4200 if event.facts["defence"] else 2600
    return max((_HOLDS.get(event.kind, 0) for event in events), default=0)


class RolledSide(NamedTuple):
    """One side of a roll. The side that meets an unopposed edict has no seat."""

    seat: str | None
    points: int
    faces: list[int]

    @property
    def total(self) -> int:
        return settling.rolled_total(self.points, self.faces)


class Contest(NamedTuple):
    """An edict and any defence against it: on the table, or with `settled`, as it ended."""

    by: str
    edict: Json
    points: Points
    burns: Points
    defender: str | None
    defence: Points | None
    defence_burns: Points
    sides: tuple[RolledSide, ...] = ()
    """The declarer's and the opposing one, if dice were rolled."""
    settled: Json | None = None
    """The facts of the event that settled it."""
    consoled: str | None = None
    """Who gained a free Aspect by it."""


def under_way(state: State) -> Contest:
    """The edict on the table."""
    current = settling.on_table(state)
    return Contest(
        current.by,
        msgspec.to_builtins(current.edict),
        current.points,
        settling.edict_burns(state, current.edict, current.points, "success"),
        current.defender,
        current.defence.points if current.defence else None,
        settling.defence_burns(state.rules, current.defence) if current.defence else {},
    )


def settled_by(events: list[Event]) -> Contest | None:
    """The edict that one move settled, if it settled one."""
    facts = next((event.facts for event in events if settles(event)), None)
    if facts is None:
        return None
    by_rule, entry = {event.rule: event for event in events}, facts["entry"]
    return Contest(
        entry["by"],
        entry["edict"],
        facts["points"],
        facts["burned"],
        entry.get("defender"),
        facts["defence"],
        facts["resisted"],
        _sides(by_rule["N5.1"]) if "N5.1" in by_rule else (),
        facts,
        by_rule["N5.6"].seat if "N5.6" in by_rule else None,
    )


def _sides(rolled: Event) -> tuple[RolledSide, ...]:
    facts = rolled.facts
    declarer = RolledSide(rolled.seat, facts["points"], facts["faces"])
    return declarer, RolledSide(facts["defender"], facts["against"], facts["against_faces"])


def on_show(scene: Scene, state: State) -> Contest | None:
    """The edict on the table; or the one just settled, until it has been read."""
    if state.current is not None:
        return under_way(state)
    if scene.choice.get("read") == str(len(state.chronicle)):
        return None
    for step in range(scene.step, 0, -1):
        events = scene.steps[step].events
        if settled := settled_by(events):
            return settled
        if state.phase != "resolve" or any(event.kind == "all_sealed" for event in events):
            break
    return None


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
