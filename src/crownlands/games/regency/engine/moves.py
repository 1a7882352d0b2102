"""The one move that Regency changes: a declared edict may name a Province and a building (R3.1)."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from msgspec import UNSET, UnsetType

from crownlands.core.moves import Move
from crownlands.games.nanoregent.engine import moves as court


class Edict(court.Edict, frozen=True):
    """NanoRegent's edict, with the extra fields of a decree."""

    province: str | UnsetType = UNSET
    building: str | UnsetType = UNSET


class Declare(Move, tag="declare", frozen=True):
    """NanoRegent's `declare`, read with edicts that may be decrees."""

    edicts: list[Edict]
    pledges: list[court.Pledge] | UnsetType = UNSET
