"""A saved table as this keyboard uses it. All writes during play go through here."""

from collections.abc import Callable
from contextlib import suppress

from crownlands import catalog
from crownlands.core.shapes import Json
from crownlands.tables.change import Actor, Planner, WriteResult
from crownlands.tables.errors import Stale
from crownlands.tables.flow import moves, rewinding
from crownlands.tables.service import TableService
from crownlands.tables.table import TableState
from crownlands.terminal.curtain import Curtain
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.event_printer import EventPrinter
from crownlands.terminal.guide import guide_of
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back, Prompter
from crownlands.terminal.places import CREDENTIALS, access_at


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
        self.guide, self.curtain = guide_of(game), Curtain(prompter)
        self.printer = EventPrinter(prompter.screen, catalog.words(game), self.guide.paragraphs)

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
        if self.must_answer(later):
            # A move would make the request lapse unread.
            say = self.prompter.screen.say
            raise Instead(lambda: say("Your answer must wait for another question."))

    def submit(self, now: TableState, role: str, move: Json, draft: SavedDraft) -> None:
        """Make a move that was chosen at `now`. Its draft is dropped once it is saved."""
        timeless = move["do"] in self.guide.timeless
        self.check_asked(now, role, timeless=timeless)
        question = None if timeless else now.question(role)
        if self._saved(self.table.write(Actor(role), moves.play, move, question=question)):
            draft.keep(())

    def undo(self, now: TableState, seat: str) -> None:
        self._saved(self.table.write(Actor(seat), moves.undo, question=now.question(seat)))

    def change(self, plan: Planner) -> bool:
        """Make a change that is no move, and say whether it was saved."""
        return self._saved(self.table.write(Actor(credentials=CREDENTIALS), plan))

    def can_correct(self, now: TableState) -> bool:
        """Whether the Watcher is here, and may type the last roll again."""
        return rewinding.correction(self.table, now, access_at(now)) is not None

    def ask_to_correct(self, now: TableState) -> Planner | None:
        """The change that takes back the last roll, if it is allowed and the Watcher wants it."""
        prompter = self.prompter
        if correction := rewinding.correction(self.table, now, access_at(now)):
            prompter.screen.say(correction.warning)
            with suppress(Back):
                if prompter.run(lambda: prompter.confirm("Correct the roll?", default=False)):
                    return lambda change: rewinding.correct(change, correction.step)
        return None

    def must_answer(self, now: TableState) -> bool:
        """Whether a request to go back waits for someone here."""
        return bool(rewinding.answering(self.table, now, access_at(now)))

    def answer_request(self, now: TableState) -> None:
        """Ask whether to agree to the request, which is already printed. Raises Back."""
        prompter, request = self.prompter, now.history.request
        assert request is not None
        options = [
            Option(rewinding.agree, "Agree", also=["yes"]),
            Option(rewinding.refuse, "Refuse", also=["no"]),
        ]
        prompter.keyboard.forget()
        answer = prompter.run(lambda: prompter.choose("Do you agree to go back?", options))
        self.change(lambda change: answer(change, request.id))

    def complain(self, reason: str) -> None:
        """Print a refusal, after any fall of the curtain, which would wipe it away."""
        self.curtain.follow(self.table.now)
        self.prompter.complain(reason)

    def _saved(self, result: WriteResult) -> bool:
        if result["outcome"] != "done":
            self.complain(result["body"]["detail"])
        return result["outcome"] == "done"
