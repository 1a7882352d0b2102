"""Pickling what passes between the server and its worker processes."""

import io
import pickle
from functools import lru_cache

import cloudpickle

from crownlands import catalog
from crownlands.core.game import Game
from crownlands.core.maps.board import Board


def pack(value: object) -> bytes:
    """Pickle a value, with its games by name and its maps cached. `pickle.loads` unpacks it."""
    packed = io.BytesIO()
    _Pickler(packed).dump(value)
    return packed.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """A pickler that, unlike Python's own, takes an engine whose rules hold lambdas."""

    def reducer_override(self, part: object) -> object:
        if isinstance(part, Game):
            return catalog.game, (part.name,)
        if isinstance(part, Board):
            return _unpacked, (_packed(part),)
        return super().reducer_override(part)


@lru_cache(maxsize=32)
def _packed(board: Board) -> bytes:
    return pickle.dumps(board)


@lru_cache(maxsize=32)
def _unpacked(board: bytes) -> Board:
    """The same object each time, so that a bot can tell that its plan still fits."""
    unpacked: Board = pickle.loads(board)
    return unpacked
