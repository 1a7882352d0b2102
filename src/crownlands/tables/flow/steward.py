"""Forced and routine moves, which a table makes for people if its `assist` option is on."""

from collections.abc import Collection
from typing import Protocol

from crownlands import catalog
from crownlands.core.game import Setup
from crownlands.core.match import Match, Seen
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.options import Options

HELD = 10.0
"""Seconds after which the server rolls dice that wait for objections, if no page is open."""


class Steward(Protocol):
    """The part of a game that knows which of its questions need no person."""

    def routine(self, seen: Seen, *, freely: bool) -> Json | None:
        """The awaited seat's move if it has only one; with `freely`, if it hardly matters."""

    def holds_dice(self, match: Match, people: Collection[str]) -> bool:
        """Whether these people should get a moment to speak before the dice are rolled."""


def steward_of(setup: Setup, options: Options) -> Steward | None:
    if setup.game.steward is None or options.assist == "off":
        return None
    steward: Steward = catalog.part(setup.game.steward)
    return steward


def dice_are_held(match: Match, options: Options) -> bool:
    """Whether automatic dice are waiting, as they do only for objections."""
    return options.dice == "auto" and not options.gathering and match.awaiting == [DICE]


def routine_move(match: Match, setup: Setup, options: Options, role: str) -> Json | None:
    """What the table is about to do for an awaited role, so that nobody need be asked."""
    steward = steward_of(setup, options)
    if steward is None or role not in setup.seats or role in options.bots:
        return None
    return steward.routine(match.seen_by(role), freely=options.assist == "full")
