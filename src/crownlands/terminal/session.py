"""The terminal's main loop: print what has happened, then ask whoever is due, or wait."""

import time
from collections.abc import Callable
from contextlib import suppress

from crownlands.core.prose import listed
from crownlands.core.records.annotations import EPILOGUE
from crownlands.core.seats import DICE, GM
from crownlands.storage.errors import StoreError
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.bots.bot_run import is_quiet
from crownlands.tables.errors import Forbidden, Stale
from crownlands.tables.service import TableService
from crownlands.tables.state import TableState
from crownlands.terminal import presiding, scenario_lines
from crownlands.terminal.commands import Commands
from crownlands.terminal.deadline_lines import tell_deadline
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.game_ui import TableAction
from crownlands.terminal.io.prompter import Back, Prompter, Quit
from crownlands.terminal.local_roles import access_at, due
from crownlands.terminal.local_table import Instead, LocalTable
from crownlands.terminal.move_asker import MoveAsker

FOR_BOTS = 0.02
FOR_PEOPLE = 0.25
"""Seconds between looks at the table."""
SLOW = 2.0
"""Seconds of silence after which the bots are said to be thinking."""


class Session:
    """Plays one saved table with the people at this keyboard."""

    def __init__(self, service: TableService, id: str, prompter: Prompter) -> None:
        self._service, self._prompter, self._screen = service, prompter, prompter.screen
        self._local = LocalTable(service, id, prompter)
        self._commands = Commands(self._local)
        self._asker = MoveAsker(self._local, self._commands)
        self._waiting = ""

    def play(self) -> None:
        """Play until the game is over. Raises Quit, EOFError or KeyboardInterrupt before that."""
        rolled = False
        try:
            while not (state := self._settled()).match.over or (rolled and self._takes_back(state)):
                rolled = state.match.awaiting == [DICE]
                if not state.match.over:
                    self._step(state)
        finally:
            self._service.presence.drop(self)
            self._local.curtain.drop()
        self._screen.heading("The end")
        self._local.ui.board(self._asker.context(state, access_at(state).viewer))
        scenario_lines.tell_ending(self._screen, state)
        if ending := self._local.ui.ending:
            if GM in access_at(state).roles and EPILOGUE not in state.annotations:
                self._offer_epilogue(state)
            ending(self._asker.context(self._local.reload(), access_at(state).viewer))

    def _offer_epilogue(self, state: TableState) -> None:
        prompter, context = self._prompter, self._asker.context(state, GM)

        def dialogue() -> TableAction | None:
            wanted = prompter.confirm("Game master, will you write an epilogue?", default=False)
            return presiding.write_prose(context, EPILOGUE) if wanted else None

        prompter.offer({})
        self._screen.gap()
        with suppress(Back, Quit, EOFError):
            if action := prompter.run(dialogue):
                self._local.act(GM, action)

    def _step(self, state: TableState) -> None:
        roles, prompter = access_at(state).roles, self._prompter
        # While a terminal is present, a server leaves held dice for it to roll.
        self._service.presence.hold(self, self._local.table.id, (TERMINAL,) if roles else ())
        role, self._commands.stepping_in = self._commands.stepping_in or due(state), None
        prompter.offer({})
        try:
            if self._local.must_answer(state):
                self._local.answer_request(state)
            elif role is not None and (role in roles or role == DICE):
                self._waiting = ""
                self._turn(state, role)
            else:
                self._wait(state)
        except Instead as instead:
            self._instead(instead.action)
        except Back:
            if role in state.match.awaiting:
                prompter.complain("That is the first question. To take back a move, type undo.")

    def _instead(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Instead as instead:
            self._instead(instead.action)
        except (Stale, StoreError, Forbidden) as error:
            self._local.complain(str(error))

    def _takes_back(self, state: TableState) -> bool:
        """Whether the Watcher corrects the roll that has just ended the game."""
        self._prompter.offer({})
        plan = self._local.ask_to_correct(state)
        return plan is not None and self._local.change(plan)

    def _settled(self) -> TableState:
        """Print what happens until the bots and the steward have nothing more to do."""
        last, since = -1, time.monotonic()
        while True:
            before = self._local.reload()
            quiet, state = is_quiet(self._local.table), self._local.table.state
            self._local.curtain.follow(state)
            self._local.printer.print_new(state.history, access_at(state).viewer)
            if quiet and state is before:
                return state
            if state.history.last != last:
                last, since = state.history.last, time.monotonic()
            elif time.monotonic() - since > SLOW:
                self._screen.say(("The computer is thinking.", "dim"), indent=2)
                since = float("inf")
            time.sleep(FOR_BOTS)

    def _wait(self, state: TableState) -> None:
        prompter, options = self._prompter, self._commands.out_of_turn(state)
        if state.history.options.gathering:
            waiting = "Waiting for the guests. The host can begin without them in the browser."
        else:
            unsealed = [role for role in state.match.awaiting if role not in state.ready]
            awaited = map(state.history.options.title_of, [GM] if state.held else unsealed)
            waiting = f"Waiting for {listed([*awaited] or ['the deadline'])}."
            if options and prompter.keyboard.live:
                waiting += " Press Enter to do something meanwhile."
        if waiting != self._waiting:
            self._screen.say((waiting, "dim"))
            tell_deadline(self._screen, state, state.awaited)
            self._waiting = waiting
        if prompter.keyboard.pause(FOR_PEOPLE) and options:
            self._waiting = ""
            with suppress(Back):
                prompter.run(lambda: prompter.choose("What meanwhile?", options, obvious=True))()

    def _turn(self, state: TableState, role: str) -> None:
        local, question = self._local, state.match.engine.question(role)
        draft = SavedDraft(self._service.store, local.table.id, role, question)
        try:
            if isinstance(chosen := self._asker.ask(state, role, draft), TableAction):
                local.act(role, chosen, draft)
            else:
                local.submit(state, role, chosen, draft)
        except Stale as error:
            passed = draft.begun and local.table.state.match.engine.question(role) != question
            local.complain(f"{error}{' Nothing that you had begun was played.' * passed}")
        except StoreError as error:
            self._prompter.complain(str(error))
