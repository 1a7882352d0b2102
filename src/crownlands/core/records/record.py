"""The record format: one JSON file that holds a whole game or a scenario."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Annotated, Any, Literal

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Setup
from crownlands.core.records.scenario import Scenario, write_scenario
from crownlands.core.schedule import Schedule
from crownlands.core.shapes import FORMAT, Json, check_format, fit

MAX_MOVES = 200_000
MAX_RECORD_VALUES = 10 * MAX_MOVES
ARMS = 8
"""How many different arms there are for seats to bear."""

Hex = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Assist = Literal["off", "forced", "full"]
Seconds = Annotated[int, msgspec.Meta(ge=0, le=30 * 86400)]

Unrevealed = Callable[[Iterable[tuple[Json, Sequence[Event]]]], Mapping[int, Json]]
"""From a game's moves and their events: for each move whose secret will never be revealed, by its
index, a move that has the same effects and no secret."""


class Proof(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A record's `dice` key, by which its rolls can be checked."""

    hash: Hex
    secret: Hex | None = None
    unverified: list[int] = []
    """The numbers, from 1, of the moves whose dice did not come from the secret."""


class RecordedTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A record's `table` key: how the game was being run, which the rules know nothing of."""

    dice: Literal["auto", "watcher"] = "auto"
    watcher: str | None = None
    bots: dict[str, str] = {}
    gm_runs: list[str] = []
    names: dict[str, str] = {}
    arms: dict[str, Annotated[int, msgspec.Meta(ge=0, lt=ARMS)]] = {}
    free: list[str] = []
    assist: Assist = "full"
    timer: Seconds = 0
    schedule: Schedule | None = None
    advisor: bool = True
    episode: Annotated[int, msgspec.Meta(ge=1, le=10**6)] = 1
    branch: Annotated[str, msgspec.Meta(max_length=80)] | None = None
    opening: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    """How many of the first moves came with the scenario, and are no player's own."""
    annotations: dict[str, str] = {}
    """What was written over the scenario's. An empty text removes its key."""


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of a record file. docs/formats.md describes them."""

    game: str
    seats: list[str]
    revision: Annotated[int, msgspec.Meta(ge=0, le=2**31)] | None = None
    rules: Json = {}
    map: Json | None = None
    position: Json | None = None
    moves: list[Any] = []
    dice: Proof | None = None
    table: RecordedTable | None = None
    scenario: Scenario | None = None


def read_record(data: object) -> Record:
    """Check the shape of a file's content. Its moves are checked only when they are played."""
    body = check_format(data, "record", MAX_RECORD_VALUES)
    record = fit(body, Record, "record")
    if isinstance(data, dict) and len(data) == len(body):
        raise InvalidRecord(f'The record does not say its format. Add "format": {FORMAT}.')
    if len(record.moves) > MAX_MOVES:
        raise InvalidRecord(f"The record has {len(record.moves)} moves; the limit is {MAX_MOVES}.")
    return record


def write_setup(setup: Setup) -> Json:
    """A record of the game before its first move."""
    record: Json = {
        "format": FORMAT,
        "game": setup.game.name,
        "revision": setup.game.revision,
        "seats": list(setup.seats),
        "rules": deepcopy(setup.rules),
    }
    if setup.board is not None:
        record["map"] = setup.board.dump()
    if setup.position is not None:
        record["position"] = deepcopy(setup.position)
    if setup.scenario is not None:
        record["scenario"] = write_scenario(setup.scenario)
    return record


def write_record(
    setup: Setup, moves: list[Json], proof: Proof, table: RecordedTable | None = None
) -> Json:
    described = {} if table is None else {"table": msgspec.to_builtins(table)}
    return {**write_setup(setup), **described, "moves": moves, "dice": msgspec.to_builtins(proof)}
