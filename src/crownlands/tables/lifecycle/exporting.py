"""Writing a table as a record. Every export passes here, so that none gives a secret away."""

import msgspec
from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.records.annotations import written_over
from crownlands.core.records.dice import DiceSource
from crownlands.core.records.record import RecordedTable, Unrevealed, write_record, write_setup
from crownlands.core.seats import GM, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables.access.grants import Access
from crownlands.tables.log.history import LogEntry
from crownlands.tables.options import Options
from crownlands.tables.state import TableState
from crownlands.tables.table import Table


def record(table: Table, state: TableState, viewer: str = SPECTATOR) -> Json:
    """The whole game. It holds any secrets that are still in play, so the caller guards those."""
    moves = [(move, entry.verified) for entry, move in _moves(table, state, viewer)]
    proof = DiceSource(table.dice_secret).proof(moves, reveal=state.match.over)
    described = _described(state)
    return write_record(table.laid_out_setup(), [move for move, _ in moves], proof, described)


def branch(table: Table, state: TableState, viewer: str, seq: int, called: str) -> Json:
    """The game up to entry `seq`, which is `called` so, for a new table with dice of its own."""
    moves = [move for entry, move in _moves(table, state, viewer) if entry.seq <= seq]
    described = replace(_described(state), branch=called, free=[], schedule=None)
    return write_setup(table.laid_out_setup()) | {
        "table": msgspec.to_builtins(described),
        "moves": moves,
    }


def briefed(written: Json, state: TableState, access: Access) -> Json:
    """A record for one visitor, who gets no rival's own briefing until the game is over.

    The host brought the scenario, and must be able to save all of it.
    """
    told = written.get("scenario", {}).get("briefings")
    if not told or state.match.over or access.host or GM in access.roles:
        return written
    own = {seat: text for seat, text in told.items() if seat in access.places}
    return written | {"scenario": written["scenario"] | {"briefings": own}}


def _moves(table: Table, state: TableState, viewer: str) -> list[tuple[LogEntry, Json]]:
    """The moves that stand, with what the viewer may not know blanked out.

    What was never revealed is for its author and the game master, not their successors.
    """
    played = [(entry, entry.move) for entry in state.history.line if entry.move]
    named = table.setup.game.unrevealed
    if named is None:
        return played
    unrevealed: Unrevealed = catalog.part(named)
    since = state.history.held_since(viewer)
    for index, stand_in in unrevealed((move, entry.events) for entry, move in played).items():
        entry, _ = played[index]
        if viewer not in (entry.by, GM) or entry.seq < since:
            played[index] = entry, stand_in
    return played


def _described(state: TableState) -> RecordedTable:
    """How the table is run. Of guests, a file keeps the names, and the places until play begins."""
    options = state.history.options
    names = {*RecordedTable.__struct_fields__} & {*Options.__struct_fields__}
    shared = {name: getattr(options, name) for name in names}
    free = [*options.guests, *options.free] if options.gathering else []
    written = written_over(state.match.setup.scenario, state.history.annotations)
    seats = state.match.setup.seats
    return replace(
        RecordedTable(**shared, annotations=written),
        arms={seat: arms for seat, arms in options.arms.items() if seat in seats},
        names=options.names | options.guests,
        free=free,
    )
