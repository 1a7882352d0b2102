"""Keeping one player's secrets from the others at the same keyboard."""

from crownlands.core.seats import SPECTATOR
from crownlands.tables.access.grants import Access
from crownlands.tables.table import Standing
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.prompter import Talk


def _only_enter(typed: str) -> None:
    """A word typed here is someone else's, and must not show them the cards."""
    if typed:
        raise Mistyped("Press Enter alone to look, or type ? for help.")


class Curtain:
    """Knows whose secrets are on the screen, and wipes them once anyone else may look."""

    def __init__(self, talk: Talk) -> None:
        self._talk = talk
        self.lifted_for: str | None = None
        self._question: str | None = None
        self._viewer = SPECTATOR
        """The one person who has had the screen to themselves, if there is one."""

    def lift(self, now: Standing, role: str, who: str) -> None:
        talk = self._talk
        talk.screen.gap()
        talk.keyboard.forget()
        question = f"Only {who} may look now. Press Enter when the others look away."
        talk.run(lambda: talk.ask(question, _only_enter, final=True))
        self.lifted_for, self._question = role, now.match.engine.question(role)
        talk.screen.clear()

    def drop(self) -> None:
        if self.lifted_for is not None:
            self.lifted_for = None
            self._talk.screen.clear()

    def follow(self, now: Standing, access: Access) -> None:
        """Drop it if its question has passed, or the places at this keyboard have changed."""
        if self._viewer not in (SPECTATOR, access.viewer):
            self._talk.screen.clear()
        self._viewer, role = access.viewer, self.lifted_for
        if role is not None and not (
            role in access.roles
            and role in now.match.awaiting
            and self._question == now.match.engine.question(role)
        ):
            self.drop()
