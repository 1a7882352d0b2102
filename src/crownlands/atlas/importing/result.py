"""What importing a map gives."""

from typing import NamedTuple

from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board


class Imported(NamedTuple):
    """A map that was read from a file, and what its user should know of the reading."""

    board: Board
    notes: tuple[str, ...] = ()
    """A sentence for whatever was merged, enlarged, joined or passed over. It is users' text."""
    properties: tuple[str, ...] = ()
    """The properties of a GeoJSON file that could name its Provinces."""
    name_by: str | None = None
    """The one that did."""
    converted: bool = True
    """False if the file was a map of our own kind."""


class NamingError(InvalidRecord):
    """The property that was to name the Provinces will not do, but one of `properties` may."""

    def __init__(self, message: str, properties: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.properties = properties
