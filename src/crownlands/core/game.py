"""What a game must provide. This protocol is provisional."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from crownlands.core.ask import Pick
from crownlands.core.board import Board
from crownlands.core.events import Event
from crownlands.core.moves import Move
from crownlands.core.shapes import Json
from crownlands.core.suggestions import PlayerCounts, Suggestion

M = TypeVar("M", bound=Move)


class Throw(NamedTuple):
    """The dice that the game is waiting for."""

    dice: int
    faces: Sequence[int]


class Engine(Protocol[M]):
    """One running game. It knows nothing of logs, generators, clocks or storage."""

    @property
    def rules(self) -> Json:
        """A fresh copy of the ruleset in force."""

    @property
    def officials(self) -> tuple[str, ...]:
        """Roles besides the seats and the dice that may move, such as a game master."""

    @property
    def awaiting(self) -> list[str]:
        """Who must move. It is empty exactly when the game is over."""

    @property
    def winners(self) -> list[str]: ...

    def read(self, move: object) -> M:
        """The typed move, or IllegalMove."""

    def check(self, move: M) -> None:
        """Raise IllegalMove unless the move is legal. This is the authority."""

    def apply(self, move: M) -> list[Event]:
        """Play a move that `check` has passed."""

    def compose(self, seat: str, pick: Pick) -> Json:
        """Build a legal move from the choices that `pick` makes."""

    def throw(self) -> Throw:
        """The dice to roll, while they are awaited."""

    def question(self, role: str) -> str | None:
        """Names what the role is being asked, in ASCII. Rivals' secret moves do not change it."""

    def state(self) -> Json: ...

    def view(self, role: str) -> Json: ...

    def keeps_secrets(self) -> bool:
        """Whether the list of moves now shows more than a spectator may see."""

    def snapshot(self) -> Json:
        """What `Game.restore` needs besides the events. It must not grow with the game's age."""

    def copy(self) -> Self: ...

    def imagine(self, role: str, seed: int | None) -> Self:
        """A game that fits the role's view and depends on nothing else but the seed."""


@dataclass(frozen=True)
class Setup:
    """Everything that is fixed before the first move. Nobody changes its dicts."""

    game: "Game"
    seats: tuple[str, ...]
    rules: Json
    """The complete ruleset, as a record holds it: `false` still marks what was removed."""
    board: Board | None
    position: Json | None


def _standard_rules(players: PlayerCounts) -> Suggestion:
    return Suggestion()


def _no_countries(engine: Engine[Any]) -> Mapping[str, str]:
    return {}


@dataclass(frozen=True, eq=False)
class Game:
    """The value of a `crownlands.games` entry point.

    Outer parts are named as `module:attribute` and imported when first used.
    """

    name: str
    title: str
    package: str
    """Holds `rules.toml` and `presets/`."""
    revision: int
    """Raised whenever a fix changes what some move does."""
    has_map: bool
    start: Callable[[Setup], Engine[Any]]
    restore: Callable[[Setup, Json, Iterable[Event]], Engine[Any]]
    bots: Mapping[str, str]
    words: str
    pages: str | None = None
    terminal: str | None = None
    """A `terminal.guide.Guide`. Without one, a terminal plays the game through `ask`."""
    paper: str | None = None
    """A `web.paper.kit.Paper`, which prints it as a kit. It needs `pages`."""
    steward: str | None = None
    """A module that is a `tables.steward.Steward`."""
    styles: Mapping[str, str] = field(default_factory=dict)
    """Bots that play as well as `normal`, each in a way of its own."""
    strategies: Mapping[str, str] = field(default_factory=dict)
    """Bots with one fixed idea, to measure others and rulesets against. Tables do not seat them."""
    advisor: str | None = None
    """A function from a `Seen` to a `bots.Advice`."""
    metrics: str | None = None
    """A module that is a `core.metrics.Metrics`."""
    glossary: str | None = None
    """A `core.glossary.Glossary`, which describes its ruleset to the Workshop."""
    encoding: str | None = None
    """An `envs.encoding.Encoding` class, for the research libraries."""
    passes: Sequence[Json] = ()
    """Moves that do nothing. An absent player makes the first of them that is legal."""
    endings: Sequence[str] = ()
    """The `do` of each move that gives the game up or asks to end it. A full table takes them."""
    seals: Sequence[str] = ()
    """The verbs of moves whose content is secret until revealed. While a seat may make or remake
    one, the engine's question to it has that verb between its hyphens."""
    discloses: Callable[[Event], bool] = attrgetter("reveals")
    """Whether an event lays a secret open, so that a rewind past it needs everyone's agreement."""
    unrevealed: str | None = None
    """A `core.record.Unrevealed`, which keeps secrets that never came out from exported records."""
    suggest: Callable[[PlayerCounts], Suggestion] = _standard_rules
    """The rules that suit a new table. `defaults.rules_for` applies them."""
    gm_rule: str | None = None
    """The dotted path of the rule that seats a game master."""
    countries: Callable[[Engine[Any]], Mapping[str, str]] = _no_countries
    """The name that each seat has given to its country, where players name them."""
    bases: Sequence["Game"] = ()
    """Games whose whole default rulesets are tables of this one's, under their names."""
