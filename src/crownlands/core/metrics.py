"""What a game tells playtests and charts about itself. This protocol is provisional."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from crownlands.core.events import Event
from crownlands.core.game import Engine
from crownlands.core.shapes import Json


class Metrics(Protocol):
    """What a game's `metrics` module provides, so that its games can be measured.

    `RealmMetrics`, `TallyMetrics`, `EndMetrics` and `lab.tuning.standing_weights.FittableMetrics`
    add names that are optional.
    """

    PERIOD: str
    """What the game's length is counted in: "round"."""
    FATES: Mapping[str, str]
    """What may befall a seat, and a sentence that defines it."""

    def bounded(self, rules: Json) -> Json:
        """Changes to a complete ruleset, without which bots would never finish."""

    def cut_off(self, engine: Any) -> int:
        """The period after which a game that starts here is taken never to end."""

    def period(self, engine: Any) -> int: ...

    def resumed(self, engine: Any, rules: Json) -> Json | None:
        """Changes to `rules` for a game from this one's state. None if that is no position."""

    def standing(self, engine: Any) -> dict[str, float]:
        """Each seat's chance of winning, judged from what is public."""

    def items(self, engine: Any) -> dict[str, str]:
        """Each thing that a seat may choose, and its kind. Bots have no use for a "story"."""

    def used(self, event: Event) -> Iterable[tuple[str, int]]:
        """The items that the event's seat used, and how many of each."""

    def health(self, engine: Any, seat: str) -> int: ...

    def fates(self, health: Sequence[int]) -> dict[str, bool]:
        """What befell a seat, from its `health` at the end of each period."""


@runtime_checkable
class RealmMetrics(Protocol):
    """What a game's `metrics` module adds if its seats hold land, and may win in several ways."""

    LAND: str
    """What land is counted in: "Provinces"."""

    def land(self, engine: Any) -> dict[str, int]:
        """How much each seat holds."""

    def factions(self, engine: Any) -> list[str]:
        """The factions that the rules offer."""

    def factions_taken(self, engine: Any) -> dict[str, str]:
        """The faction of each seat that has one."""

    def victories(self, engine: Any) -> list[str]:
        """Every way to win, or nothing if the rules add none to the game's own."""

    def victory(self, engine: Any) -> str:
        """The way in which a finished game was won."""

    def barred(self, engine: Any) -> list[str]:
        """The items that nobody could have in this game, with its map and its factions."""


def realm_metrics(metrics: Metrics) -> RealmMetrics | None:
    return metrics if isinstance(metrics, RealmMetrics) else None


class Tally(NamedTuple):
    """One number that a finished game gives, and that a playtest averages over its games."""

    value: float
    is_share: bool = False


@runtime_checkable
class TallyMetrics(Protocol):
    """What a game's `metrics` module adds if some rulesets have figures of their own."""

    def tallies(self, engine: Any) -> dict[str, Tally]:
        """The figures so far, each under its label in a report. Only the rules decide which."""


def tallies_of(metrics: Metrics, engine: Any) -> dict[str, Tally]:
    return metrics.tallies(engine) if isinstance(metrics, TallyMetrics) else {}


@runtime_checkable
class EndMetrics(Protocol):
    """What a game's `metrics` module adds if a finished game's `period` is one never played."""

    def last_period(self, engine: Any) -> int: ...


def last_period(metrics: Metrics, engine: Any) -> int:
    """The period in which a finished game ended."""
    return (
        metrics.last_period(engine) if isinstance(metrics, EndMetrics) else metrics.period(engine)
    )


class DefaultMetrics:
    """The metrics of a game that has none of its own: only moves and wins are counted."""

    PERIOD = "game"
    FATES: Mapping[str, str] = {}

    def bounded(self, rules: Json) -> Json:
        return {}

    def cut_off(self, engine: Engine[Any]) -> int:
        return 1

    def period(self, engine: Engine[Any]) -> int:
        return 1

    def resumed(self, engine: Engine[Any], rules: Json) -> Json | None:
        return None

    def standing(self, engine: Engine[Any]) -> dict[str, float]:
        return {}

    def items(self, engine: Engine[Any]) -> dict[str, str]:
        return {}

    def used(self, event: Event) -> Iterable[tuple[str, int]]:
        return ()

    def health(self, engine: Engine[Any], seat: str) -> int:
        return 0

    def fates(self, health: Sequence[int]) -> dict[str, bool]:
        return {}
