"""The answers given so far towards a move, saved so that leaving loses none of them."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from crownlands.storage.errors import WriteConflict
from crownlands.storage.store import Store

_KEPT = 4
"""Drafts for one role at one table. Older ones answer questions that have passed."""


class GivenAnswer(NamedTuple):
    """One answer, as text. That of a menu is its option's label, as the numbers may change."""

    question: str
    answer: str
    volunteered: bool = False
    """Whether the question would have answered itself."""


class SavedDraft:
    """The saved answers of one role towards the move that the game is asking of it."""

    def __init__(self, store: Store, table: str, role: str, asked: str | None) -> None:
        self._answers, self._table, self._asked = store.answers, table, asked or ""
        # Drafts are kept among the table's answers. Requests over HTTP are keyed by a bare digest,
        # so none can ask for this row.
        self._row = f"unfinished {hashlib.sha256(role.encode(errors='replace')).hexdigest()[:32]}"
        self._saved = store.answers.get(table, self._row) or {}
        self._key: str | None = None

    def open(self, first: str) -> list[GivenAnswer]:
        """The answers saved for the dialogue that begins with this question."""
        self._key = f"{self._asked}\n{first}"
        return [GivenAnswer(*each) for each in self._saved.get(self._key, ())]

    def keep(self, said: Sequence[GivenAnswer]) -> None:
        """Save these answers in place of the dialogue's earlier ones."""
        if self._key is None or not (said or self._key in self._saved):
            return
        others = [(key, kept) for key, kept in self._saved.items() if key != self._key]
        self._saved = dict(others[1 - _KEPT :]) | ({self._key: list(said)} if said else {})
        # Another terminal has just saved the same role's draft, or the table has gone.
        with suppress(WriteConflict):
            self._answers.replace(self._table, self._row, self._saved)

    @property
    def begun(self) -> bool:
        """Whether the dialogue has any saved answer."""
        return self._key in self._saved
