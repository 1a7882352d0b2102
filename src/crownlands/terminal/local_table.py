"""A saved table as this keyboard uses it. Every write that the terminal makes goes through here."""

from collections.abc import Callable

from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables.errors import Stale
from crownlands.tables.service import TableService
from crownlands.tables.table import Planner, TableState, WriteResult
from crownlands.terminal import rewinding
from crownlands.terminal.curtain import Curtain
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.guide import guide_of
from crownlands.terminal.io.prompter import Prompter
from crownlands.terminal.places import access_at


class Instead(Exception):
    """Ends the dialogue under way. The session calls `action` in its place."""

    def __init__(self, action: Callable[[], object]) -> None:
        self.action = action


class LocalTable:
    """Sends this keyboard's moves to a table, and prints the reason if one is refused."""

    def __init__(self, service: TableService, id: str, prompter: Prompter) -> None:
        self._service, self._prompter = service, prompter
        self.table = service.open(id)
        self.curtain = Curtain(prompter)

    def reload(self) -> TableState:
        """The table's state, with whatever other processes have written to it."""
        self.table = self._service.open(self.table.id)
        return self.table.now

    def check_asked(self, now: TableState, role: str, *, timeless: bool = False) -> None:
        """Raises Stale if the role's question has passed, or the roles here have changed hands."""
        later = self.reload()
        if timeless:
            passed = later.history.rewinds != now.history.rewinds
        else:
            passed = later.question(role) != now.question(role)
        if passed or access_at(later).roles != access_at(now).roles:
            raise Stale
        if rewinding.must_answer(self.table, later):
            # A move would make the request lapse unread.
            say = self._prompter.screen.say
            raise Instead(lambda: say("Your answer must wait for another question."))

    def submit(self, now: TableState, role: str, move: Json, draft: SavedDraft) -> None:
        """Make a move that was chosen at `now`. Its draft is dropped once it is saved."""
        timeless = move["do"] in guide_of(self.table.setup.game).timeless
        self.check_asked(now, role, timeless=timeless)
        if self._saved(self.table.submit(role, move, None if timeless else now.question(role))):
            draft.keep(())

    def undo(self, now: TableState, seat: str) -> None:
        self._saved(self.table.undo(seat, now.question(seat)))

    def change(self, plan: Planner) -> bool:
        """Make a change that is no move, and say whether it was saved."""
        return self._saved(self.table.change(SPECTATOR, plan))

    def complain(self, reason: str) -> None:
        """Print a refusal, after any fall of the curtain, which would wipe it away."""
        self.curtain.follow(self.table.now)
        self._prompter.complain(reason)

    def _saved(self, result: WriteResult) -> bool:
        if result["outcome"] != "done":
            self.complain(result["body"]["detail"])
        return result["outcome"] == "done"
