"""A table at one instant, and what follows from it: questions, rights and deadlines."""

import time
from typing import NamedTuple

from crownlands.core.match import Match
from crownlands.core.records.annotations import of_scenario, overlaid
from crownlands.core.seats import DICE, GM
from crownlands.storage.rows import Grant
from crownlands.tables.access.grants import Access, Credentials, right_of
from crownlands.tables.errors import Unauthorized
from crownlands.tables.flow.holds import held_at, longest_wait
from crownlands.tables.flow.steward import HELD, dice_are_held
from crownlands.tables.log.capacity import Usage
from crownlands.tables.log.history import History
from crownlands.tables.options import places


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
        left = (*options.bots, DICE) if options.rolls_itself else options.bots
        return [] if options.gathering else [r for r in self.match.awaiting if r not in left]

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
    """When each awaited role's time ends. It runs on while the role is asked the same question."""
    if after.held:
        wait = longest_wait(after.history.options)
        if before and before.held == after.held and longest_wait(before.history.options) == wait:
            return before.history.due
        return {GM: time.time() + wait}
    timer, asked = after.history.options.timer, after.match.engine.question
    held = dice_are_held(after.match, after.history.options)
    if not (held or timer):
        return {}
    due = {DICE: time.time() + HELD} if held else dict.fromkeys(after.awaited, time.time() + timer)
    if before is not None and (held or before.history.options.timer == timer):
        for role in due.keys() & before.history.due.keys():
            if asked(role) == before.match.engine.question(role):
                due[role] = before.history.due[role]
    return due
