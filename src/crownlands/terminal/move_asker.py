"""Asking one role for one move: the curtain first, then the board, then the game's questions."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables.flow import sealed_cards
from crownlands.tables.notes import title_of
from crownlands.tables.table import TableState
from crownlands.terminal.commands import Commands
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.event_printer import RECENT
from crownlands.terminal.guide import Desk
from crownlands.terminal.io import answers
from crownlands.terminal.io.menu import Option
from crownlands.terminal.local_table import Instead, LocalTable
from crownlands.terminal.places import access_at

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

    def ask(self, now: TableState, role: str, draft: SavedDraft) -> Json:
        """The role's move. Raises Back, Instead or Stale if the dialogue ends without one."""
        prompter, screen = self._prompter, self._prompter.screen
        check = partial(self._local.check_asked, now, role)
        if self._local.curtain.lifted_for != role:
            self._local.curtain.drop()
        if self._needs_curtain(now, role):
            prompter.offer(self._commands.for_anyone(now, role), check)
            self._lift_curtain(now, role)
        desk = self.desk(now, role)
        prompter.offer(self._commands.for_role(now, desk, draft), check)
        screen.gap()
        if role == DICE:
            self._local.guide.before_roll(desk)
        elif self._opened != (opening := (role, now.match.engine.question(role))):
            self._opened = opening
            self._local.guide.opening(desk)
            screen.gap()
        if desk.fate and desk.fate != self._fates.get(role):
            screen.say((desk.fate.sentence, "bold"))
        self._fates[role] = desk.fate
        self._forget_typing(now, role)
        self._asked_at[role] = now.history.last
        if role == DICE:
            return prompter.run(partial(self._roll, now))
        return prompter.run(partial(self._local.guide.move, desk), draft)

    def desk(self, now: TableState, role: str) -> Desk:
        """What the game's own dialogues are given for this role."""
        reader = access_at(now).viewer
        viewer = self._local.curtain.lifted_for or reader
        fate = sealed_cards.fate(now, role) if viewer in (role, GM) else None
        return Desk(self._prompter, now, role, viewer, reader, fate)

    def _needs_curtain(self, now: TableState, role: str) -> bool:
        shared = access_at(now).viewer == SPECTATOR and role != DICE
        lifted = self._local.curtain.lifted_for
        return shared and not lifted and self._local.guide.private(self.desk(now, role))

    def _lift_curtain(self, now: TableState, role: str) -> None:
        who = title_of(GM if role in now.history.options.gm_runs else role)
        self._local.curtain.lift(now, role, who)
        self._opened = None
        missed = self._asked_at.get(role, -1)
        self._local.printer.print_log(now.history, SPECTATOR, after=missed, most=RECENT)

    def _forget_typing(self, now: TableState, role: str) -> None:
        """Drop what was typed before someone else moved: it was not meant for this question."""
        asked_at = self._asked_at.get(role, -1)
        since = takewhile(lambda entry: entry.seq > asked_at, reversed(now.history.line))
        before, self._last_asked = self._last_asked, role
        if before is not None and (before != role or any(entry.by != role for entry in since)):
            self._prompter.keyboard.forget()

    def _roll(self, now: TableState) -> Json:
        if DICE in access_at(now).roles:
            return self._ask_watcher(*now.match.engine.throw())
        options: list[Option[Callable[[], None] | str]] = [Option(DICE, "Roll")]
        options += [Option(each.value, each.label) for each in self._commands.out_of_turn(now)]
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
