"""The people at this keyboard, at one saved table: who is asked, and what they are shown."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.prose import listed
from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.bots.bot_run import is_quiet
from crownlands.tables.errors import Forbidden, Stale, StoreError
from crownlands.tables.flow import sealed_cards
from crownlands.tables.notes import title_of
from crownlands.tables.service import TableService
from crownlands.tables.table import Planner, TableState, WriteResult
from crownlands.terminal import rewinding, rolling
from crownlands.terminal.curtain import Curtain
from crownlands.terminal.drafts import SavedDraft
from crownlands.terminal.event_printer import LOG, RECENT, EventPrinter
from crownlands.terminal.guide import Desk, guide_of
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back, Command, Prompter
from crownlands.terminal.places import able_to_move, access_at, called, due

FOR_BOTS = 0.02
FOR_PEOPLE = 0.25
"""Seconds between looks at the table."""
SLOW = 2.0
"""Seconds of silence after which the bots are said to be thinking."""


class _Instead(Exception):
    """A command ends the dialogue, and this is done in its place."""

    def __init__(self, deed: Callable[[], object]) -> None:
        self.deed = deed


class Session:
    """Asks each person here for their moves in turn, and tells the news between."""

    def __init__(self, service: TableService, id: str, prompter: Prompter) -> None:
        self._service, self._id, self._prompter, self._screen = (
            service,
            id,
            prompter,
            prompter.screen,
        )
        self._table = service.open(id)
        self._game = self._table.setup.game
        self._guide = guide_of(self._game)
        self._printer = EventPrinter(
            self._screen, catalog.words(self._game), self._guide.paragraphs
        )
        self._curtain = Curtain(prompter)
        self._last_asked: str | None = None
        self._present: dict[str, int] = {}
        """The table's last entry when each role was last asked."""
        self._opened: tuple[str, str | None] | None = None
        self._stepping_in: str | None = None
        self._waiting = ""
        self._fates: dict[str, sealed_cards.Fate | None] = {}
        """What each seat was last told of its cards."""

    def play(self) -> None:
        """Until the game is over. Raises Quit, EOFError or KeyboardInterrupt before that."""
        rolled = False
        try:
            while not (now := self._settled()).match.over or (rolled and self._takes_back(now)):
                rolled = now.match.awaiting == [DICE]
                if not now.match.over:
                    self._step(now)
        finally:
            self._service.presence.drop(self)
            self._curtain.drop()
        self._screen.heading("The end")
        self._guide.board(self._desk(now, access_at(now).viewer))

    def _step(self, now: TableState) -> None:
        roles, prompter = access_at(now).roles, self._prompter
        # While a terminal is present, a server leaves held dice for it to roll.
        self._service.presence.hold(self, self._id, (TERMINAL,) if roles else ())
        role, self._stepping_in = self._stepping_in or due(now), None
        prompter.commands, prompter.heard = {}, lambda: None
        try:
            if rewinding.must_answer(self._table, now):
                self._change(rewinding.ask_to_agree(prompter, self._table, now))
            elif role is not None and (role in roles or role == DICE):
                self._waiting = ""
                self._turn(now, role)
            else:
                self._wait(now)
        except _Instead as instead:
            self._instead(instead.deed)
        except Back:
            if role in now.match.awaiting:
                prompter.complain("That is the first question. To take back a move, type undo.")

    def _instead(self, deed: Callable[[], object]) -> None:
        try:
            deed()
        except _Instead as instead:
            self._instead(instead.deed)
        except (Stale, StoreError, Forbidden) as error:
            self._complain(str(error))

    def _takes_back(self, now: TableState) -> bool:
        """Whether the Watcher corrects the roll that has just ended the game."""
        self._prompter.commands, self._prompter.heard = {}, lambda: None
        plan = rewinding.ask_to_correct(self._prompter, self._table, now)
        return plan is not None and self._change(plan)

    def _settled(self) -> TableState:
        """Tell the news until the bots and the steward have nothing more to do."""
        last, since = -1, time.monotonic()
        while True:
            self._table = self._service.open(self._id)
            before = self._table.now
            quiet, now = is_quiet(self._table), self._table.now
            self._curtain.follow(now, access_at(now))
            self._printer.print_new(now.history, access_at(now).viewer)
            if quiet and now is before:
                return now
            if now.history.last != last:
                last, since = now.history.last, time.monotonic()
            elif time.monotonic() - since > SLOW:
                self._screen.say(("The computer is thinking.", "dim"), indent=2)
                since = float("inf")
            time.sleep(FOR_BOTS)

    def _wait(self, now: TableState) -> None:
        prompter, options = self._prompter, self._meanwhile(now)
        if now.history.options.gathering:
            waiting = "Waiting for the guests. The host can begin without them in the browser."
        else:
            waiting = f"Waiting for {listed(called(now, role) for role in now.match.awaiting)}."
            waiting += " Press Enter to do something meanwhile." * bool(
                options and prompter.keyboard.live
            )
        if waiting != self._waiting:
            self._screen.say((waiting, "dim"))
            self._waiting = waiting
        if prompter.keyboard.pause(FOR_PEOPLE) and options:
            self._waiting = ""
            with suppress(Back):
                prompter.run(lambda: prompter.choose("What meanwhile?", options, obvious=True))()

    def _meanwhile(self, now: TableState) -> list[Option[Callable[[], None]]]:
        """What can be done here out of turn."""
        options: list[Option[Callable[[], None]]] = [
            Option(partial(self._step_in, role), f"Step in as {title_of(role)}", also=[role])
            for role in able_to_move(now)
        ]
        if rewinding.can_correct(self._table, now):
            options.append(Option(partial(self._correct, now), "Correct the last roll"))
        return options

    def _turn(self, now: TableState, role: str) -> None:
        question = now.match.engine.question(role)
        draft = SavedDraft(self._service.store, self._id, role, question)
        try:
            self._submit(now, role, self._ask(now, role, draft), draft)
        except Stale as error:
            passed = draft.begun and self._table.now.match.engine.question(role) != question
            self._complain(f"{error}{' Nothing that you had begun was played.' * passed}")
        except StoreError as error:
            self._prompter.complain(str(error))

    def _ask(self, now: TableState, role: str, draft: SavedDraft) -> Json:
        self._arrange_curtain(now, role)
        prompter, desk = self._prompter, self._desk(now, role)
        prompter.commands = self._commands(now, desk, draft)
        prompter.heard = partial(self._check_asked, now, role)
        self._screen.gap()
        if role == DICE:
            self._guide.before_roll(desk)
        elif self._opened != (opening := (role, now.match.engine.question(role))):
            self._opened = opening
            self._guide.opening(desk)
            self._screen.gap()
        if desk.fate and desk.fate != self._fates.get(role):
            self._screen.say((desk.fate.sentence, "bold"))
        self._fates[role] = desk.fate
        self._forget_typing(now, role)
        self._present[role] = now.history.last
        if role == DICE:
            return prompter.run(partial(self._roll, now))
        return prompter.run(partial(self._guide.move, desk), draft)

    def _forget_typing(self, now: TableState, role: str) -> None:
        """What was typed before someone else moved was not meant for this question."""
        since = self._present.get(role, -1)
        since_then = takewhile(lambda entry: entry.seq > since, reversed(now.history.line))
        before, self._last_asked = self._last_asked, role
        if before is not None and (before != role or any(entry.by != role for entry in since_then)):
            self._prompter.keyboard.forget()

    def _check_asked(self, now: TableState, role: str, *, timeless: bool = False) -> None:
        """Raises Stale if the question has passed, or the places here have changed hands."""
        self._table = self._service.open(self._id)
        later = self._table.now
        if timeless:
            passed = later.history.rewinds != now.history.rewinds
        else:
            passed = later.question(role) != now.question(role)
        if passed or access_at(later).roles != access_at(now).roles:
            raise Stale
        if rewinding.must_answer(self._table, later):
            # A move would make the request lapse unread.
            raise _Instead(lambda: self._screen.say("Your answer must wait for another question."))

    def _submit(self, now: TableState, role: str, move: Json, draft: SavedDraft) -> None:
        timeless = move["do"] in self._guide.timeless
        self._check_asked(now, role, timeless=timeless)
        if self._report(self._table.submit(role, move, None if timeless else now.question(role))):
            draft.keep(())

    def _change(self, plan: Planner) -> bool:
        return self._report(self._table.change(SPECTATOR, plan))

    def _report(self, answer: WriteResult) -> bool:
        if answer["outcome"] != "done":
            self._complain(answer["body"]["detail"])
        return answer["outcome"] == "done"

    def _complain(self, reason: str) -> None:
        """After any fall of the curtain, which would wipe it away."""
        now = self._table.now
        self._curtain.follow(now, access_at(now))
        self._prompter.complain(reason)

    def _desk(self, now: TableState, role: str) -> Desk:
        reader = access_at(now).viewer
        viewer = self._curtain.lifted_for or reader
        fate = sealed_cards.fate(now, role) if viewer in (role, GM) else None
        return Desk(self._prompter, now, role, viewer, reader, fate)

    def _arrange_curtain(self, now: TableState, role: str) -> None:
        curtain = self._curtain
        if curtain.lifted_for != role:
            curtain.drop()
        shared = access_at(now).viewer == SPECTATOR and role != DICE
        if not shared or curtain.lifted_for or not self._guide.private(self._desk(now, role)):
            return
        self._prompter.commands = self._for_anyone(now, role)
        self._prompter.heard = partial(self._check_asked, now, role)
        curtain.lift(now, role, title_of(GM if role in now.history.options.gm_runs else role))
        self._opened = None
        missed = self._present.get(role, -1)
        self._printer.print_log(now.history, SPECTATOR, after=missed, most=RECENT)

    def _roll(self, now: TableState) -> Json:
        if DICE in access_at(now).roles:
            return rolling.ask_watcher(self._prompter, now.match.engine.throw())
        options: list[Option[Callable[[], None] | str]] = [Option(DICE, "Roll")]
        options += [Option(each.value, each.label) for each in self._meanwhile(now)]
        chosen = self._prompter.choose("The dice wait.", options, DICE, final=True)
        if callable(chosen):
            raise _Instead(chosen)
        return rolling.ROLL

    def _commands(self, now: TableState, desk: Desk, draft: SavedDraft) -> dict[str, Command]:
        pages = {"board": ("How things stand", self._guide.board), **self._guide.pages}
        commands = {
            word: Command(text, partial(show, desk)) for word, (text, show) in pages.items()
        }
        viewer = access_at(now).viewer
        commands["log"] = Command(
            "What has happened lately",
            partial(self._printer.print_log, now.history, viewer, most=LOG),
        )
        if self._game.advisor and now.history.options.advisor and desk.role != DICE:
            advise = partial(self._advise, now, desk.role, draft)
            commands["advice"] = Command("What the computer would do, and why", advise)
        commands["undo"] = Command("Take back the last move", partial(self._undo, now, desk.role))
        return commands | self._for_anyone(now, desk.role)

    def _for_anyone(self, now: TableState, asked: str) -> dict[str, Command]:
        """The commands that show no secret, and so work before the curtain is lifted."""
        commands = {}
        if others := [role for role in able_to_move(now) if role != asked]:
            meaning = f"Step in out of turn, as {listed(map(title_of, others), 'or')}"
            commands["switch"] = Command(meaning, partial(self._switch, others), asks=True)
        if rewinding.can_correct(self._table, now):
            commands["correct"] = Command("Type the last roll again", partial(self._correct, now))
        return commands

    def _correct(self, now: TableState) -> None:
        if plan := rewinding.ask_to_correct(self._prompter, self._table, now):
            raise _Instead(partial(self._change, plan))

    def _advise(self, now: TableState, role: str, draft: SavedDraft) -> None:
        assert self._game.advisor is not None
        seen = now.match.seen_by(role)
        seen.names = now.history.options.players
        try:
            advice = catalog.part(self._game.advisor)(seen)
        except IllegalMove as refusal:
            self._prompter.complain(str(refusal))
            return
        self._screen.say((f"{advice.what}.", "bold"), f" {advice.why}")
        with suppress(Back):
            question = (
                "Do that, and drop the move that you have begun?" if draft.begun else "Do that?"
            )
            if self._prompter.run(
                lambda: self._prompter.confirm(question, default=not draft.begun)
            ):
                raise _Instead(partial(self._submit, now, role, advice.move, draft))

    def _undo(self, now: TableState, role: str) -> None:
        last = now.history.steps()[-1]
        # Anyone here may take back a move that all have seen, but sealed cards only their writer.
        sealed = last.move is not None and last.move["do"] in self._game.seals
        common = not (sealed or self._curtain.lifted_for)
        seat = last.by if last.by and last.by in access_at(now).roles and common else role
        if reason := now.why_no_undo(seat):
            self._prompter.complain(reason)
            if last.by == DICE:
                self._correct(now)
            return
        raise _Instead(lambda: self._report(self._table.undo(seat, now.question(seat))))

    def _switch(self, others: list[str]) -> None:
        with suppress(Back):
            role = self._prompter.run(partial(self._who, others))
            raise _Instead(partial(self._step_in, role))

    def _who(self, roles: list[str]) -> str:
        options = [Option(role, title_of(role), also=[role]) for role in roles]
        return self._prompter.choose("Who steps in?", options, obvious=True)

    def _step_in(self, role: str) -> None:
        self._stepping_in = role
