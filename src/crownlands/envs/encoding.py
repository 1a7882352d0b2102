"""What a game tells the research libraries about itself. This protocol is provisional."""

from array import array
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Final, Protocol, TypeAlias

from crownlands.core.shapes import Json

COUNT: Final[Sequence[str]] = ()
"""In place of a field's actions: it takes a number."""
NO_YES: Final = ("no", "yes")

Cells: TypeAlias = "array[float]"


class Encoding(Protocol):
    """Names a game's actions, and writes its state as numbers.

    It is made from a new game's engine and seats, and nothing in it changes as games are played.
    """

    SECRET: ClassVar[frozenset[str]]
    """The verbs of moves that rivals learn of only through public events."""

    fields: Mapping[str, Sequence[str]]
    """Each field that an agent may be asked, and the names of the actions that may answer it."""
    features: Sequence[str]
    """A name for each number that `write` gives."""
    faces: int
    """The most faces on a die."""
    dice: int
    """The most dice that are thrown for one seat in a round or month."""

    def question(
        self, engine: Any, seat: str, draft: Json, field: str, options: Sequence[Any]
    ) -> tuple[str, Sequence[str]]:
        """The key in `fields` for a field of `ask`, and a name for each option unless it counts.

        A field or an option that is not in `fields` is left out.
        """

    def write(self, engine: Any, seat: str, cells: Cells, start: int) -> None:
        """Put what the seat may see into cells that hold zeros, from `start` on."""

    def defeated(self, engine: Any) -> Collection[str]:
        """The seats that are out of the game, and cannot share in a win."""


def named(kind: str, names: Collection[Any]) -> list[str]:
    return [f"{kind}:{name}" for name in names]


def numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def places(seats: Sequence[str]) -> dict[str, dict[str, int]]:
    """How far each seat is after each other in turn order, so that all agents see alike."""
    return {
        seat: {other: (there - here) % len(seats) for there, other in enumerate(seats)}
        for here, seat in enumerate(seats)
    }


def relative(seats: Sequence[str]) -> list[str]:
    """The seats as an agent knows them. It is `seat+0` itself."""
    return [f"seat+{place}" for place in range(len(seats))]
