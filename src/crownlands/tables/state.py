"""A table at one instant, and what follows from it: questions, rights and deadlines."""

import time
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.match import Match, refusal
from crownlands.core.orders import DEFENCE, DefenceOrders
from crownlands.core.records.annotations import of_scenario, overlaid
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.storage.rows import Grant
from crownlands.tables.access.grants import Access, Credentials, right_of
from crownlands.tables.errors import Unauthorized
from crownlands.tables.flow.holds import held_at, longest_wait
from crownlands.tables.flow.steward import HELD, dice_are_held
from crownlands.tables.log.capacity import Usage
from crownlands.tables.log.history import History
from crownlands.tables.options import places

MONTH = ""
"""Among a table's deadlines, the key of the one that closes the month. It is no role's name."""
SEAL = "seal"
"""Among a seat's orders, the key of a sealing move that waits for the month's deadline."""
PROMPT = 60
"""At a table with a schedule, the seconds for a roll, or for an answer as a month resolves."""
ALONE = 500
"""Moves in a row by bots, after which the people at a table are taken to be out of the game."""


class TableState(NamedTuple):
    """A table's log and game at one instant. It never changes, so nobody may play on its match."""

    history: History
    match: Match
    used: Usage = Usage()

    def question(self, role: str) -> str | None:
        """Names what the role is asked. Its own moves and any rewind change the name."""
        asked = None if self.held else self.match.engine.question(role)
        return asked and f"{asked}.{self.history.made_by(role) + self.history.rewinds}"

    @property
    def held(self) -> str | None:
        """The point at which the table is waiting for its game master, if it is."""
        return held_at(self.match.setup.game, self.match.engine, self.history.options)

    @property
    def annotations(self) -> dict[str, str]:
        """The public text kept beside the game: its scenario's, and what has been written since."""
        return overlaid(of_scenario(self.match.setup.scenario), self.history.annotations)

    @property
    def places(self) -> tuple[str, ...]:
        return places(self.match.engine, self.match.seats, self.history.options)

    @property
    def awaited(self) -> list[str]:
        """The roles for which a person must move."""
        if self.held:
            return [GM]
        options = self.history.options
        left = [*options.bots, *self.ready, *([DICE] if options.rolls_itself else [])]
        return [] if options.gathering else [r for r in self.match.awaiting if r not in left]

    def is_writing(self, seat: str) -> bool:
        """Whether the seat is asked for cards, which it may have sealed already."""
        asked = (self.match.engine.question(seat) or "").split("-")
        return any(verb in asked for verb in self.match.setup.game.seals)

    @property
    def ready(self) -> dict[str, Json]:
        """By seat, a last seal that waits for the month's deadline. The caller guards the moves.

        The engine would begin the reveals at it, so the table keeps it among the seat's orders.
        """
        if self.history.options.schedule is None:
            return {}
        return {
            seat: kept["move"]
            for seat in self.match.awaiting
            if (kept := self.history.orders_of(seat).get(SEAL))
            and kept["question"] == self.match.engine.question(seat)
            and not refusal(self.match, kept["move"])
        }

    @property
    def prompted(self) -> list[str]:
        """At a table with a schedule, the awaited roles that do not get until its next deadline.

        They are asked only while their players are there, so that a month resolves in one go.
        """
        if self.history.options.schedule is None or self.held:
            return []
        return [role for role in self.awaited if role == DICE or self.covered(role)]

    def covered(self, role: str) -> bool:
        """Whether defence orders answer what the awaited role is asked. That is no secret."""
        kinds = self.match.setup.game.orders
        if DEFENCE not in kinds or role not in self.match.seats:
            return False
        defence: DefenceOrders = catalog.part(kinds[DEFENCE])
        return defence.covers(self.match.seen_by(role))

    @property
    def goes_on_alone(self) -> bool:
        """Whether a table with a schedule can go on at once, with nobody there to see to it."""
        options = self.history.options
        if options.schedule is None or options.gathering or self.match.over or self.held:
            return False
        if not {*self.match.awaiting} - {*self.awaited, *self.ready}:
            return bool(self.prompted)
        latest, automatic = self.history.line[-ALONE:], (*options.bots, DICE)
        return len(latest) < ALONE or any(entry.by not in automatic for entry in latest)

    @property
    def people_have_moved(self) -> bool:
        """Whether any person's move stands, apart from those that came with a scenario."""
        options = self.history.options
        played = self.history.line[options.opening + 1 :]
        return any(entry.by not in (*options.bots, DICE) for entry in played)

    def accepts(self, grant: Grant) -> bool:
        """Whether the grant still holds: its right has not been revoked since it was issued."""
        return grant.seq >= self.history.revoked.get(right_of(grant), 0)

    def access(self, credentials: Credentials) -> Access | None:
        """What the credentials allow, or None if they do not open the table."""
        valid = credentials._replace(grants=tuple(filter(self.accepts, credentials.grants)))
        return valid.access(self.match.engine, self.match.seats, self.history.options)

    def admit(self, credentials: Credentials) -> Access:
        """What the credentials allow. Raises Unauthorized if they do not open the table."""
        if (access := self.access(credentials)) is None:
            raise Unauthorized
        return access

    def why_no_undo(self, seat: str) -> str | None:
        return "The game is over." if self.match.over else self.history.why_no_undo(seat)


def deadlines(before: TableState | None, after: TableState) -> dict[str, float]:
    """When each awaited role's time ends. It runs on while the role is asked the same question.

    While cards are written at a table with a schedule, `MONTH` has the deadline of all the seats.
    """
    options, now = after.history.options, time.time()
    if after.held:
        wait = longest_wait(options)
        if before and before.held == after.held and longest_wait(before.history.options) == wait:
            return before.history.due
        return {GM: now + wait}
    if dice_are_held(after.match, options):
        return {DICE: _running(before, after, DICE) or now + HELD}
    if not (options.timer or options.schedule) or options.gathering:
        return {}
    if before and _time_limit(before) != _time_limit(after):
        before = None
    if options.schedule is None:
        return {
            role: _running(before, after, role) or now + options.timer for role in after.awaited
        }
    fixed = options.schedule.deadline(now)
    if writer := next(filter(after.is_writing, after.match.awaiting), None):
        closes = _running(before, after, writer, MONTH) or fixed
        return dict.fromkeys([*after.awaited, MONTH], closes)
    prompt = after.prompted
    return {
        role: _running(before, after, role) or (now + PROMPT if role in prompt else fixed)
        for role in after.awaited
    }


def _running(
    before: TableState | None, after: TableState, role: str, key: str | None = None
) -> float | None:
    """The role's earlier deadline, or that under `key`, if it is still asked the same question."""
    if before is None or before.held:
        return None
    same = before.match.engine.question(role) == after.match.engine.question(role)
    return before.history.due.get(role if key is None else key) if same else None


def _time_limit(state: TableState) -> object:
    options = state.history.options
    return options.schedule.words if options.schedule else options.timer
