"""Keeping one player's secrets from the others at the same keyboard."""

from crownlands.core.seats import SPECTATOR
from crownlands.tables.state import TableState
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.prompter import Prompter
from crownlands.terminal.local_roles import access_at


def _only_enter(typed: str) -> None:
    """A word typed here is someone else's, and must not show them the cards."""
    if typed:
        raise Mistyped("Press Enter alone to look, or type ? for help.")


class Curtain:
    """Knows whose secrets are on the screen, and wipes them once anyone else may look."""

    def __init__(self, prompter: Prompter) -> None:
        self._prompter = prompter
        self.lifted_for: str | None = None
        self._question: str | None = None
        self._viewer = SPECTATOR
        """The one person who has had the screen to themselves, if there is one."""

    def lift(self, state: TableState, role: str, who: str) -> None:
        """Wait until the others have looked away, and give the screen to this role."""
        prompter = self._prompter
        prompter.screen.gap()
        prompter.keyboard.forget()
        question = f"Only {who} may look now. Press Enter when the others look away."
        prompter.run(lambda: prompter.ask(question, _only_enter, final=True))
        self.lifted_for, self._question = role, state.match.engine.question(role)
        prompter.screen.clear()

    def drop(self) -> None:
        """Wipe the screen, if it holds someone's secrets."""
        if self.lifted_for is not None:
            self.lifted_for = None
            self._prompter.screen.clear()

    def follow(self, state: TableState) -> None:
        """Drop the curtain if its question has passed, or the roles here have changed."""
        access = access_at(state)
        if self._viewer not in (SPECTATOR, access.viewer):
            self._prompter.screen.clear()
        self._viewer, role = access.viewer, self.lifted_for
        if role is not None and not (
            role in access.roles
            and role in state.match.awaiting
            and self._question == state.match.engine.question(role)
        ):
            self.drop()
