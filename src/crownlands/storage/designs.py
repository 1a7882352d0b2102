"""The rulesets, maps and scenarios that a browser keeps in the Workshop."""

import json
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    and_,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import MAX_NAME, Json, check_name
from crownlands.storage.errors import WriteConflict
from crownlands.storage.queries.devices import owners_visitors
from crownlands.storage.schema import designs
from crownlands.storage.store import Store

DesignKind = Literal["ruleset", "map", "scenario"]

LATEST_DRAFT = ""
"""To `Designs.get`, the name of the latest work in progress."""
MAX_NAMED = 50
MAX_DRAFTS = 20
"""Like MAX_NAMED, of one kind, for one game and browser."""
MAX_IN_ALL = 10_000
MAX_BYTES_IN_ALL = 200 * 2**20

# A draft's row is named by this and its id, or by nothing. No saved design can have such a name.
_MARK = "\t"
_UNMARKED = "0"
_OWNER = "owner"
"""The keeper of the designs of the server's owner. Any other is the digest of a cookie."""
_IS_DRAFT = or_(designs.c.name == "", designs.c.name.startswith(_MARK))


class DesignDraft(NamedTuple):
    """Work in progress, which need not be valid. Each tab that goes its own way has one."""

    id: str
    body: Json


class Designs(NamedTuple):
    """One keeper's designs of one kind, for one game."""

    store: Store
    keeper: str
    game: str
    kind: DesignKind

    def saved(self) -> dict[str, Json]:
        """The saved designs by name, the latest first."""
        return dict(self._read(~_IS_DRAFT))

    def drafts(self) -> list[DesignDraft]:
        """The drafts, the latest first."""
        return [DesignDraft(name[1:] or _UNMARKED, body) for name, body in self._read(_IS_DRAFT)]

    def names(self) -> list[str]:
        """The names of the saved designs, the latest first."""
        query = select(designs.c.name).where(self._ours(), ~_IS_DRAFT)
        return [name for (name,) in self.store.rows(query.order_by(designs.c.at.desc()))]

    def get(self, name: str) -> Json | None:
        which = _IS_DRAFT if name == LATEST_DRAFT else designs.c.name == self._checked(name)
        found = self._read(which, most=1)
        return found[0][1] if found else None

    def change(self, name: str, edit: Callable[[Json | None], Json | None]) -> None:
        """Save what `edit` makes of a saved design, where None is none. Raises InvalidRecord.

        `edit` is asked again if another request writes first, so it has seen what it replaces.
        """
        while True:
            before = self.get(self._checked(name))
            after = edit(before)
            try:
                with self.store.writing() as db:
                    if before is not None and not self._remove(db, name, before):
                        raise WriteConflict
                    if after is not None:
                        self._add(db, name, after, before)
            except WriteConflict:
                continue
            return

    def put_draft(self, body: Json, id: str | None, old: Iterable[DesignDraft]) -> DesignDraft:
        """Store the latest draft in place of some `old` ones. Raises InvalidRecord.

        Any of those that has changed since it was read stays. The draft takes `id` only if that
        is free by then, and otherwise a new one, so nothing is overwritten unseen.
        """
        with self.store.writing() as db:
            gone = {
                each.id: each.body for each in old if self._remove(db, _row(each.id), each.body)
            }
            id = id if id in gone else _new_id()
            self._add(db, _row(id), body, gone.get(id))
        return DesignDraft(id, body)

    def discard(self, draft: DesignDraft) -> None:
        """Delete a draft, unless it has changed since it was read."""
        with self.store.writing() as db:
            self._remove(db, _row(draft.id), draft.body)

    def _read(self, which: ColumnElement[bool], most: int | None = None) -> list[tuple[str, Json]]:
        query = select(designs.c.name, designs.c.body).where(self._ours(), which)
        rows = self.store.rows(query.order_by(designs.c.at.desc()).limit(most))
        return [(name, json.loads(body)) for name, body in rows]

    def _remove(self, db: Connection, name: str, body: Json) -> bool:
        same = and_(self._ours(), designs.c.name == name, designs.c.body == json.dumps(body))
        return bool(db.execute(delete(designs).where(same)).rowcount)

    def _add(self, db: Connection, name: str, body: Json, before: Json | None) -> None:
        text = json.dumps(body)
        grows = before is None or len(text) > len(json.dumps(before))
        _check_room(db, len(text) if grows else None)
        is_draft = _is_draft(name)
        alike = select(func.count()).where(self._ours(), _IS_DRAFT if is_draft else ~_IS_DRAFT)
        most, sort = (MAX_DRAFTS, "unsaved") if is_draft else (MAX_NAMED, "saved")
        if (db.scalar(alike) or 0) >= most:
            raise InvalidRecord(
                f"You have {most} {sort} {self.kind}s, which is the limit. Delete an old one."
            )
        key = {"keeper": self.keeper, "game": self.game, "kind": self.kind, "name": name}
        db.execute(insert(designs), key | {"body": text, "size": len(text), "at": time.time()})

    def _ours(self) -> ColumnElement[bool]:
        return and_(
            designs.c.keeper == self.keeper,
            designs.c.game == self.game,
            designs.c.kind == self.kind,
        )

    def _checked(self, name: str) -> str:
        check_name(name, f"The {self.kind}")
        return name


