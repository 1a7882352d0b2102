"""Plans alerts at the tables that have changed, and sends those that are due.

A move only notes its table's id here. All the rest happens on other threads, and what is decided
is in the database, so that any worker can carry on after a restart.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable

from crownlands.alerts import sending
from crownlands.alerts.addresses import Address
from crownlands.alerts.messages import Message
from crownlands.alerts.outcomes import Failed, Outcome, Retry, Sent
from crownlands.alerts.policy import Policy
from crownlands.storage.errors import Damaged, NoSuchTable, StoreError, WriteConflict
from crownlands.storage.pubsub import Topic
from crownlands.storage.queries.addresses import AddressRow
from crownlands.storage.queries.outbox import AlertRow
from crownlands.tables.alerts import wording
from crownlands.tables.alerts.planner import TablePlan
from crownlands.tables.reader import TableReader
from crownlands.workers.alarm import Alarm

log = logging.getLogger(__name__)

GATHER = 1.0
"""Seconds for which changes are gathered, to be met by one query."""
SWEEP = 600.0
"""Seconds between looks for changes that a killed worker never told of, or that failed to plan."""
LEASE = 60.0
"""Seconds after which an alert that a worker claimed and never settled is sent by another."""
BACKOFF = (10.0, 60.0, 300.0, 1800.0, 7200.0)
"""Seconds before each further try, unless the service asks for more."""
STRIKES = 3
"""Alerts lost in a row, after which an address is stopped."""
AT_ONCE = 4
"""Sends under way to one host, from one worker. A slow one so holds up no other."""
PARTING = 5.0
"""Seconds for which a server that is stopping waits for the sends under way."""


class Dispatcher:
    """Keeps the outbox of one database moving. Each worker has one."""

    def __init__(
        self,
        reader: TableReader,
        headlines: wording.Headlines,
        policy: Policy,
        public_url: str | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._reader, self._store, self._headlines = reader, reader.store, headlines
        self._policy, self._public_url, self._clock = policy, public_url, clock
        self._changed: set[str] = set()
        self._broken: set[str] = set()
        """Tables that could not be planned, and are left until the next sweep."""
        self._sends: dict[threading.Thread, str] = {}
        """Those under way, each with its host."""
        self._next_sweep = 0.0
        self._alarm = Alarm("alerts", self.work)

    def start(self) -> None:
        self._alarm.start()

    def close(self) -> None:
        self._alarm.close()
        self.finish_sends()

    def finish_sends(self) -> None:
        until = time.monotonic() + PARTING
        for send in list(self._sends):
            send.join(max(0.0, until - time.monotonic()))

    def heard(self, id: str, topic: Topic = "game") -> None:
        """Take note of a change at a table. This is all that alerts add to a move."""
        if topic != "talk" and id not in self._changed:
            self._changed.add(id)
            self._alarm.wake(self._clock() + GATHER)

    def reconsider(self, ids: Iterable[str]) -> None:
        """Take note of a change to addresses, which may matter at these tables."""
        self._changed.update(ids)
        self._alarm.wake()

    def reconsider_for(self, visitor: str) -> None:
        """The same for all of a browser's addresses, as when a linked device brings more seats."""
        for address in self._store.addresses.of(visitor):
            self.reconsider(self._store.addresses.tables_of(address.id))

    def work(self) -> float | None:
        """Plan and send whatever is due, and say when to come back."""
        try:
            self._plan_changes()
            return self._send_due()
        except StoreError:
            # Players are told of a failed database as they move. The sweep finds what was missed.
            self._next_sweep = 0.0
            return self._clock() + 5 * GATHER

    def _plan_changes(self) -> None:
        changed = [self._changed.pop() for _ in range(len(self._changed))]
        ids = self._store.addresses.among(changed)
        if (now := self._clock()) >= self._next_sweep:
            self._next_sweep = now + SWEEP
            self._broken.clear()
            self._store.outbox.sweep(now)
            ids |= self._store.addresses.unplanned()
        for id in ids:
            if not self._alarm.closed:
                self._plan(id)

    def _plan(self, id: str) -> TablePlan | None:
        if id in self._broken:
            return None
        try:
            plan = TablePlan(self._reader, id, self._headlines, self._clock())
            plan.save()
        except WriteConflict:
            self.heard(id)
        except (NoSuchTable, Damaged):
            self._broken.add(id)
        except StoreError:
            raise
        except Exception:
            self._broken.add(id)
            log.exception("A table’s alerts could not be planned.")
        else:
            return plan
        return None

    def _send_due(self) -> float | None:
        now, soonest = self._clock(), math.inf
        due = self._store.outbox.due(now)
        paused = self._store.outbox.paused(now) if due else {}
        for row, stored in due:
            address = Address(stored.service, stored.secret)
            if address.rate_key in paused:
                soonest = min(soonest, paused[address.rate_key])
            elif self._has_room_for(address) and self._begin(row, stored):
                paused[address.rate_key] = now + LEASE
        soonest = min(soonest, self._store.outbox.next_due(now) or math.inf)
        return None if soonest == math.inf else soonest

    def _has_room_for(self, address: Address) -> bool:
        return not self._alarm.closed and list(self._sends.values()).count(address.origin) < AT_ONCE

    def _begin(self, row: AlertRow, stored: AddressRow) -> bool:
        """Claim an alert and start to send it, if a last look at its table finds it still due."""
        if row.table_id is None:
            message = wording.of_test(stored)
        elif (plan := self._plan(row.table_id)) and row in plan.rows:
            message = plan.message(row)
        else:
            return False
        if not stored.code:
            site = self._public_url or stored.site
            message = wording.linked(message, site, row.table_id or stored.table_id)
        address, now = Address(stored.service, stored.secret), self._clock()
        if not (claimed := self._store.outbox.claim(row, address.rate_key, now, now + LEASE)):
            self._alarm.wake(now + GATHER)
            return False
        send = threading.Thread(
            target=self._send, args=(claimed, address, message), name="alert", daemon=True
        )
        self._sends[send] = address.origin
        send.start()
        return True

    def _send(self, row: AlertRow, address: Address, message: Message) -> None:
        try:
            self._settle(row, address, self._attempt(address, message))
        except StoreError:
            log.warning("An alert’s result could not be saved, so it may be sent again.")
        finally:
            del self._sends[threading.current_thread()]
            self._alarm.wake()

    def _attempt(self, address: Address, message: Message) -> Outcome:
        try:
            return sending.send(address, message, self._policy)
        except Exception as error:
            # Only its kind, as its text may quote the address.
            log.error("Sending to %s failed with %s.", address.service, type(error).__name__)
            return Failed("The server could not write the message.")

    def _settle(self, row: AlertRow, address: Address, outcome: Outcome) -> None:
        now, stored = self._clock(), self._store.addresses.get(row.address_id)
        again, pause, health = None, 0.0, dict[str, object]()
        if isinstance(outcome, Sent):
            pause = outcome.pause
            health = {"sent": now, "failures": 0, "fault": "", "stopped": False}
        else:
            health["fault"] = outcome.reason
            pause = outcome.after if isinstance(outcome, Retry) else 0.0
            if row.kind == "test":
                pass  # Its sender is waiting for the result, and can try again.
            elif isinstance(outcome, Retry) and row.tries <= len(BACKOFF):
                again = now + max(pause, BACKOFF[row.tries - 1])
            elif stored and not pause:  # A service that only asks for fewer messages still works.
                failures = stored.failures + 1
                health |= {"failures": failures, "stopped": failures >= STRIKES}
        self._store.outbox.settle(row, again, address.rate_key, now + pause, health)
        if stored and stored.stopped and isinstance(outcome, Sent):
            self.reconsider(self._store.addresses.tables_of(stored.id))
