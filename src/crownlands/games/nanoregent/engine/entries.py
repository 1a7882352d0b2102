"""What is written down: an edict on the table, then in the chronicle; and each event."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.ruleset import EventChange

Result = Literal["success", "failure", "withdrawn", "lapsed"]


class Defence(Struct, frozen=True):
    """The points with which a defender opposes an edict, which burn first, and its aid (N15.4)."""

    points: dict[str, int]
    burn: list[str] | UnsetType = UNSET
    aid: dict[str, dict[str, int]] | UnsetType = UNSET


class Objection(Struct, frozen=True):
    """One role's challenge to an Aspect that the seat `against` has on the table."""

    by: str
    against: str
    aspect: str


class Current(Struct, frozen=True, omit_defaults=True):
    """The edict on the table. It is replaced, never changed, so copies may share it."""

    by: str
    edict: Edict
    points: dict[str, int]
    step: Literal["oppose", "press", "roll"]
    defender: str | None = None
    defence: Defence | None = None
    objections: list[Objection] = []


class Entry(Struct, frozen=True, omit_defaults=True):
    """One settled edict in the chronicle."""

    month: int
    by: str
    edict: Edict
    narrator: str
    result: Result
    defender: str | None = None
    margin: int | None = None
    story: str | None = None


class PastEvent(Struct, frozen=True):
    """An event that has happened, and how many entries the chronicle had by then (N18.1)."""

    month: int
    after: int
    title: str
    text: str | UnsetType = UNSET
    changes: list[EventChange] | UnsetType = UNSET
