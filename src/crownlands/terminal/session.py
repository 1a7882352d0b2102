"""The terminal's main loop: print what has happened, then ask whoever is due, or wait."""

import time
from collections.abc import Callable
from contextlib import suppress

from crownlands.core.prose import listed
from crownlands.core.seats import DICE
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.bots.bot_run import is_quiet
from crownlands.tables.errors import Forbidden, Stale, StoreError
from crownlands.tables.service import TableService
from crownlands.tables.table import TableState
from crownlands.terminal.commands import Commands
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.io.prompter import Back, Prompter
from crownlands.terminal.local_table import Instead, LocalTable
from crownlands.terminal.move_asker import MoveAsker
from crownlands.terminal.places import access_at, called, due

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
            while not (now := self._settled()).match.over or (rolled and self._takes_back(now)):
                rolled = now.match.awaiting == [DICE]
                if not now.match.over:
                    self._step(now)
        finally:
            self._service.presence.drop(self)
            self._local.curtain.drop()
        self._screen.heading("The end")
        self._local.guide.board(self._asker.desk(now, access_at(now).viewer))

    def _step(self, now: TableState) -> None:
        roles, prompter = access_at(now).roles, self._prompter
        # While a terminal is present, a server leaves held dice for it to roll.
        self._service.presence.hold(self, self._local.table.id, (TERMINAL,) if roles else ())
        role, self._commands.stepping_in = self._commands.stepping_in or due(now), None
        prompter.offer({})
        try:
            if self._local.must_answer(now):
                self._local.answer_request(now)
            elif role is not None and (role in roles or role == DICE):
                self._waiting = ""
                self._turn(now, role)
            else:
                self._wait(now)
        except Instead as instead:
            self._instead(instead.action)
        except Back:
            if role in now.match.awaiting:
                prompter.complain("That is the first question. To take back a move, type undo.")

    def _instead(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Instead as instead:
            self._instead(instead.action)
        except (Stale, StoreError, Forbidden) as error:
            self._local.complain(str(error))

    def _takes_back(self, now: TableState) -> bool:
        """Whether the Watcher corrects the roll that has just ended the game."""
        self._prompter.offer({})
        plan = self._local.ask_to_correct(now)
        return plan is not None and self._local.change(plan)

    def _settled(self) -> TableState:
        """Print what happens until the bots and the steward have nothing more to do."""
        last, since = -1, time.monotonic()
        while True:
            before = self._local.reload()
            quiet, now = is_quiet(self._local.table), self._local.table.now
            self._local.curtain.follow(now)
            self._local.printer.print_new(now.history, access_at(now).viewer)
            if quiet and now is before:
                return now
            if now.history.last != last:
                last, since = now.history.last, time.monotonic()
            elif time.monotonic() - since > SLOW:
                self._screen.say(("The computer is thinking.", "dim"), indent=2)
                since = float("inf")
            time.sleep(FOR_BOTS)

    def _wait(self, now: TableState) -> None:
        prompter, options = self._prompter, self._commands.out_of_turn(now)
        if now.history.options.gathering:
            waiting = "Waiting for the guests. The host can begin without them in the browser."
        else:
            waiting = f"Waiting for {listed(called(now, role) for role in now.match.awaiting)}."
            if options and prompter.keyboard.live:
                waiting += " Press Enter to do something meanwhile."
        if waiting != self._waiting:
            self._screen.say((waiting, "dim"))
            self._waiting = waiting
        if prompter.keyboard.pause(FOR_PEOPLE) and options:
            self._waiting = ""
            with suppress(Back):
                prompter.run(lambda: prompter.choose("What meanwhile?", options, obvious=True))()

    def _turn(self, now: TableState, role: str) -> None:
        local, question = self._local, now.match.engine.question(role)
        draft = SavedDraft(self._service.store, local.table.id, role, question)
        try:
            local.submit(now, role, self._asker.ask(now, role, draft), draft)
        except Stale as error:
            passed = draft.begun and local.table.now.match.engine.question(role) != question
            local.complain(f"{error}{' Nothing that you had begun was played.' * passed}")
        except StoreError as error:
            self._prompter.complain(str(error))