def keeper_for(store: Store, visitor: str) -> str:
    """The key under which a browser's designs are stored.

    The owner's browsers share one, so that a cleared cookie loses nothing.
    """
    if not store.devices.is_pooled(visitor):
        return visitor
    apart = select(designs.c.name).where(designs.c.keeper.in_(owners_visitors()))
    if store.rows(apart.limit(1)):
        with store.writing() as db:
            _gather(db)
    return _OWNER


def copy_designs(db: Connection, source: str, target: str) -> None:
    """Give one keeper the designs of another. Raises InvalidRecord if the server is full."""
    for row, name in _lacking(db, target, designs.c.keeper == source):
        _check_room(db, row.size)
        db.execute(insert(designs), row._asdict() | {"keeper": target, "name": name})


def _gather(db: Connection) -> None:
    """Share what each of the owner's browsers keeps by itself."""
    apart = designs.c.keeper.in_(owners_visitors())
    for row, name in _lacking(db, _OWNER, apart):
        this = [key == getattr(row, key.name) for key in designs.primary_key]
        db.execute(update(designs).where(*this).values(keeper=_OWNER, name=name))
    shared = designs.alias()
    bodies = select(shared.c.body).where(shared.c.keeper == _OWNER)
    db.execute(delete(designs).where(apart, designs.c.body.in_(bodies)))


def _lacking(
    db: Connection, keeper: str, among: ColumnElement[bool]
) -> Iterator[tuple[Row[Any], str]]:
    """The designs that a keeper lacks, each with a free name. Namesakes are numbered."""
    own = designs.c.keeper == keeper
    query = select(designs).where(or_(own, among)).order_by(own.desc(), designs.c.at.desc())
    taken: dict[tuple[str, str, str], str] = {}
    for row in db.execute(query).all():
        names = _spare_names(row.name)
        name = next(n for n in names if taken.get((row.game, row.kind, n), row.body) == row.body)
        if row.keeper != keeper and (row.game, row.kind, name) not in taken:
            yield row, name
        taken[row.game, row.kind, name] = row.body


def _check_room(db: Connection, size: int | None) -> None:
    """For one more design, of that size unless it replaces one that was no smaller."""
    rows, used = db.execute(select(func.count(), func.sum(designs.c.size))).one()
    if rows >= MAX_IN_ALL or (size is not None and (used or 0) + size > MAX_BYTES_IN_ALL):
        raise InvalidRecord("This server has no room for more designs. Delete an old one.")


def _spare_names(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        ending = f" ({number})"
        yield _row(_new_id()) if _is_draft(name) else name[: MAX_NAME - len(ending)] + ending


def _is_draft(name: str) -> bool:
    return name[:1] in ("", _MARK)


def _new_id() -> str:
    return secrets.token_hex(6)


def _row(id: str) -> str:
    return "" if id == _UNMARKED else _MARK + id
