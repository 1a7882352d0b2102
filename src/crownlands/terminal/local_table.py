"""A saved table as this keyboard uses it. All writes during play go through here."""

from collections.abc import Callable
from contextlib import suppress

from crownlands import catalog
from crownlands.core.shapes import Json
from crownlands.tables.change import Actor, Planner, WriteResult
from crownlands.tables.errors import Stale
from crownlands.tables.flow import moves, orders, rewinding
from crownlands.tables.service import TableService
from crownlands.tables.state import TableState
from crownlands.terminal.curtain import Curtain
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.event_printer import EventPrinter
from crownlands.terminal.game_ui import TableAction, ui_of
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.io.prompter import Back, Prompter
from crownlands.terminal.local_roles import CREDENTIALS, access_at


class Instead(Exception):
    """Ends the dialogue under way. The session calls `action` in its place."""

    def __init__(self, action: Callable[[], object]) -> None:
        self.action = action


class LocalTable:
    """Sends this keyboard's moves and rewinds to a table, and prints why if one is refused."""

    def __init__(self, service: TableService, id: str, prompter: Prompter) -> None:
        self._service, self.prompter = service, prompter
        self.table = service.open(id)
        game = self.table.setup.game
        self.ui, self.curtain = ui_of(game), Curtain(prompter)
        self.printer = EventPrinter(prompter.screen, catalog.words(game), self.ui.paragraphs)

    def reload(self) -> TableState:
        """The table's state, with whatever other processes have written to it."""
        self.table = self._service.open(self.table.id)
        return self.table.state

    def check_asked(self, state: TableState, role: str, *, timeless: bool = False) -> None:
        """Raises Stale if the role's question has passed, or the roles here have changed hands."""
        later = self.reload()
        if timeless:
            passed = later.history.rewinds != state.history.rewinds
        else:
            passed = later.question(role) != state.question(role)
        if passed or access_at(later).roles != access_at(state).roles:
            raise Stale
        if self.must_answer(later):
            # A move would make the request lapse unread.
            say = self.prompter.screen.say
            raise Instead(lambda: say("Your answer must wait for another question."))

    def submit(self, state: TableState, role: str, move: Json, draft: SavedDraft) -> None:
        """Make a move or give an order, as chosen in `state`. Once saved, its draft is dropped."""
        timeless = move["do"] in (*self.ui.timeless, orders.GIVING["do"]) and not move.get("now")
        self.check_asked(state, role, timeless=timeless)
        question = None if timeless else state.question(role)
        if self._saved(self.table.write(Actor(role), moves.press, move, question=question)):
            draft.keep(())

    def act(self, role: str, action: TableAction, draft: SavedDraft | None = None) -> None:
        """Do what a role's dialogue ended with. Its draft is dropped once that is saved."""
        if self._saved(self.table.write(Actor(role), action.plan)):
            if draft:
                draft.keep(())
            self.curtain.follow(self.table.state)
            if action.done:
                self.prompter.screen.say(action.done, indent=2)

    def undo(self, state: TableState, seat: str) -> None:
        self._saved(self.table.write(Actor(seat), moves.undo, question=state.question(seat)))

    def change(self, plan: Planner) -> bool:
        """Make a change that is no move, and say whether it was saved."""
        return self._saved(self.table.write(Actor(credentials=CREDENTIALS), plan))

    def can_correct(self, state: TableState) -> bool:
        """Whether the Watcher is here, and may type the last roll again."""
        return rewinding.correction(self.table, state, access_at(state)) is not None

    def ask_to_correct(self, state: TableState) -> Planner | None:
        """The change that takes back the last roll, if it is allowed and the Watcher wants it."""
        prompter = self.prompter
        if correction := rewinding.correction(self.table, state, access_at(state)):
            prompter.screen.say(correction.warning)
            with suppress(Back):
                if prompter.run(lambda: prompter.confirm("Correct the roll?", default=False)):
                    return lambda change: rewinding.correct(change, correction.step)
        return None

    def must_answer(self, state: TableState) -> bool:
        """Whether a request to go back waits for someone here."""
        return bool(rewinding.answering(self.table, state, access_at(state)))

    def answer_request(self, state: TableState) -> None:
        """Ask whether to agree to the request, which is already printed. Raises Back."""
        prompter, request = self.prompter, state.history.request
        assert request is not None
        options = [
            MenuItem(rewinding.agree, "Agree", also=["yes"]),
            MenuItem(rewinding.refuse, "Refuse", also=["no"]),
        ]
        prompter.keyboard.forget()
        answer = prompter.run(lambda: prompter.choose("Do you agree to go back?", options))
        self.change(lambda change: answer(change, request.id))

    def complain(self, reason: str) -> None:
        """Print a refusal, after any fall of the curtain, which would wipe it away."""
        self.curtain.follow(self.table.state)
        self.prompter.complain(reason)

    def _saved(self, result: WriteResult) -> bool:
        if result["outcome"] != "done":
            self.complain(result["body"]["detail"])
        return result["outcome"] == "done"
