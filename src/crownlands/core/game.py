"""What a game must provide: an `Engine` for its rules, and a `Game` that names its parts.

A move is read, checked, then applied. A role is a seat, an official such as `gm`, `dice` or
`spectator`. This protocol is provisional; docs/designers/adding-a-game.md walks through it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from crownlands.core.ask import Pick
from crownlands.core.events import Event
from crownlands.core.maps.board import Board
from crownlands.core.moves import Move
from crownlands.core.records.scenario import Scenario
from crownlands.core.shapes import Json
from crownlands.core.suggestions import PlayerCounts, Suggestion

M = TypeVar("M", bound=Move)


class Throw(NamedTuple):
    """The roll that a game is waiting for: how many dice, and the faces that each has."""

    dice: int
    faces: Sequence[int]


class Engine(Protocol[M]):
    """The rules and the state of one running game.

    It is pure: it has no log, clock, storage or dice of its own. To roll, it awaits the role
    `dice`, and is given a move with the faces.
    """

    @property
    def rules(self) -> Json:
        """A fresh copy of the ruleset in force."""

    @property
    def officials(self) -> tuple[str, ...]:
        """The roles besides the seats and the dice that may move, such as a game master."""

    @property
    def awaiting(self) -> list[str]:
        """The roles that must move. It is empty exactly when the game is over."""

    @property
    def winners(self) -> list[str]:
        """The seats that have won. It is empty until the game is over."""

    def read(self, move: object) -> M:
        """Turn a dict into a typed move, or raise IllegalMove. A `MoveReader` does this."""

    def check(self, move: M) -> None:
        """Raise IllegalMove unless the move is legal. Nothing else decides what is legal."""

    def apply(self, move: M) -> list[Event]:
        """Play a move that `check` has passed, and give the events that it caused."""

    def compose(self, seat: str, pick: Pick) -> Json:
        """Build a legal move by asking `pick` for each field in turn, `do` first."""

    def throw(self) -> Throw:
        """The dice to roll, while they are awaited."""

    def question(self, role: str) -> str | None:
        """An ASCII name for what the role is being asked, or None if it is asked nothing.

        A table refuses a move that answers an earlier question. Rivals' secret moves must not
        change it.
        """

    def state(self) -> Json:
        """The whole state as plain JSON, secrets included."""

    def view(self, role: str) -> Json:
        """The part of the state that a role may see, as plain JSON."""

    def keeps_secrets(self) -> bool:
        """Whether the moves so far hold anything that a spectator may not see."""

    def snapshot(self) -> Json:
        """What `Game.restore` needs besides the events. It must not grow as the game goes on."""

    def copy(self) -> Self:
        """An independent engine in the same state."""

    def imagine(self, role: str, seed: int | None) -> Self:
        """An engine that fits the role's view, with all that is hidden made up from the seed."""


@dataclass(frozen=True)
class Setup:
    """Everything that is fixed before the first move. It is shared, so never change its dicts."""

    game: "Game"
    """Which game is played."""
    seats: tuple[str, ...]
    """The players' names, in turn order."""
    rules: Json
    """The complete ruleset, as a record holds it: `false` still marks what was removed."""
    board: Board | None
    """The map, in a game that has one."""
    position: Json | None
    """A state to start from, in place of the game's usual opening."""
    scenario: Scenario | None = None
    """The title and the briefing of a prepared game. An engine has no use for them."""


def _standard_rules(players: PlayerCounts) -> Suggestion:
    return Suggestion()


def _no_countries(engine: Engine[Any]) -> Mapping[str, str]:
    return {}


def _no_teams(engine: Engine[Any]) -> Sequence[Sequence[str]]:
    return ()


