"""Reading a table's snapshots. A damaged one is rebuilt from the moves that led to it."""

import logging
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup
from crownlands.core.shapes import Json
from crownlands.storage.store import Store, Written
from crownlands.tables.errors import Damaged, StoreError
from crownlands.tables.history import History

log = logging.getLogger(__name__)


def unpack(packed: bytes) -> Json:
    """Raises ValueError if the bytes are damaged. zlib keeps a checksum."""
    try:
        return msgspec.json.decode(zlib.decompress(packed), type=dict)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None


def restored(setup: Setup, packed: bytes, events: Iterable[Event]) -> Engine[Any] | None:
    """None if the snapshot is damaged."""
    try:
        return setup.game.restore(setup, unpack(packed), events)
    except Exception:  # An engine trusts its snapshots, so it may fail in any way on a bad one.
        return None


class Snapshots:
    """The states of one table's game, by the number of the entry after which each stood."""

    def __init__(self, store: Store, id: str) -> None:
        self._store, self._id = store, id
        self.rebuilt = 0

    def engine(self, setup: Setup, history: History, seq: int) -> Engine[Any]:
        """`seq` is an entry of the line, or the log's last. Raises Damaged."""
        return self._stored(setup, history, seq) or self._rebuild(setup, history, seq)

    def read(self, setup: Setup, history: History, seqs: Sequence[int]) -> list[Json]:
        """In order of their entries. Raises Damaged."""
        found = []
        for seq, packed in zip(sorted(seqs), self._store.snapshots(self._id, seqs), strict=True):
            try:
                found.append(unpack(packed))
            except ValueError:
                found.append(self._rebuild(setup, history, seq).snapshot())
        return found

    def _stored(self, setup: Setup, history: History, seq: int) -> Engine[Any] | None:
        [packed] = self._store.snapshots(self._id, [seq])
        return restored(setup, packed, history.events(seq))

    def _rebuild(self, setup: Setup, history: History, seq: int) -> Engine[Any]:
        """From the nearest sound snapshot, as the rules may have been fixed since earlier moves."""
        line = [entry for entry in history.line if entry.seq <= seq]
        start, engine = len(line), None
        while engine is None and start > 0:
            start -= 1
            engine = self._stored(setup, history, line[start].seq)
        mended = {}
        try:
            if engine is None:
                engine = setup.game.start(setup)
                mended[line[0].seq] = Written.pack(engine.snapshot())
            for entry in line[start + 1 :]:
                move = engine.read(entry.move)
                engine.check(move)
                engine.apply(move)
                mended[entry.seq] = Written.pack(engine.snapshot())
        except ValueError as error:
            cause = "a saved position is unreadable, and its moves no longer lead to it"
            raise Damaged(self._id, cause) from error
        mended[seq] = Written.pack(engine.snapshot())
        # The game can go on from memory even if the database takes no writes just now.
        with suppress(StoreError):
            self._store.replace_snapshots(self._id, mended)
        self.rebuilt += len(mended)
        log.info("Table %s had a damaged snapshot, which was rebuilt from its moves.", self._id)
        return engine
