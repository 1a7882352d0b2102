"""Refusing look-alike names in a new game.

The engines allow them, as records and saved tables may hold them and must still open.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.maps.board import Board
from crownlands.core.shapes import quote
from crownlands.core.text.look_alikes import both, look_alikes, look_of


def check_setup(setup: Setup, carried: Collection[str] = ()) -> None:
    """Refuse look-alike Provinces, seats or countries, except those `carried` from an episode."""
    if setup.board is not None:
        check_map(setup.board)
    # The engine itself refuses one name given twice.
    _check({seat: seat for seat in setup.seats}, "seats", carried)
    if setup.position is not None:
        _check(setup.game.countries(setup.game.start(setup)), "countries", carried)


def check_map(board: Board) -> None:
    """Refuse look-alike Provinces, unless a drawing shows that they are meant to be different."""
    names = board.provinces if board.geometry is None else ()
    # Names that are copied from a list or a sentence bring its punctuation along.
    for first, second in look_alikes(name.rstrip(" .,;") for name in names):
        raise InvalidRecord(
            f"The map has both {both(names[first], names[second])}, which look alike. "
            "Spell the name one way, or rename one if they are two Provinces."
        )


def check_founded(game: Game, before: Engine[Any], after: Engine[Any]) -> None:
    """Raises IllegalMove if a move gave a new country a name that looks like another's."""
    earlier = game.countries(before)
    for seat, name in game.countries(after).items():
        # A country that was given no name bears its seat's, which must always be possible.
        if seat not in earlier and name != seat:
            check_country(name, earlier.values())


def check_country(name: str, others: Iterable[str]) -> None:
    """Raise IllegalMove if the name looks like one of the others."""
    for taken in others:
        if look_of(taken) == look_of(name):
            raise IllegalMove(f"Another country is called {quote(taken)}. Choose a different name.")


def _check(by_seat: Mapping[str, str], what: str, carried: Collection[str]) -> None:
    seats = sorted(by_seat, key=lambda seat: seat not in carried)
    names = [by_seat[seat] for seat in seats]
    for first, second in look_alikes(names):
        if seats[second] not in carried:
            one, other = names[first], names[second]
            called = quote(one) if one == other else f"{both(one, other)}, which look alike"
            raise InvalidRecord(f"Two {what} are called {called}. Rename one.")
