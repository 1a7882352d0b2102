"""Queries about progress: each browser's best result in each scenario that it has finished."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, func, literal, select

from crownlands.storage.database import Queries, upsert
from crownlands.storage.queries.devices import owners_visitors, visitor_of
from crownlands.storage.rows import ResultRow
from crownlands.storage.schema import progress, tokens

MAX_RESULTS = 500_000
"""On one server. Beyond that, the oldest are forgotten."""


class BestResult(NamedTuple):
    """The best that someone has done in a scenario: the most stars, and then the earliest round."""

    stars: int
    """0 if they have finished it and never won."""
    round: int


class ProgressQueries(Queries):
    """Reads results. `Writer` adds them, in one commit with the move that ends the game."""

    def played(self, visitor: str, *, with_owners: bool = False) -> dict[str, BestResult | None]:
        """The scenarios that a browser has begun, the latest first, each with any result.

        Those of the owner's browsers may be pooled with its own.
        """
        query = select(progress.c.scenario, progress.c.stars, progress.c.round)
        query = query.where(_whose(visitor, with_owners)).order_by(progress.c.at.desc())
        found: dict[str, list[BestResult]] = {}
        for scenario, stars, round in self._db.rows(query):
            found.setdefault(scenario, []).extend(
                [] if stars is None else [BestResult(stars, round)]
            )
        return {
            scenario: max(results, key=lambda each: (each.stars, -each.round), default=None)
            for scenario, results in found.items()
        }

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
    for each in credited:
        _credit(db, *each)


def count_attempt(db: Connection, cookie: str, scenario: str) -> None:
    visitor = _visitor(db, cookie)
    _upsert(db, visitor, scenario, {"attempts": 1}, {"attempts": progress.c.attempts + 1})


@contextmanager
def progress_kept(db: Connection) -> Iterator[None]:
    """Set the progress aside while a backup's is copied in, and then keep the better of each."""
    rows = db.execute(select(progress).order_by(progress.c.at)).all()
    db.execute(delete(progress))
    yield
    for row in rows:
        _merge(db, row.visitor, row)


def copy_progress(db: Connection, source: str, target: str) -> None:
    """Give one visitor another's results, wherever those are better."""
    for row in db.execute(select(progress).filter_by(visitor=source).order_by(progress.c.at)).all():
        _merge(db, target, row)


def _merge(db: Connection, visitor: str, row: Row[Any]) -> None:
    # Both may have counted the same attempts, so the two are not added.
    tried = {"attempts": row.attempts}
    _upsert(db, visitor, row.scenario, tried, tried, progress.c.attempts < row.attempts)
    if row.stars is not None:
        _credit(db, visitor, row.scenario, row.stars, row.round)


def _visitor(db: Connection, cookie: str) -> str:
    return db.scalars(select(visitor_of(literal(cookie)))).one()


def _credit(db: Connection, visitor: str, scenario: str, stars: int, round: int) -> None:
    old, new = progress.c, {"stars": stars, "round": round}
    worse = old.stars.is_(None) | (old.stars < stars) | ((old.stars == stars) & (old.round > round))
    _upsert(db, visitor, scenario, new | {"attempts": 0}, new, worse)


def _upsert(
    db: Connection,
    visitor: str,
    scenario: str,
    first: Mapping[str, object],
    changes: Mapping[str, object],
    where: ColumnElement[bool] | None = None,
) -> None:
    """Add a row with its `first` values, or make the `changes` to the one that is there."""
    now = time.time()
    db.execute(
        upsert(db, progress)
        .values(visitor=visitor, scenario=scenario, at=now, **first)
        .on_conflict_do_update(
            index_elements=progress.primary_key, set_={**changes, "at": now}, where=where
        )
    )


def _whose(visitor: str, with_owners: bool) -> ColumnElement[bool]:
    own = progress.c.visitor == visitor
    return own | progress.c.visitor.in_(owners_visitors()) if with_owners else own


def _holders(db: Connection, id: str, result: ResultRow) -> Iterator[str]:
    if result.creator is not None:
        yield _visitor(db, result.creator)
    query = select(tokens.c.visitor).filter_by(table_id=id, role=result.seat)
    yield from db.scalars(query.where(tokens.c.visitor.is_not(None)))
