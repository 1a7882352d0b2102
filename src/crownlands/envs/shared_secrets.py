"""What a game tells OpenSpiel's information states, if some seats share secrets."""

from typing import Any, Protocol, runtime_checkable

from crownlands.core.moves import Move
from crownlands.core.shapes import Json


# This is apart from `Encoding` because `isinstance` does not see through a compiled protocol.
@runtime_checkable
class SharedSecrets(Protocol):
    """What an encoding adds if some seats are shown secrets that the rest are not."""

    def public_part(self, move: Move) -> Move | None:
        """What rivals learn of a move that may hold such a secret. None for any other move."""

    def shown_to(self, engine: Any, seat: str) -> Json:
        """The shared secrets that the seat can see, of which no event tells it."""
