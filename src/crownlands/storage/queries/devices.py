"""Queries about linked devices: browsers that share their games, as one visitor.

A visitor is known by the digest of its first browser's cookie. `storage.linking` joins and parts.
"""

from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    String,
    bindparam,
    delete,
    exists,
    func,
    null,
    select,
    union_all,
    update,
)

from crownlands.storage.database import Queries, upsert
from crownlands.storage.schema import devices, owners, tokens


class Browser(NamedTuple):
    """Who a cookie is."""

    cookie: str
    """Its digest."""
    visitor: str
    """Under whom its things are kept: itself, or the first of the browsers that it is linked to."""
    owner: bool = False
    """Whether it has the powers of the server's owner, which linked browsers do not share."""
    cookies: frozenset[str] = frozenset()
    """Those of all the visitor's browsers."""

    @property
    def linked(self) -> bool:
        return len(self.cookies) > 1

    @property
    def lists(self) -> str | None:
        """The visitor whose tables it lists, or None for all of them."""
        return None if self.owner else self.visitor


class Device(NamedTuple):
    """A browser that has made a link or followed one. `schema.devices` describes the columns."""

    cookie: str
    visitor: str
    name: str
    at: float
    link: str | None = None
    salt: str | None = None
    brought: str = "{}"


def visitor_of(cookie: ColumnElement[str]) -> ColumnElement[str]:
    """The visitor to whom a cookie's digest belongs."""
    linked = devices.alias()
    found = select(linked.c.visitor).where(linked.c.cookie == cookie).correlate_except(linked)
    return func.coalesce(found.scalar_subquery(), cookie)


def owners_visitors() -> CompoundSelect[str]:
    """The visitors whose designs and progress are pooled, as those of the server's owner."""
    return union_all(select(owners.c.visitor), select(visitor_of(owners.c.visitor)))


_COOKIE = bindparam("cookie", type_=String)
_BROWSER = union_all(
    select(devices.c.cookie, devices.c.visitor).where(devices.c.visitor == visitor_of(_COOKIE)),
    select(owners.c.visitor, null()).where(owners.c.visitor == _COOKIE),
)
_AT_TABLE = select(devices.c.cookie, devices.c.visitor).where(
    devices.c.visitor.in_(select(tokens.c.visitor).where(tokens.c.table_id == bindparam("id")))
    | (devices.c.cookie == _COOKIE)
)
_POOLED = select(visitor_of(_COOKIE).in_(owners_visitors()))


class DeviceQueries(Queries):
    """Says who a cookie is, and keeps each device's link."""

    def browser(self, cookie: str) -> Browser:
        rows = self._db.rows(_BROWSER, cookie=cookie)
        linked = {each: visitor for each, visitor in rows if visitor is not None}
        owner = len(linked) < len(rows)
        return Browser(cookie, linked.get(cookie, cookie), owner, frozenset({cookie, *linked}))

    def is_pooled(self, cookie: str) -> bool:
        """Whether the browser, or any that is linked to it, is that of the server's owner."""
        return bool(self._db.value(_POOLED, cookie=cookie))

    def of(self, visitor: str) -> list[Device]:
        """A visitor's devices, in the order in which they came."""
        query = select(devices).filter_by(visitor=visitor)
        rows = self._db.rows(query.order_by(devices.c.cookie != visitor, devices.c.at))
        return [Device(*row) for row in rows]

    def at(self, id: str, creator: str | None) -> dict[str, str]:
        """By cookie, the visitors of the devices that have made a table or hold a grant to it."""
        return dict(map(tuple, self._db.rows(_AT_TABLE, id=id, cookie=creator)))

    def with_link(self, link: str) -> Device | None:
        return next(map(Device._make, self._db.rows(select(devices).filter_by(link=link))), None)

    def count(self) -> int:
        return int(self._db.value(select(func.count()).select_from(devices)))

    def set_link(self, device: Device) -> None:
        """Give a device its link, unless it has one."""
        link = {"link": device.link, "salt": device.salt}
        with self._db.writing() as db:
            adding = upsert(db, devices).values(device._asdict())
            db.execute(
                adding.on_conflict_do_update(
                    index_elements=devices.primary_key, set_=link, where=devices.c.link.is_(None)
                )
            )

    def withdraw(self, visitor: str) -> None:
        """End all a visitor's links. A device that is alone is forgotten."""
        others = devices.alias()
        company = exists().where(others.c.visitor == visitor, others.c.cookie != visitor)
        self._db.commit(
            update(devices).filter_by(visitor=visitor).values(link=None, salt=None),
            delete(devices).where(devices.c.visitor == visitor, ~company),
        )
