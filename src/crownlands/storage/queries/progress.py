"""Queries about progress: each browser's best result in each scenario that it has finished."""

import time
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, select
from sqlalchemy.dialects import postgresql, sqlite

from crownlands.storage.database import Queries
from crownlands.storage.rows import ResultRow
from crownlands.storage.schema import owners, progress, tokens

MAX_RESULTS = 500_000
"""On one server. Beyond that, the oldest are forgotten."""


class BestResult(NamedTuple):
    """The best that someone has done in a scenario: the most stars, and then the earliest round."""

    stars: int
    """0 if they have finished it and never won."""
    round: int


class ProgressQueries(Queries):
    """Reads results. `Writer` adds them, in one commit with the move that ends the game."""

    def best(self, visitor: str, *, with_owners: bool = False) -> dict[str, BestResult]:
        """A browser's results by scenario, which may be pooled with those of the owner's."""
        query = select(progress.c.scenario, progress.c.stars, progress.c.round).where(
            _whose(visitor, with_owners), progress.c.stars.is_not(None)
        )
        worst_first = self._db.rows(query.order_by(progress.c.stars, progress.c.round.desc()))
        return {scenario: BestResult(*result) for scenario, *result in worst_first}

    def attempts(self, scenario: str, visitor: str, *, with_owners: bool = False) -> int:
        """How many tables of the scenario a browser has made, even if they have been deleted."""
        query = select(func.sum(progress.c.attempts)).where(_whose(visitor, with_owners))
        return int(self._db.value(query.where(progress.c.scenario == scenario)) or 0)

    def trim(self, most: int = MAX_RESULTS) -> None:
        """Forget the oldest results, if there are too many."""
        newest_first = select(progress.c.at).order_by(progress.c.at.desc())
        if (cutoff := self._db.value(newest_first.offset(most).limit(1))) is not None:
            self._db.commit(delete(progress).where(progress.c.at <= cutoff))


def insert_results(db: Connection, results: Iterable[tuple[str, ResultRow]]) -> None:
    """Credit results, each after its table's id, to every browser that has not done better."""
    # In one order, so that workers never deadlock.
    credited = sorted(
        (visitor, result.scenario, result.stars, result.round)
        for id, result in results
        for visitor in _holders(db, id, result)
    )
    for visitor, scenario, stars, round in credited:
        old, new = progress.c, {"stars": stars, "round": round}
        worse = (
            old.stars.is_(None) | (old.stars < stars) | ((old.stars == stars) & (old.round > round))
        )
        _upsert(db, visitor, scenario, new | {"attempts": 0}, new, worse)


def count_attempt(db: Connection, visitor: str, scenario: str) -> None:
    _upsert(db, visitor, scenario, {"attempts": 1}, {"attempts": progress.c.attempts + 1})


def _upsert(
    db: Connection,
    visitor: str,
    scenario: str,
    first: Mapping[str, object],
    changes: Mapping[str, object],
    where: ColumnElement[bool] | None = None,
) -> None:
    """Add a row with its `first` values, or make the `changes` to the one that is there."""
    insert, now = (
        postgresql.insert if db.dialect.name == "postgresql" else sqlite.insert,
        time.time(),
    )
    db.execute(
        insert(progress)
        .values(visitor=visitor, scenario=scenario, at=now, **first)
        .on_conflict_do_update(
            index_elements=progress.primary_key, set_={**changes, "at": now}, where=where
        )
    )


def _whose(visitor: str, with_owners: bool) -> ColumnElement[bool]:
    own = progress.c.visitor == visitor
    return own | progress.c.visitor.in_(select(owners.c.visitor)) if with_owners else own


def _holders(db: Connection, id: str, result: ResultRow) -> Iterator[str]:
    if result.creator is not None:
        yield result.creator
    query = select(tokens.c.visitor).filter_by(table_id=id, role=result.seat)
    yield from db.scalars(query.where(tokens.c.visitor.is_not(None)))
