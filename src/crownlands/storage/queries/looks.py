"""Queries about how far each visitor has watched each table."""

from sqlalchemy import Connection, bindparam, select

from crownlands.storage.database import Queries, upsert
from crownlands.storage.schema import looks

_ALL = select(looks.c.table_id, looks.c.seq).where(looks.c.visitor == bindparam("visitor"))
_ONE = _ALL.with_only_columns(looks.c.seq).where(looks.c.table_id == bindparam("id"))


class LookQueries(Queries):
    """Keeps the last entry of a table's log that a visitor has seen. It never goes back."""

    def get(self, id: str, visitor: str) -> int | None:
        seq: int | None = self._db.value(_ONE, id=id, visitor=visitor)
        return seq

    def of(self, visitor: str) -> dict[str, int]:
        return dict(map(tuple, self._db.rows(_ALL, visitor=visitor)))

    def advance(self, id: str, visitor: str, seq: int) -> None:
        with self._db.writing() as db:
            advance_look(db, id, visitor, seq)


def advance_look(db: Connection, id: str, visitor: str, seq: int) -> None:
    db.execute(
        upsert(db, looks)
        .values(table_id=id, visitor=visitor, seq=seq)
        .on_conflict_do_update(
            index_elements=looks.primary_key, set_={"seq": seq}, where=looks.c.seq < seq
        )
    )