@dataclass(frozen=True, eq=False)
class Game:
    """Describes one game to the rest of Crownlands. A `crownlands.games` entry point names it.

    Bots, words, pages and the other outer parts are given as text, `module:attribute` or `module`,
    and imported when first used. So replaying a record imports no web code.
    """

    name: str
    """What commands and records call it. It is also the name of its entry point."""
    title: str
    """What players see it called."""
    package: str
    """The package that holds its `rules.toml` and `presets/`."""
    revision: int
    """The version of its rules. Raise it whenever a fix changes what some move does."""
    has_map: bool
    """Whether it is played on a map, which it gets as `Setup.board`."""
    start: Callable[[Setup], Engine[Any]]
    """Makes the engine for a new game, or raises InvalidRecord."""
    restore: Callable[[Setup, Json, Iterable[Event]], Engine[Any]]
    """Makes an engine again from its `snapshot` and all the events so far."""
    bots: Mapping[str, str]
    """Its bots' classes by level, such as `normal`. Every game also gets `random`."""
    words: str
    """The module that puts its events and moves into words: `Words` in core/prose.py."""
    pages: str | None = None
    """Its own pages in the browser, in place of generic ones: `Pages` in web/game_pages.py."""
    terminal: str | None = None
    """Its own terminal prompts, in place of generic ones: `TerminalUi` in terminal/game_ui.py."""
    paper: str | None = None
    """Its kit to print, which needs `pages`: `Paper` in web/paper/kit.py."""
    steward: str | None = None
    """The module that makes people's forced moves for them: `Steward` in tables/flow/steward.py."""
    styles: Mapping[str, str] = field(default_factory=dict)
    """Bots that play as well as `normal`, each in a way of its own."""
    strategies: Mapping[str, str] = field(default_factory=dict)
    """Bots with one fixed idea, to measure others and rulesets against. Tables do not seat them."""
    advisor: str | None = None
    """The function that gives hints. It takes a `Seen`, and gives `Advice` in bots/__init__.py."""
    metrics: str | None = None
    """The module that says what playtests count: `Metrics` in core/metrics.py."""
    glossary: str | None = None
    """Its ruleset in plain words, for the Workshop: `Glossary` in core/glossary.py."""
    encoding: str | None = None
    """Its actions and observations for research libraries: `Encoding` in envs/encoding.py."""
    passes: Sequence[Json] = ()
    """Moves that do nothing. An absent player makes the first of them that is legal."""
    endings: Sequence[str] = ()
    """The `do` of each move that resigns or asks to end. A full table still takes them."""
    seals: Sequence[str] = ()
    """The `do` of each move whose content is secret until it is revealed. While a seat may make or
    remake one, its `Engine.question` has that word between hyphens or at an end, as in `declare-3`.
    """
    discloses: Callable[[Event], bool] = attrgetter("reveals")
    """Whether an event lays a secret open, so that a rewind past it needs everyone's agreement."""
    unrevealed: str | None = None
    """The function that blanks secrets in an export: `Unrevealed` in core/records/record.py."""
    suggest: Callable[[PlayerCounts], Suggestion] = _standard_rules
    """Gives the rules that suit the players of a new table. defaults.py applies them."""
    gm_rule: str | None = None
    """The dotted path of the rule that seats a game master, if the game can have one."""
    countries: Callable[[Engine[Any]], Mapping[str, str]] = _no_countries
    """Gives the name that each seat has given to its country, where players name them."""
    bases: Sequence["Game"] = ()
    """The games that it builds on. Their default rulesets are tables of its own, by name."""
    terrains: str | None = None
    """The function from a ruleset to its terrain: `Terrains` in core/maps/terrain.py."""
    expansions: Sequence[str] = ()
    """The presets that Home offers beside it, as games of their own."""
    teams_rule: str | None = None
    """The dotted path of the rule that gives the number of teams, if the game can have them."""
    teams: Callable[[Engine[Any]], Sequence[Sequence[str]]] = _no_teams
    """Gives the seats of each team, in turn order. It is empty if each seat plays for itself."""
    scenario_editor: str | None = None
    """How the Workshop writes its scenarios: `PositionEditor` in core/scenario_editing.py."""
    puzzles: str | None = None
    """The module that mines and proves its puzzles: `Puzzles` in core/puzzles.py."""
    scenario_bots: Mapping[str, str] = field(default_factory=dict)
    """Bots that a scenario may name, but that no menu offers."""
    review: str | None = None
    """The module that lets its `hard` review a finished game: `Reviewable` in core/review.py."""
    challenge: str | None = None
    """The function from a date to its challenge of the day, as a record: catalog/challenge.py."""
    goals: str | None = None
    """The function that words a seat's goals in a scenario: `Goals` in core/goals.py."""
    orders: Mapping[str, str] = field(default_factory=dict)
    """By kind, the modules for the orders that players may leave with a table: core/orders.py."""
    hopeless: str | None = None
    """The function that says, from a bot's `Seen`, whether it should offer to surrender."""
