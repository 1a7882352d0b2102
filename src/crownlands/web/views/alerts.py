"""What a browser is shown of its own alerts. No page is given a whole address."""

from functools import cached_property
from typing import NamedTuple

from fastapi import Request

from crownlands.alerts.addresses import SERVICES, Address, offered
from crownlands.storage.queries.addresses import AddressRow
from crownlands.storage.store import Store
from crownlands.tables.alerts.address_book import MAX_ADDRESSES
from crownlands.tables.alerts.wording import is_local
from crownlands.tables.log.notes import ago
from crownlands.web.http.requests import Visit, service_of, visitor


class AddressLine(NamedTuple):
    """One address, and how it has fared."""

    id: str
    label: str
    masked: str
    table: str | None
    """The table whose channel it is."""
    unconfirmed: bool
    testing: bool
    sent: str | None
    fault: str
    stopped: bool


def warning_for(store: Store, browser: str | None) -> str | None:
    """A sentence for a browser one of whose addresses is failing."""
    return _warning(store.addresses.of(browser) if browser else [])


def _warning(rows: list[AddressRow]) -> str | None:
    if not (row := max((r for r in rows if r.fault), key=lambda r: r.stopped, default=None)):
        return None
    what = "group’s headlines" if row.table_id else "alerts"
    state = "have stopped" if row.stopped else "are not getting through"
    return f"Your {what} by {SERVICES[row.service].label} {state}."


class AlertsView:
    """A browser's addresses, and how they apply to the table from which it came, if any."""

    def __init__(self, request: Request, visit: Visit | None) -> None:
        self._store, self._browser = service_of(request).store, visitor(request) or ""
        self.table = visit.table if visit else None
        self.seated = bool(visit and visit.access.places)
        self.hosts = bool(visit and visit.access.host)
        self.services = offered(request.state.settings.alerts)
        self.public = bool(public_url := request.state.settings.public_url)
        self.site: str = public_url or str(request.base_url).rstrip("/")
        """What new links begin with: this browser's cookie opens its seats nowhere else."""

    @cached_property
    def _rows(self) -> list[AddressRow]:
        return self._store.addresses.of(self._browser)

    @cached_property
    def testing(self) -> set[str]:
        return self._store.outbox.testing(self._browser)

    @cached_property
    def _lines(self) -> list[AddressLine]:
        # The tests are read first, so that one that is over always shows its result.
        testing = self.testing
        return [
            AddressLine(
                row.id,
                SERVICES[row.service].label,
                Address(row.service, row.secret).masked,
                row.table_id,
                row.code is not None,
                row.id in testing,
                ago(row.sent) if row.sent else None,
                row.fault,
                row.stopped,
            )
            for row in self._rows
        ]

    @property
    def own(self) -> list[AddressLine]:
        return [line for line in self._lines if line.table is None]

    @property
    def links_to(self) -> str:
        return next((row.site for row in self._rows if row.table_id is None), self.site)

    @property
    def links_are_local(self) -> bool:
        return is_local(self.links_to)

    @property
    def has_room(self) -> bool:
        return len(self.own) < MAX_ADDRESSES

    @property
    def in_use(self) -> list[str]:
        """The services by which alerts reach this browser."""
        usable = (line.label for line in self.own if not (line.stopped or line.unconfirmed))
        return list(dict.fromkeys(usable))

    @property
    def is_unset(self) -> bool:
        return self.seated and not self.own

    @property
    def channel(self) -> AddressLine | None:
        return next((e for e in self._lines if self.table and e.table == self.table.id), None)

    @property
    def other_channels(self) -> list[AddressLine]:
        """Those that it has added at other tables, or at one that it no longer hosts."""
        shown = self.channel if self.hosts else None
        return [line for line in self._lines if line.table and line != shown]

    @property
    def has_channel(self) -> bool:
        """Whether anyone has given the table one."""
        return bool(self.table and any(e.table_id for e in self._store.addresses.at(self.table.id)))

    @property
    def muted(self) -> bool:
        return bool(self.table and self._browser in self._store.addresses.muted(self.table.id))

    @property
    def warning(self) -> str | None:
        return _warning(self._rows)
