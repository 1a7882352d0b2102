"""Makes plans whose games go on from a point in a recorded game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine, Game
from crownlands.core.prose import quoted, title
from crownlands.core.records.record import Record
from crownlands.core.records.replay import play_through, replay
from crownlands.core.rulesets import value_at, with_value
from crownlands.core.shapes import Json
from crownlands.lab.rules.cautions import length_path
from crownlands.lab.rules.validation import in_force
from crownlands.lab.run.plan import PlaytestPlan, bounded, seated


class CannotResume(InvalidRecord):
    """A ruleset does not fit the point that was asked for, but all of them fit an earlier one."""

    def __init__(self, cause: str, at: int, called: str) -> None:
        super().__init__(cause, at, called)
        self.cause, self.at, self.called = cause, at, called

    def __str__(self) -> str:
        return f"{self.cause} The games can go on from {self.called} instead: --at {self.at}."


class _StartPoint(NamedTuple):
    moves: int
    engine: Engine[Any]
    called: str


def with_same_length(game: Game, recorded: object, rulesets: Sequence[object]) -> list[Json]:
    """The whole rulesets, all with one length: the first that any sets, or else the record's."""
    whole, path = [setups.ruleset(game, rules) for rules in rulesets], length_path(game)
    if not path:
        return whole
    usual = value_at(catalog.default_rules(game), path)
    lengths = (value_at(rules, path) for rules in (*whole, setups.ruleset(game, recorded)))
    length = next((each for each in lengths if each != usual), usual)
    return [with_value(rules, path, length) for rules in whole]


def plans_from(
    record: Record,
    at: int | None,
    rulesets: Sequence[Json],
    bots: Sequence[str],
    seed: int,
    labels: Sequence[str] = (),
) -> list[PlaytestPlan]:
    """A plan for each ruleset, from after the record's first `at` moves. Raises InvalidRecord.

    Those moves may be illegal under other rules. So if any ruleset is not the record's, all the
    plans start from the state as a position, or from the last state before it that can be one.
    """
    if at is not None and not 0 <= at <= len(record.moves):
        raise InvalidRecord(f"There is no move {at}: the record has {len(record.moves)}.")
    record = replace(record, moves=record.moves[:at])
    setup = setups.recorded(record)
    game, seats = setup.game, setup.seats
    first = PlaytestPlan(game.name, seats, seated(game, bots, len(seats)), {}, (record.map,), seed)
    plans = [replace(first, rules=bounded(game, rules)).checked() for rules in rulesets]
    plans = [replace(plan, position=record.position) for plan in plans]
    match = setups.reopen(record)
    play_through(match, record)
    if match.over:
        raise InvalidRecord(
            f"That game is over after {len(record.moves)} moves. Start from an earlier move."
        )
    recorded = game.start(setup).rules
    if all(in_force(game, plan.rules) == recorded for plan in plans):
        return [replace(plan, opening=tuple(record.moves)).checked() for plan in plans]
    point, *earlier = reversed(_start_points(record))
    back = point.called if point.moves < len(record.moves) else ""
    found = []
    for plan, label in zip(plans, labels or [""] * len(plans), strict=True):
        try:
            found.append(replace(_resumed(plan, record, point), stepped_back=back))
        except InvalidRecord as refusal:
            whose = quoted(label) if label and plans[1:] else "These rules"
            cause = f"{whose} cannot be played from that moment: {_reworded(refusal)}"
            for other in _fitting(plans, record, earlier):
                raise CannotResume(cause, other.moves, other.called) from None
            raise InvalidRecord(f"{cause} A playtest of new games can use them.") from None
    return found


def _start_points(record: Record) -> list[_StartPoint]:
    """The start, the first position of each period, and last the nearest to the record's end."""
    match = setups.reopen(record)
    metrics, rules = catalog.metrics(match.setup.game), match.setup.rules
    found = [_StartPoint(0, match.engine.copy(), "the start of the game")]
    latest: _StartPoint | None = None
    period: int | None = None
    for moves, _ in enumerate(replay(match, record), 1):
        if not match.over and metrics.resumed(match.engine, rules) is not None:
            before, period = period, metrics.period(match.engine)
            latest = _StartPoint(
                moves, match.engine.copy(), f"the start of {metrics.PERIOD} {period}"
            )
            found += [latest] * (period != before)
    if latest is None and metrics.resumed(found[0].engine, rules) is None:
        latest = _StartPoint(len(record.moves), match.engine, "")
    return [*found, latest] if latest and latest is not found[-1] else found


def _fitting(
    plans: list[PlaytestPlan], record: Record, points: list[_StartPoint]
) -> Iterator[_StartPoint]:
    for point in points:
        with suppress(InvalidRecord):
            for plan in plans:
                _resumed(plan, record, point)
            yield point


def _resumed(plan: PlaytestPlan, record: Record, point: _StartPoint) -> PlaytestPlan:
    metrics = catalog.metrics(catalog.game(plan.game))
    changes = metrics.resumed(point.engine, plan.rules) if point.moves else None
    if changes is None:
        return replace(plan, opening=tuple(record.moves[: point.moves])).checked()
    resumed = replace(plan, resumed=changes, position=point.engine.state())
    # Changes mean that the length counts from the record's own start.
    last = metrics.cut_off((plan if changes else resumed).begin().engine)
    if last < metrics.period(point.engine):
        raise InvalidRecord(f"those rules end the game after {metrics.PERIOD} {last}.")
    return resumed.checked()


def _reworded(refusal: InvalidRecord) -> str:
    """An engine's refusal of a position or a move, for someone who wrote neither."""
    text = str(refusal)
    if unknown := re.search(r"(?:unknown|there is no) (\w+) (['\"])(.+?)\2", text):
        return f"the game has the {unknown[1]} {title(unknown[3])}, which those rules lack."
    where, _, cause = text.partition(": ")
    if where.startswith("move "):
        return f"a move that was made would not be allowed. {cause}"
    if where.startswith("position.") and (names := where.split(".")[2:]):
        return f"for {title(names[-1])}{f' in {names[0]}' * (len(names) > 1)}, {cause}"
    return cause or text
