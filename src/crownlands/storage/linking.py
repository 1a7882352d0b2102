"""Joining a browser's things to another visitor's, and parting them again.

A browser that is parted has just what it had before, so no link can take anything from it.
Tables keep the cookie that made them, and so go with it.
"""

import json
import time

from sqlalchemy import Connection, delete, insert, select, update

from crownlands.storage.database import upsert
from crownlands.storage.designs import copy_designs, keeper_for
from crownlands.storage.errors import WriteConflict
from crownlands.storage.queries.devices import Device
from crownlands.storage.queries.looks import advance_look
from crownlands.storage.queries.progress import copy_progress
from crownlands.storage.schema import (
    alert_addresses,
    alert_mutes,
    devices,
    looks,
    playtests,
    tokens,
)
from crownlands.storage.store import Store

_MOVED = (
    (tokens, tokens.c.digest, tokens.c.visitor),
    (playtests, playtests.c.id, playtests.c.keeper),
    (alert_addresses, alert_addresses.c.id, alert_addresses.c.visitor),
)
"""Rows that cannot be copied, each with its key and whose it is."""


def join(store: Store, cookie: str, name: str, giver: Device) -> None:
    """Link a browser that is alone. Raises WriteConflict if it is not, or the link has gone."""
    visitor, keepers = giver.visitor, (keeper_for(store, cookie), keeper_for(store, giver.visitor))
    with store.writing() as db:
        # Locked in one order, so that two browsers cannot each join the other.
        both = select(devices).where(devices.c.cookie.in_((cookie, giver.cookie)))
        found = db.execute(both.order_by(devices.c.cookie).with_for_update()).all()
        own = devices.c.cookie == cookie
        company = select(devices).where(own != (devices.c.visitor == cookie))
        if giver not in map(Device._make, found) or db.execute(company).first():
            raise WriteConflict
        brought = {}
        for table, key, whose in _MOVED:
            moving = update(table).where(whose == cookie).values({whose: visitor})
            brought[table.name] = list(db.scalars(moving.returning(key)))
        db.execute(delete(devices).where(own))
        device = Device(cookie, visitor, name, time.time(), brought=json.dumps(brought))
        db.execute(insert(devices).values(device._asdict()))
        # The owner's designs are found through any linked browser, and need no copy.
        if keepers[0] == cookie:
            copy_designs(db, *keepers)
        copy_progress(db, cookie, visitor)
        _copy_marks(db, cookie, visitor)


def part(store: Store, device: Device) -> None:
    """Unlink any device but a visitor's first, and give it back what it brought."""
    cookie, visitor, brought = device.cookie, device.visitor, json.loads(device.brought)
    before = keeper_for(store, visitor)
    with store.writing() as db:
        if not db.execute(delete(devices).filter_by(cookie=cookie, at=device.at)).rowcount:
            return
        for table, key, whose in _MOVED:
            returning = update(table).where(whose == visitor, key.in_(brought[table.name]))
            db.execute(returning.values({whose: cookie}))
    # The others' designs were pooled with the owner's, if it is the owner who goes.
    if (after := keeper_for(store, visitor)) != before:
        with store.writing() as db:
            copy_designs(db, before, after)


def _copy_marks(db: Connection, cookie: str, visitor: str) -> None:
    """Copy how far a browser has watched each table, and which it has silenced."""
    for row in db.execute(select(looks).filter_by(visitor=cookie)).all():
        advance_look(db, row.table_id, visitor, row.seq)
    for id in db.scalars(select(alert_mutes.c.table_id).filter_by(visitor=cookie)).all():
        muting = upsert(db, alert_mutes).values(table_id=id, visitor=visitor)
        db.execute(muting.on_conflict_do_nothing())
