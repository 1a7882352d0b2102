"""What a game provides so that the Workshop can write its settings. This protocol is provisional.

A setting is a scenario with no moves. The Workshop edits its title, its opening and its rules, and
the game edits its position and its seats, which its template `setting.html` shows.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from crownlands.core.game import Engine
from crownlands.core.glossary import Path
from crownlands.core.shapes import Json


class Part(NamedTuple):
    """A seat that a setting has prepared, as the form for a new table offers it."""

    name: str
    """Its country's, or else the seat's own."""
    about: str


class Settings(Protocol):
    """The value of `Game.settings`. A `setting` is a record, which need not be valid.

    Its `rules` hold only what differs from the standard. The `rules` beside it are complete.
    """

    tables: tuple[str, ...]
    """The tables of the ruleset that belong to a setting, and outlast a change of its rules."""

    def starting_from(self, setting: Json, engine: Engine[Any]) -> Json:
        """The setting, begun where a game stands. It takes nothing that a spectator may not see."""

    def check_shape(self, setting: Json) -> None:
        """Raise InvalidRecord unless edits could have made its position."""

    def edited(self, setting: Json, rules: Json, do: str, path: Path, text: str) -> Json:
        """The setting after one edit to its position. Raises InvalidRecord for a bad edit."""

    def under(self, setting: Json, rules: Json) -> Json:
        """The setting, fitted to rules that have just been chosen for it."""

    def parts(self, setting: Json) -> Mapping[str, Part]:
        """The seats that it has prepared. Any other only makes up the numbers."""

    def problems(self, setting: Json, rules: Json) -> Iterable[str]:
        """What is wrong with its position, in a designer's words."""

    def cautions(self, setting: Json, rules: Json) -> Iterable[tuple[Path, str]]:
        """The entries of a valid setting's `tables` that can never count, and why."""

    def sheets(self, setting: Json, rules: Json) -> object:
        """What `setting.html` shows."""
