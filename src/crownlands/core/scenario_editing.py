"""What a game provides so that the Workshop can write its scenarios. This protocol is provisional.

A draft is a record with no moves, which need not be valid. The Workshop edits its text, its bots,
its map and its rules. The game edits its seats and its position, which its `editor.html` shows.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, Protocol

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine
from crownlands.core.glossary import Path
from crownlands.core.maps.board import Board
from crownlands.core.records.annotations import key_of, seat_of, subject_of
from crownlands.core.seats import RESERVED
from crownlands.core.shapes import MAX_NAME, Json, fit
from crownlands.core.text.look_alikes import look_of

RIVAL = "normal"
"""The bot that a new seat gets, unless it is the first."""
MISSHAPEN = "That is not a scenario that the editor made. Reload the page."
GONE = "That is no longer in this scenario. Reload the page."


class Context(NamedTuple):
    """What a draft's position is set out on."""

    rules: Json
    """Complete, with the draft's own `tables` and length, which may be invalid."""
    base_rules: Json
    """Complete and valid: the same without those."""
    board: Board | None


class Part(NamedTuple):
    """A seat that a scenario has prepared, as menus offer it."""

    name: str
    """Its country's, or else the seat's own."""
    about: str = ""


class Remark(NamedTuple):
    """An error or a caution in a designer's words, and the place of its cause."""

    path: Path
    """`("seats", INDEX)`, `("provinces", NAME)`, the path of a field or a rule, or none."""
    text: str


class Figure(NamedTuple):
    """A number to edit. What was typed is kept as text if it is no whole number."""

    path: Path
    label: str
    now: int | str
    least: int = 0
    most: int = 1000
    icon: str = ""

    @property
    def wrong(self) -> bool:
        return not (isinstance(self.now, int) and self.least <= self.now <= self.most)

    def problem(self, called: str) -> str:
        return f"{called} must be a whole number from {self.least} to {self.most:,}."


class PositionEditor(Protocol):
    """The value of `Game.scenario_editor`. Methods that give nothing change the draft in place.

    A draft's `rules` hold only what differs from the standard.
    """

    tables: tuple[Path, ...]
    """The tables of the ruleset that belong to a scenario, and outlast a change of its rules."""

    def can_begin_at(self, engine: Engine[Any]) -> bool:
        """Whether a position can stand for this moment of a game."""

    def begin_at(self, draft: Json, engine: Engine[Any]) -> None:
        """Give the draft a game's position. It takes nothing that a spectator may not see."""

    def furnish(self, draft: Json, context: Context) -> None:
        """Give a new scenario whatever its designer should find there."""

    def check_shape(self, draft: Json) -> None:
        """Raise InvalidRecord unless edits could have made its position."""

    def edit(self, draft: Json, context: Context, do: str, path: Path, text: str) -> None:
        """Make one edit to its seats or its position. Raises InvalidRecord for a bad edit."""

    def refit(self, draft: Json, context: Context) -> None:
        """Fit it to the rules or the map that have just been chosen, and lose nothing."""

    def position(self, draft: Json, context: Context) -> Json | None:
        """The position that a record gets: only what its map and its rules have."""

    def parts(self, draft: Json) -> Mapping[str, Part]:
        """The seats that it has prepared. Any other only makes up the numbers."""

    def problems(self, draft: Json, context: Context) -> Iterable[Remark]:
        """What is wrong with its position, short of asking the engine."""

    def reworded(self, refusal: str, context: Context) -> Remark:
        """The engine's refusal of the position, for someone who did not write the record."""

    def cautions(self, draft: Json, context: Context) -> Iterable[Remark]:
        """What is doubtful in a valid draft."""

    def sheets(self, draft: Json, context: Context) -> object:
        """What `editor.html` shows."""


def check_exactly(given: object, shape: type) -> None:
    """Raise InvalidRecord unless it has the shape. `fit` alone forgives the letter case of keys."""
    if msgspec.to_builtins(fit(given, shape, "position")) != given:
        raise InvalidRecord(MISSHAPEN)


def reseat(draft: Json, names: Mapping[str, str], added: Sequence[str] = ()) -> None:
    """Give the seats their new `names`, and add some. A seat that is not named is removed.

    Bots, briefings and annotations follow their seats.
    """
    told = draft["scenario"]
    draft["seats"] = seats = [*names.values(), *added]
    rivals = {seat: RIVAL for seat in added if seat != seats[0]}
    told["bots"] = rekeyed(told["bots"], names) | rivals
    told["briefings"] = rekeyed(told["briefings"], names)
    told["annotations"] = {
        key if seat is None else key_of(subject_of(key), names[seat]): text
        for key, text in told["annotations"].items()
        if (seat := seat_of(key)) is None or seat in names
    }


def rekeyed(by_seat: Json, names: Mapping[str, str]) -> Json:
    return {names[seat]: value for seat, value in by_seat.items() if seat in names}


def seat_name(wanted: str, taken: Iterable[str]) -> str:
    """The allowed name for a seat that is nearest to the text, and like none that is `taken`."""
    printable = "".join(c if c.isprintable() and c != ":" else " " for c in wanted)
    wanted = " ".join(printable.split()) if look_of(printable) else "Player"
    looks = set(map(look_of, (*taken, *RESERVED)))
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (wanted[: MAX_NAME - len(ending)].strip() + ending for ending in endings)
    return next(name for name in names if look_of(name) not in looks)
