"""The record format: one JSON file that holds a whole game or a scenario."""

from copy import deepcopy
from typing import Annotated, Any

import msgspec

from crownlands.core.dice import Proof
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Setup
from crownlands.core.shapes import FORMAT, Json, check_format, fit

MAX_MOVES = 200_000
MAX_RECORD_VALUES = 10 * MAX_MOVES


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    seats: list[str]
    revision: Annotated[int, msgspec.Meta(ge=0, le=2**31)] | None = None
    rules: Json = {}
    map: Json | None = None
    position: Json | None = None
    moves: list[Any] = []
    dice: Proof | None = None


def read_record(data: object) -> Record:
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
    return record


def write_record(setup: Setup, moves: list[Json], proof: Proof) -> Json:
    return {**write_setup(setup), "moves": moves, "dice": msgspec.to_builtins(proof)}
