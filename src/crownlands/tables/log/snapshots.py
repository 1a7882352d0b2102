"""Packs and reads a table's snapshots. A damaged one is rebuilt from the moves before it."""

import logging
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup
from crownlands.core.shapes import Json
from crownlands.storage.errors import Damaged, StoreError
from crownlands.storage.store import Store
from crownlands.tables.log.history import History

log = logging.getLogger(__name__)


def snapshot_of(engine: Engine[Any]) -> bytes:
    """The game's state, as it is stored."""
    return zlib.compress(msgspec.json.encode(engine.snapshot()), 1)


def _unpack(packed: bytes) -> Json:
    """Raises ValueError if the bytes are damaged, which zlib's checksum shows."""
    try:
        return msgspec.json.decode(zlib.decompress(packed), type=dict)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None


def restored(setup: Setup, packed: bytes, events: Iterable[Event]) -> Engine[Any] | None:
    """The game that a snapshot holds, or None if it is damaged."""
    try:
        return setup.game.restore(setup, _unpack(packed), events)
    except Exception:  # An engine trusts its snapshots, so it may fail in any way on a bad one.
        return None


class Snapshots:
    """The states of one table's game, by the number of the entry after which each stood."""

    def __init__(self, store: Store, id: str) -> None:
        self._store, self._id = store, id
        self.rebuilt = False

    def engine(
        self, setup: Setup, history: History, seq: int, packed: bytes | None = None
    ) -> Engine[Any]:
        """The game after entry `seq` of the line, or the log's last. Raises Damaged.

        Giving that entry's snapshot as `packed` spares a query.
        """
        return self._stored(setup, history, seq, packed) or self._rebuild(setup, history, seq)

    def read(self, setup: Setup, history: History, seqs: Sequence[int]) -> list[Json]:
        """Those entries' snapshots, in the log's order. Raises Damaged."""
        found, stored = [], self._store.entries.snapshots(self._id, seqs)
        for seq, packed in zip(sorted(seqs), stored, strict=True):
            try:
                found.append(_unpack(packed))
            except ValueError:
                found.append(self._rebuild(setup, history, seq).snapshot())
        return found

    def _stored(
        self, setup: Setup, history: History, seq: int, packed: bytes | None = None
    ) -> Engine[Any] | None:
        packed = packed or self._store.entries.snapshots(self._id, [seq])[0]
        return restored(setup, packed, history.events(seq))

    def _rebuild(self, setup: Setup, history: History, seq: int) -> Engine[Any]:
        """Replay from the nearest sound snapshot, as earlier moves may predate a rule's fix."""
        line = [entry for entry in history.line if entry.seq <= seq]
        start, engine = len(line), None
        while engine is None and start > 0:
            start -= 1
            engine = self._stored(setup, history, line[start].seq)
        mended = {}
        try:
            if engine is None:
                engine = setup.game.start(setup)
                mended[line[0].seq] = snapshot_of(engine)
            for entry in line[start + 1 :]:
                move = engine.read(entry.move)
                engine.check(move)
                engine.apply(move)
                mended[entry.seq] = snapshot_of(engine)
        except ValueError as error:
            cause = "a saved position is unreadable, and its moves no longer lead to it"
            raise Damaged(self._id, cause) from error
        mended[seq] = snapshot_of(engine)
        # The game can go on from memory even if the database takes no writes just now.
        with suppress(StoreError):
            self._store.entries.replace_snapshots(self._id, mended)
        self.rebuilt = True
        log.info("Table %s had a damaged snapshot, which was rebuilt from its moves.", self._id)
        return engine
