"""What a game may add to the terminal: its board, its prompts and its own commands.

A game that adds none is asked for each field of `compose` in turn, and shows its view as JSON.
"""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from crownlands import catalog
from crownlands.core.game import Engine, Game
from crownlands.core.match import Match, refusal
from crownlands.core.orders import STANDING
from crownlands.core.prose import field_label, option_label, title
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.tables.change import Planner
from crownlands.tables.flow import game_master
from crownlands.tables.flow.orders import answered_for
from crownlands.tables.flow.sealed_cards import Fate
from crownlands.tables.log.history import LogEntry
from crownlands.tables.options import arms_of
from crownlands.tables.state import TableState
from crownlands.tables.table import Table
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.io.prompter import Prompter
from crownlands.terminal.io.screen import Part
from crownlands.terminal.local_roles import access_at

MoveItem = MenuItem[Callable[[], Json]]
"""An entry of a menu, with the dialogue that makes its move."""

_HUES = ("red", "blue", "green", "magenta", "yellow", "cyan", "bright_red", "bright_blue")


class TableAction(NamedTuple):
    """What a dialogue may end with in place of a move, such as a hold or a new name."""

    plan: Planner
    done: str = ""
    """What to say once it is saved, to anyone who is looking."""


class RoleContext:
    """What a game's prompts are given: the role that is asked, what it sees, and the screen.

    Only `ask`, `steps` and `engine_at` know more than the screen's `viewer` may.
    """

    def __init__(
        self,
        prompter: Prompter,
        table: Table,
        state: TableState,
        role: str,
        viewer: str,
        reader: str,
        fate: Fate | None,
    ) -> None:
        match, options = state.match, state.history.options
        self.prompter, self.screen = prompter, prompter.screen
        self.role = role
        self.reader = reader
        """The seat that is "you"."""
        self.fate = fate
        """Why the role's cards are not as it left them, if they are not."""
        self.players = options.players
        """The seats that go by another name."""
        self.people = [seat for seat in match.setup.seats if seat not in options.bots]
        self.setup = match.setup
        self.awaited = role in match.awaiting
        self.ask = match.seen_by(role).ask
        self._seen, self._arms = match.seen_by(viewer), arms_of(match.setup.seats, options)
        self._table, self._history = table, state.history
        self.annotations = state.annotations
        self.holds, self.held = options.holds, state.held
        """The points at which the game master will hold play, and any at which it waits now."""
        self.prepared = game_master.prepared(state, access_at(state)) if viewer == GM else {}
        self.table_options = options
        self._alone = viewer == role
        """Whether the screen is the role's own, or is behind its curtain."""

    @property
    def orders(self) -> Json:
        """The role's orders by kind. Where others see the screen, only its standing orders."""
        held = self._history.orders_of(self.role)
        return {kind: each for kind, each in held.items() if self._alone or kind == STANDING}

    @property
    def answered(self) -> list[LogEntry]:
        """The moves that the table made for the role while its player was away."""
        return answered_for(self._history, self.role) if self._alone else []

    @cached_property
    def steps(self) -> list[LogEntry]:
        """The log's entries that stand. Their moves and some of their events are secret."""
        return self._history.steps()

    def engine_at(self, step: int) -> Engine[Any]:
        """The game after one of those steps, secrets and all."""
        return self.setup.game.restore(self.setup, self._table.snapshots([self.steps[step]])[0], ())

    @property
    def view(self) -> Json:
        return self._seen.view

    @cached_property
    def match(self) -> Match:
        """A match that fits the view. Its secrets are made up."""
        return self._seen.imagine(0)

    def options(self, **draft: Any) -> Sequence[Any]:
        """The options for the next field of a draft."""
        return self.ask(draft).options

    def move(self, verb: str, **fields: Any) -> Json:
        return {"by": self.role, "do": verb, **fields}

    def refusal(self, move: Json) -> str | None:
        return refusal(self.match, move)

    def hue(self, seat: str | None) -> str:
        """The colour of a seat."""
        return _HUES[self._arms[seat] % len(_HUES)] if seat and seat in self._arms else ""

    def called(self, seat: str) -> str:
        return self.players.get(seat, seat)

    def name(self, seat: str, name: str | None = None) -> Part:
        return (name or self.called(seat)) + " (you)" * (seat == self.reader), self.hue(seat)

    def menu(self, question: str, items: Sequence[MoveItem], default: str = "") -> Json:
        """Ask which kind of move to make, then run its dialogue."""
        usual = next((item.value for item in items if item.label == default), None)
        return self.prompter.choose(question, items, usual, final=True)()


class InfoCommand(NamedTuple):
    """A command of the game's own, which prints something and may be typed at any question."""

    meaning: str
    show: Callable[[RoleContext], None]


def compose_move(context: RoleContext) -> Json:
    """Ask for a move of any game, one field at a time."""
    draft: Json = {}
    while (asked := context.ask(draft)).field is not None:
        question = f"{context.role}, your move?" if not draft else f"{field_label(asked.field)}?"
        options = asked.options
        if isinstance(options, range) and options.step == 1 and options.start >= 0:
            draft[asked.field] = context.prompter.number(question, options)
        else:
            listed = [MenuItem(n, option_label(option)) for n, option in enumerate(options)]
            draft[asked.field] = options[
                context.prompter.choose(question, listed, obvious=bool(draft))
            ]
    assert asked.move is not None
    return asked.move


def _show_view(context: RoleContext) -> None:
    def written(value: object) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    context.screen.table(
        ("", ""), [(title(key), written(each)) for key, each in context.view.items()]
    )


@dataclass(frozen=True)
class TerminalUi:
    """A game's own part of the terminal, which `Game.terminal` names. It is provisional."""

    aim: str = ""
    """How the game is won, for a newcomer."""
    players: int = 2
    """How many seats a new table gets, unless told."""
    board: Callable[[RoleContext], None] = _show_view
    """Prints how things stand."""
    opening: Callable[[RoleContext], None] = _show_view
    """Prints what leads up to a question, once for each `Engine.question`."""
    move: Callable[[RoleContext], Json | TableAction] = compose_move
    """Asks for a move. `back` runs it again, so it must change nothing."""
    before_roll: Callable[[RoleContext], None] = lambda context: None
    """Prints what is at stake."""
    ending: Callable[[RoleContext], None] | None = None
    """Prints the epilogues, in a game that has them. A game master is first asked for their own."""
    private: Callable[[RoleContext], bool] = lambda context: True
    """Whether the role answers behind a curtain, if others share the screen."""
    timeless: Collection[str] = ()
    """The verbs of moves that mean the same however far the game has moved on meanwhile."""
    paragraphs: Collection[str] = ()
    """The kinds of event that follow a blank line."""
    commands: Mapping[str, InfoCommand] = field(default_factory=dict)
    """Its own commands, by the word that is typed."""


def ui_of(game: Game) -> TerminalUi:
    """The game's own part of the terminal, or else the generic one."""
    found: TerminalUi = catalog.part(game.terminal) if game.terminal else TerminalUi()
    return found
