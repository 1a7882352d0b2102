"""Queries about rights: each table's grants, and the browsers of the server's owner."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select

from crownlands.storage.database import Queries
from crownlands.storage.errors import WriteConflict
from crownlands.storage.rows import Grant
from crownlands.storage.schema import owners, tokens

_GRANTS = select(*(tokens.c[name] for name in Grant._fields)).where(
    tokens.c.table_id == bindparam("id")
)
_GRANT = _GRANTS.where(tokens.c.digest == bindparam("digest"))
_BROWSER_GRANTS = _GRANTS.where(tokens.c.visitor == bindparam("visitor"))
_ALL_OF_BROWSER = select(tokens.c.table_id, *_GRANTS.selected_columns).where(
    tokens.c.visitor == bindparam("visitor")
)


class TokenQueries(Queries):
    """Reads and adds grants. Tokens and cookies are known here only by their digests."""

    def grant(self, id: str, digest: str) -> Grant | None:
        return next(map(Grant._make, self._db.rows(_GRANT, id=id, digest=digest)), None)

    def grants(self, id: str, visitor: str | None = None) -> list[Grant]:
        """A table's grants, or one browser's."""
        query = _GRANTS if visitor is None else _BROWSER_GRANTS
        return [Grant(*row) for row in self._db.rows(query, id=id, visitor=visitor)]

    def grants_by_table(self, visitor: str) -> dict[str, list[Grant]]:
        found: dict[str, list[Grant]] = {}
        for id, *grant in self._db.rows(_ALL_OF_BROWSER, visitor=visitor):
            found.setdefault(id, []).append(Grant(*grant))
        return found

    def add(self, id: str, grant: Grant, spent: str | None = None) -> None:
        """Add a grant, in place of any `spent` one. Raises WriteConflict if that has gone."""
        with self._db.writing() as db:
            if spent and not db.execute(delete(tokens).where(tokens.c.digest == spent)).rowcount:
                raise WriteConflict
            insert_grants(db, id, [grant])

    def add_owner(self, visitor: str) -> None:
        self._db.commit(
            delete(owners).filter_by(visitor=visitor), insert(owners).values(visitor=visitor)
        )

    def is_owner(self, visitor: str) -> bool:
        return bool(self._db.rows(select(owners).filter_by(visitor=visitor)))


def insert_grants(db: Connection, id: str, grants: Sequence[Grant]) -> None:
    if grants:
        db.execute(insert(tokens), [{"table_id": id, **grant._asdict()} for grant in grants])


def revoke(db: Connection, id: str, like: Grant) -> None:
    """Delete the table's earlier grants of the same right."""
    same = delete(tokens).filter_by(
        table_id=id, role=like.role, host=like.host, invited=like.invited
    )
    db.execute(same.where(tokens.c.seq < like.seq))
