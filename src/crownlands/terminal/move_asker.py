"""Asking one role for one move: the curtain first, then the board, then the game's questions."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables.flow import sealed_cards
from crownlands.tables.state import TableState
from crownlands.terminal import scenario_lines, surrender
from crownlands.terminal.commands import Commands
from crownlands.terminal.deadline_lines import tell_deadline
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.event_printer import RECENT
from crownlands.terminal.game_ui import RoleContext, TableAction
from crownlands.terminal.io import answers
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.local_roles import access_at
from crownlands.terminal.local_table import Instead, LocalTable

_ROLL: Json = {"by": DICE, "do": "roll"}
"""With no faces, the table rolls."""


class MoveAsker:
    """Asks for moves, and remembers what each role has been shown, so as not to repeat it."""

    def __init__(self, local: LocalTable, commands: Commands) -> None:
        self._local, self._prompter, self._commands = local, local.prompter, commands
        self._last_asked: str | None = None
        self._asked_at: dict[str, int] = {}
        """The table's last entry when each role was last asked."""
        self._opened: tuple[str, str | None] | None = None
        """The role and the question whose opening was shown last."""
        self._fates: dict[str, sealed_cards.Fate | None] = {}
        """What each seat was last told of its cards."""

    def ask(self, state: TableState, role: str, draft: SavedDraft) -> Json | TableAction:
        """The role's move. Raises Back, Instead or Stale if the dialogue ends without one."""
        prompter, screen = self._prompter, self._prompter.screen
        check = partial(self._local.check_asked, state, role)
        if self._local.curtain.lifted_for != role:
            self._local.curtain.drop()
        if self._needs_curtain(state, role):
            prompter.offer(self._commands.for_anyone(state, role), check)
            self._lift_curtain(state, role)
        context = self.context(state, role)
        prompter.offer(self._commands.for_role(state, context, draft), check)
        screen.gap()
        if role not in self._asked_at:
            scenario_lines.brief(screen, state, role)
        if role == DICE:
            self._local.ui.before_roll(context)
        elif self._opened != (opening := (role, state.match.engine.question(role))):
            self._opened = opening
            self._local.ui.opening(context)
            scenario_lines.tell_goals(screen, state, role)
            tell_deadline(screen, state, [role])
            screen.gap()
        if context.fate and context.fate != self._fates.get(role):
            screen.say((context.fate.sentence, "bold"))
        self._fates[role] = context.fate
        scenario_lines.tell_step(screen, state, role)
        self._forget_typing(state, role)
        self._asked_at[role] = state.history.last
        if role == DICE:
            return prompter.run(partial(self._roll, state))
        if answer := surrender.ask(prompter, state, role):
            return answer
        return prompter.run(partial(self._local.ui.move, context), draft)

    def context(self, state: TableState, role: str) -> RoleContext:
        """What the game's own dialogues are given for this role."""
        reader = access_at(state).viewer
        viewer = self._local.curtain.lifted_for or reader
        fate = sealed_cards.fate(state, role) if viewer in (role, GM) else None
        return RoleContext(self._prompter, self._local.table, state, role, viewer, reader, fate)

    def _needs_curtain(self, state: TableState, role: str) -> bool:
        shared = access_at(state).viewer == SPECTATOR and role != DICE
        lifted = self._local.curtain.lifted_for
        return shared and not lifted and self._local.ui.private(self.context(state, role))

    def _lift_curtain(self, state: TableState, role: str) -> None:
        options = state.history.options
        who = options.title_of(GM if role in options.gm_runs else role)
        self._local.curtain.lift(state, role, who)
        self._opened = None
        missed = self._asked_at.get(role, -1)
        self._local.printer.print_log(state.history, SPECTATOR, after=missed, most=RECENT)

    def _forget_typing(self, state: TableState, role: str) -> None:
        """Drop what was typed before someone else moved: it was not meant for this question."""
        asked_at = self._asked_at.get(role, -1)
        since = takewhile(lambda entry: entry.seq > asked_at, reversed(state.history.line))
        before, self._last_asked = self._last_asked, role
        if before is not None and (before != role or any(entry.by != role for entry in since)):
            self._prompter.keyboard.forget()

    def _roll(self, state: TableState) -> Json:
        if DICE in access_at(state).roles:
            return self._ask_watcher(*state.match.engine.throw())
        options: list[MenuItem[Callable[[], None] | str]] = [MenuItem(DICE, "Roll")]
        options += [MenuItem(each.value, each.label) for each in self._commands.out_of_turn(state)]
        chosen = self._prompter.choose("The dice wait.", options, DICE, final=True)
        if callable(chosen):
            raise Instead(chosen)
        return _ROLL

    def _ask_watcher(self, dice: int, possible: Sequence[int]) -> Json:
        each = "+, 0 or -" if answers.is_fate(possible) else f"{possible[0]} to {possible[-1]}"
        wanted = f"the {dice} dice, each {each}" if dice > 1 else f"the die, {each}"

        def read(typed: str) -> Json:
            if typed.lower() in ("", "roll"):
                return _ROLL
            return _ROLL | {"faces": answers.faces(typed, dice, possible)}

        question = f"Watcher, type {wanted}, or let the table roll."
        return self._prompter.ask(question, read, "roll", final=True)
