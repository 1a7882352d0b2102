"""Making a table from a record. Nothing here needs the database, so a worker process can do it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import asdict, replace

from crownlands import catalog, files, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.match import Match
from crownlands.core.records.annotations import (
    check_annotations,
    of_scenario,
    overlaid,
    written_over,
)
from crownlands.core.records.dice import DiceSource
from crownlands.core.records.record import Record, RecordedTable, read_record
from crownlands.core.records.replay import (
    RecordedRoll,
    ReplayedMove,
    play_through,
    replay,
    rolls_in,
    verify_rolls,
)
from crownlands.core.records.scenario import Scenario
from crownlands.core.seats import DICE
from crownlands.core.shapes import check_name, plain_copy, quote, suggest
from crownlands.tables.lifecycle.creating import PreparedTable, new_log, prepared, secret_for
from crownlands.tables.log import capacity
from crownlands.tables.log.pending import PendingEntries
from crownlands.tables.log.snapshots import snapshot_of
from crownlands.tables.options import Options, check_time_limit, check_watcher, places, seatable


class RecordSummary(NamedTuple):
    """What to ask about before a record is imported."""

    game: str
    over: bool
    seats: list[str]
    options: Options
    scenario: Scenario | None
    """If the record is a scenario's start, and not a saved game."""


def is_small(data: object) -> bool:
    """Whether playing the record costs less than asking a worker process to."""
    return isinstance(data, bytes) and len(data) < 8_000


def inspect(data: object) -> RecordSummary:
    """Check a record, or a file's bytes, and say what it holds. Raises InvalidRecord."""
    record, match = _admitted(data)
    options = _options(record, match, {})
    play_through(match, record)
    scenario = record.scenario if _is_scenario(record) else None
    return RecordSummary(match.setup.game.name, match.over, match.seats, options, scenario)


def prepare(
    data: object,
    bots: Mapping[str, str],
    any_size: bool = False,
    name: str | None = None,
    attempt: int = 1,
) -> PreparedTable:
    """The table that goes on from a record, or from a file's bytes. Raises InvalidRecord.

    `bots` overrides the record's, seat by seat, with "" for a person.
    The limits of size protect a server from its visitors, so its owner's files may be `any_size`.
    `name` is that of the shipped scenario which the record is, if it is one.
    """
    record, match = _admitted(data, any_size)
    options = replace(_options(record, match, bots), scenario=name, attempt=attempt)
    log, rolls, ended_by = new_log(match, options), [], None
    if record.table:
        log.amend(annotations=written_over(match.setup.scenario, record.table.annotations))
    for roll in rolls_in(match, _logged(log, record, any_size)):
        rolls.append(roll)
        ended_by = roll if match.over else None
    given = len(record.moves) if _is_scenario(record) else min(options.opening, len(record.moves))
    # A rematch replays the opening, which must leave it something to play.
    ends_it = match.over and given == len(record.moves)
    log.options = replace(log.options, opening=given if record.scenario and not ends_it else 0)
    secret = _proven_secret(record, rolls, ended_by) if match.over else None
    if secret is None:
        log.entries = [replace(e, verified=False) if e.verified else e for e in log.entries]
    return prepared(log, secret or secret_for(match.setup))


def _logged(log: PendingEntries, record: Record, any_size: bool) -> Iterator[ReplayedMove]:
    """Replay the record on the log's match, with an entry for each move."""
    size = 0
    for step in replay(log.match, record):
        log.add_move(*step)
        if not any_size:
            size += log.last_size()
            capacity.check_import(len(record.moves), size)
        yield step


def _admitted(data: object, any_size: bool = False) -> tuple[Record, Match]:
    """The record and its match before the first move, unless it is plainly too large."""
    record = read_record(files.parse(data, "record") if isinstance(data, bytes) else data)
    match = setups.reopen(record)
    if not any_size:
        capacity.check_start(match.setup, match.engine)
        moves = len(record.moves)
        capacity.check_import(moves, moves * len(snapshot_of(match.engine)))
    return record, match


def _options(record: Record, match: Match, chosen: Mapping[str, str]) -> Options:
    told, game, seats = record.table or RecordedTable(), match.setup.game, match.seats
    for level in filter(None, chosen.values()):
        catalog.bot_class(game, level)
    chosen = {seat: level for seat, level in chosen.items() if seat in seats}
    where, usual = "table.bots", told.bots
    if record.scenario and _is_scenario(record) and not (told.bots or told.free or told.gm_runs):
        where, usual = "scenario.bots", record.scenario.bots
    bots = {role: seatable(game, level, where) for role, level in usual.items()} | chosen
    shared = {key: value for key, value in asdict(told).items() if key != "annotations"}
    options = replace(Options(**shared), bots={r: level for r, level in bots.items() if level})
    _check(told, options, match)
    # A guest who joins a gathering starts its game afresh, which must not be with known dice.
    unplayed = not record.moves and not match.over
    free = [place for place in dict.fromkeys(told.free) if unplayed and not chosen.get(place)]
    return replace(options, free=free, gathering=bool(free))


def _is_scenario(record: Record) -> bool:
    """Whether it is a start that was written to be played, and no game that was begun from one."""
    branch = record.table and record.table.branch
    return record.scenario is not None and record.dice is None and branch is None


def _check(told: RecordedTable, options: Options, match: Match) -> None:
    """Refuse a `table` that does not fit the record's game."""
    seats, officials = match.seats, match.engine.officials
    held = places(match.engine, seats, options)
    for key, named, known in (
        ("bots", told.bots, [*seats, *({DICE} & {*held})]),
        ("gm_runs", told.gm_runs, seats if officials else ()),
        ("arms", told.arms, seats),
        ("names", told.names, [*seats, *officials, DICE]),
        ("free", told.free, held),
    ):
        for role in named:
            if role not in known:
                raise InvalidRecord(
                    f"table.{key}: {quote(role)} cannot be there. {suggest(role, known)}"
                )
    if len({*told.arms.values()}) < len(told.arms):
        raise InvalidRecord("table.arms: two seats bear the same arms.")
    check_annotations(overlaid(of_scenario(match.setup.scenario), told.annotations), seats)
    check_time_limit(told.timer, told.schedule)
    plain_copy(told.branch, "table.branch")
    for name in told.names.values():
        check_name(name, "table.names: a player")
    if told.watcher is not None:
        check_watcher(told.watcher, told.dice)


def _proven_secret(
    record: Record, rolls: list[RecordedRoll], ended_by: RecordedRoll | None
) -> bytes | None:
    """The secret of a finished game, if its proof holds. Any other would foretell the dice."""
    # A Watcher may take back the typed roll that ended the game, and so play on.
    if record.table and record.table.dice == "watcher" and ended_by and not ended_by.verified:
        return None
    try:
        verify_rolls(record, rolls)
    except InvalidRecord:
        return None
    return DiceSource.of(record.dice).secret
