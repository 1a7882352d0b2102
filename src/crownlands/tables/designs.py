"""The rulesets and maps that a browser keeps in the Workshop."""

import json
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, delete, func, insert, select, update

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json, check_name
from crownlands.tables.errors import Clash
from crownlands.tables.schema import designs
from crownlands.tables.store import Store

DRAFT = ""
"""The name of the work in progress, which need not be valid."""
MAX_NAMED = 50
"""Of one kind, for one game and browser."""
MAX_IN_ALL = 10_000
MAX_BYTES_IN_ALL = 200 * 2**20


class Designs(NamedTuple):
    """One browser's designs of one kind, for one game."""

    store: Store
    keeper: str
    game: str
    kind: Literal["ruleset", "map"]

    def all(self) -> dict[str, Json]:
        """By name, the latest first. The draft is among them, if there is one."""
        query = select(designs.c.name, designs.c.body).where(self._ours())
        with self.store.reading() as db:
            rows = db.execute(query.order_by(designs.c.at.desc()))
            return {name: json.loads(body) for name, body in rows}

    def names(self) -> list[str]:
        """The latest first, without the draft."""
        query = select(designs.c.name).where(self._ours(), designs.c.name != DRAFT)
        with self.store.reading() as db:
            return list(db.scalars(query.order_by(designs.c.at.desc())))

    def get(self, name: str) -> Json | None:
        with self.store.reading() as db:
            body = db.scalar(select(designs.c.body).where(self._named(name)))
        return None if body is None else dict(json.loads(body))

    def save(self, name: str, body: Json) -> None:
        """It replaces any of that name. Raises InvalidRecord."""
        self.change(name, lambda _: body)

    def change(self, name: str, edit: Callable[[Json | None], Json]) -> Json:
        """Save what `edit` makes of a design. It is asked again if another request writes first."""
        while True:
            with self.store.reading() as db:
                before = db.scalar(select(designs.c.body).where(self._named(name)))
            body = edit(None if before is None else json.loads(before))
            try:
                with self.store.writing() as db:
                    self._write(db, name, before, json.dumps(body))
            except Clash:
                continue
            return body

    def delete(self, name: str) -> None:
        with self.store.writing() as db:
            db.execute(delete(designs).where(self._named(name)))

    def _write(self, db: Connection, name: str, before: str | None, text: str) -> None:
        count, size = db.execute(select(func.count(), func.sum(designs.c.size))).one()
        growth = len(text) - len(before or "")
        if count + (before is None) > MAX_IN_ALL or (
            growth > 0 and (size or 0) + growth > MAX_BYTES_IN_ALL
        ):
            raise InvalidRecord("This server has no room for more designs. Delete an old one.")
        values = {"body": text, "size": len(text), "at": time.time()}
        if before is not None:
            unchanged = update(designs).where(self._named(name), designs.c.body == before)
            if not db.execute(unchanged.values(values)).rowcount:
                raise Clash
            return
        named = select(func.count()).where(self._ours(), designs.c.name != DRAFT)
        if name != DRAFT and (db.scalar(named) or 0) >= MAX_NAMED:
            raise InvalidRecord(
                f"You have {MAX_NAMED} saved {self.kind}s, which is the limit. Delete an old one."
            )
        key = {"keeper": self.keeper, "game": self.game, "kind": self.kind, "name": name}
        db.execute(insert(designs), key | values)

    def _ours(self) -> ColumnElement[bool]:
        return and_(
            designs.c.keeper == self.keeper,
            designs.c.game == self.game,
            designs.c.kind == self.kind,
        )

    def _named(self, name: str) -> ColumnElement[bool]:
        if name != DRAFT:
            check_name(name, f"The {self.kind}")
        return and_(self._ours(), designs.c.name == name)
