"""The words that can be typed at any question: `board`, `log`, `advice`, `undo` and the rest."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.prose import listed
from crownlands.core.seats import DICE
from crownlands.tables.flow import game_master
from crownlands.tables.log.notes import title_of
from crownlands.tables.state import TableState
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.event_printer import LOG
from crownlands.terminal.game_ui import RoleContext
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.io.prompter import Back, Command
from crownlands.terminal.local_roles import able_to_move, access_at
from crownlands.terminal.local_table import Instead, LocalTable


class Commands:
    """Lists the commands that are open at a moment, and carries them out."""

    def __init__(self, local: LocalTable) -> None:
        self._local, self._prompter = local, local.prompter
        self.stepping_in: str | None = None
        """The role that wants to be asked next, out of turn."""

    def for_role(
        self, state: TableState, context: RoleContext, draft: SavedDraft
    ) -> dict[str, Command]:
        """The commands of the role that is being asked, by their words."""
        game, ui = context.setup.game, self._local.ui
        shown = {"board": ("How things stand", ui.board), **ui.commands}
        commands = {
            word: Command(text, partial(show, context)) for word, (text, show) in shown.items()
        }
        log = partial(self._local.printer.print_log, state.history, context.reader, most=LOG)
        commands["log"] = Command("What has happened lately", log)
        if game.advisor and state.history.options.advisor and context.role != DICE:
            advise = partial(self._advise, game.advisor, state, context.role, draft)
            commands["advice"] = Command("What the computer would do, and why", advise)
        commands["undo"] = Command(
            "Take back the last move or order", partial(self._undo, state, context.role)
        )
        return commands | self.for_anyone(state, context.role)

    def for_anyone(self, state: TableState, asked: str) -> dict[str, Command]:
        """The commands that show no secret, and so work before the curtain is lifted."""
        commands = {}
        if others := [role for role in able_to_move(state) if role != asked]:
            meaning = f"Step in out of turn, as {listed(map(title_of, others), 'or')}"
            commands["switch"] = Command(meaning, partial(self._switch, others), asks=True)
        if self._local.can_correct(state):
            commands["correct"] = Command("Type the last roll again", partial(self._correct, state))
        return commands

    def out_of_turn(self, state: TableState) -> list[MenuItem[Callable[[], None]]]:
        """A menu of what can be done here while the game waits for someone else."""
        options: list[MenuItem[Callable[[], None]]] = [
            MenuItem(partial(self._step_in, role), f"Step in as {title_of(role)}", also=[role])
            for role in able_to_move(state)
        ]
        if self._local.can_correct(state):
            options.append(MenuItem(partial(self._correct, state), "Correct the last roll"))
        if state.held and game_master.overrule_in(state, access_at(state)) == 0:
            options.append(MenuItem(partial(self._go_on, state.held), "Go on without waiting"))
        return options

    def _go_on(self, point: str) -> None:
        prompter, question = self._prompter, "Go on without the game master? Everyone is told."
        if prompter.run(lambda: prompter.confirm(question, default=False)):
            raise Instead(partial(self._local.change, partial(game_master.go_on, point=point)))

    def _correct(self, state: TableState) -> None:
        if plan := self._local.ask_to_correct(state):
            raise Instead(partial(self._local.change, plan))

    def _advise(self, advisor: str, state: TableState, role: str, draft: SavedDraft) -> None:
        prompter, seen = self._prompter, state.match.seen_by(role)
        seen.names = state.history.options.players
        try:
            advice = catalog.part(advisor)(seen)
        except IllegalMove as refusal:
            prompter.complain(str(refusal))
            return
        prompter.screen.say((f"{advice.what}.", "bold"), f" {advice.why}")
        question = "Do that, and drop the move that you have begun?" if draft.begun else "Do that?"
        with suppress(Back):
            if prompter.run(lambda: prompter.confirm(question, default=not draft.begun)):
                raise Instead(partial(self._local.submit, state, role, advice.move, draft))

    def _undo(self, state: TableState, role: str) -> None:
        if state.history.undoes_orders(role):
            raise Instead(partial(self._local.undo, state, role))
        last = state.history.steps()[-1]
        # Anyone here may take back a move that all have seen, but sealed cards only their writer.
        sealed = last.move is not None and last.move["do"] in state.match.setup.game.seals
        common = not (sealed or self._local.curtain.lifted_for)
        seat = last.by if last.by and last.by in access_at(state).roles and common else role
        if not (reason := state.why_no_undo(seat)):
            raise Instead(partial(self._local.undo, state, seat))
        self._prompter.complain(reason)
        if last.by == DICE:
            self._correct(state)

    def _switch(self, roles: list[str]) -> None:
        prompter = self._prompter
        options = [MenuItem(role, title_of(role), also=[role]) for role in roles]
        with suppress(Back):
            role = prompter.run(lambda: prompter.choose("Who steps in?", options, obvious=True))
            raise Instead(partial(self._step_in, role))

    def _step_in(self, role: str) -> None:
        self.stepping_in = role
