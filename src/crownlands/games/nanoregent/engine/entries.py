"""What is written down of an edict: while it is on the table, and then in the chronicle."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from crownlands.games.nanoregent.engine.moves import Edict

Result = Literal["success", "failure", "withdrawn", "lapsed"]


class Defence(Struct, frozen=True):
    """The points with which a defender opposes an edict, and which of them burn first."""

    points: dict[str, int]
    burn: list[str] | UnsetType = UNSET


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
