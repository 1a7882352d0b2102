"""One private link that lets browsers share all their games, designs and progress."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress

from crownlands.core.errors import IllegalMove
from crownlands.core.seats import DICE, GM
from crownlands.storage import linking
from crownlands.storage.errors import Damaged, NoSuchTable, WriteConflict
from crownlands.storage.queries.devices import Browser, Device
from crownlands.storage.store import Store
from crownlands.tables.access import linked_places, officials
from crownlands.tables.access.grants import derived_token, digest
from crownlands.tables.change import SERVER
from crownlands.tables.errors import Forbidden
from crownlands.tables.reader import TableReader
from crownlands.tables.table import Table

MAX_LINKED = 10
MAX_IN_ALL = 100_000

_GONE = "This link does not work here. It may have been withdrawn, or be for another server."


def token_of(device: Device, secret: str) -> str | None:
    """The token in a device's link. Only the `secret` in its own cookie can show it again."""
    return device.salt and derived_token(secret, f"devices {device.salt}")


def make_link(store: Store, browser: Browser, secret: str, name: str) -> None:
    """Give a browser its link, unless it has one."""
    _check_room(store, browser)
    # If it has just been cut off, it has no row, and must not be given the others' visitor.
    device = Device(browser.cookie, browser.cookie, name, time.time(), salt=secrets.token_hex(16))
    store.devices.set_link(device._replace(link=digest(token_of(device, secret) or "")))


def giver_of(store: Store, browser: Browser, token: str) -> Device:
    """The device that made a link. Raises IllegalMove unless this browser may follow it."""
    giver = store.devices.with_link(digest(token))
    if giver is None:
        raise IllegalMove(_GONE)
    if giver.visitor != browser.visitor:
        if browser.linked:
            raise IllegalMove(
                "This browser is linked to other devices already. "
                "Open its own link on the new device instead, or unlink it first."
            )
        _check_room(store, store.devices.browser(giver.cookie))
    return giver


def rivalries(reader: TableReader, cookie: str, giver: Device) -> Iterator[tuple[Table, list[str]]]:
    """The tables at which following a link would bring rival places together, and those places."""
    tables = reader.store.tables
    for id in sorted({*tables.ids_for(cookie)} & {*tables.ids_for(giver.visitor)}):
        with suppress(NoSuchTable, Damaged):
            table = reader.open(id)
            for places in linked_places.unannounced(table, table.state, _joining(cookie, giver)):
                yield table, places


def follow(reader: TableReader, browser: Browser, token: str, name: str) -> None:
    """Link a browser to the one that made the token. Raises IllegalMove."""
    giver = giver_of(reader.store, browser, token)
    if giver.visitor == browser.visitor:
        return
    shared = list(rivalries(reader, browser.cookie, giver))
    # The logs are told first, so that no secret is ever seen unannounced.
    for table, _ in shared:
        told = table.write(SERVER, linked_places.announce, _joining(browser.cookie, giver))
        if told["outcome"] != "done":
            raise IllegalMove(
                f"A table that you both play at cannot be told. {told['body']['detail']}"
            )
    try:
        linking.join(reader.store, browser.cookie, name, giver)
    except WriteConflict:
        if reader.store.devices.browser(browser.cookie).visitor != giver.visitor:
            raise IllegalMove(_GONE) from None
    for table, places in shared:
        officials.review(table, taken=next((each for each in (GM, DICE) if each in places), None))


def removable(devices: list[Device], cookie: str) -> list[Device]:
    """Those that a browser may unlink: itself unless it came first, and any that came after it.

    So whoever finds a link can never lock out the browser that made it.
    """
    cookies = [device.cookie for device in devices]
    return devices[max(1, cookies.index(cookie)) :] if cookie in cookies else []


def handle_of(device: Device) -> str:
    """Names a device in a page."""
    return digest(f"{device.cookie} {device.at}")[:16]


def unlink(store: Store, browser: Browser, handles: list[str]) -> None:
    """Withdraw every link, so that nobody can come back by one, and cut off those devices."""
    devices = store.devices.of(browser.visitor)
    going = [device for device in devices if handle_of(device) in handles]
    if not {*going} <= {*removable(devices, browser.cookie)}:
        raise Forbidden("A device can cut off only those that were linked after it.")
    store.devices.withdraw(browser.visitor)
    for device in going:
        linking.part(store, device)
    # One of them may have made another meanwhile.
    store.devices.withdraw(browser.visitor)


def _joining(cookie: str, giver: Device) -> dict[str, str]:
    return dict.fromkeys((cookie, giver.visitor), giver.visitor)


def _check_room(store: Store, browser: Browser) -> None:
    if len(browser.cookies) >= MAX_LINKED:
        raise IllegalMove(
            f"{MAX_LINKED} devices are linked, which is the limit. Cut one off first."
        )
    if store.devices.count() >= MAX_IN_ALL:
        raise IllegalMove("This server has no room for more linked devices.")
