"""How much one address may ask of the server. docs/hosts/limits.md states the figures."""

import asyncio
import math
import re
import sys
from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from time import monotonic
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crownlands.core.errors import InvalidRecord
from crownlands.core.prose import counted
from crownlands.core.shapes import quote, suggest
from crownlands.storage.errors import StoreError
from crownlands.storage.store import Store

REMEMBERED = 10_000
"""Addresses for which each rate is kept. The one that has been quiet longest is forgotten."""
LARGE = 2**16
"""Bytes of body above which any request is costly."""
SPARE_FILES = 6000
"""For other requests, and the streams of this computer."""

_OPENS_TABLE = re.compile(r"/api/tables|/tables|/tables/[^/]+/(rematch|next)|/scenarios/[^/]+")
_SETS_UP_ALERTS = re.compile(r"/alerts/(add|test|confirm)")
_COSTLY = re.compile(
    r"/files/.+|/tables/[^/]+/advice|/games/[^/]+/ruleset|/workshop/[^/]+/rules/import"
    r"|/workshop/[^/]+/map/(?!select)|/maps/prepare|/api/maps"
)


class Limits(NamedTuple):
    """The limits on visitors. Each is for one address, unless it says "in all"."""

    requests_per_minute: int = 3000
    requests_at_once: int = 100
    costly_per_minute: int = 60
    costly_at_once: int = 4
    tables_per_day: int = 100
    tables_in_all: int = 10_000
    streams: int = 100
    streams_in_all: int = 2000
    body_seconds: int = 30
    alert_requests_per_hour: int = 40


def read_limits(given: Iterable[str]) -> dict[str, int]:
    """The limits that are set by the `NAME=VALUE` of each `--limit`."""
    limits = {}
    for setting in given:
        written, _, value = (part.strip() for part in setting.partition("="))
        name = written.lower().replace("-", "_")
        if name not in Limits._fields:
            hint = suggest(name, Limits._fields)
            raise InvalidRecord(f"There is no limit {quote(written)}. {hint}")
        if not re.fullmatch("[1-9][0-9]{0,8}", value):
            raise InvalidRecord(
                f"The limit {name} must be a whole number from 1 to 999999999, not {quote(value)}."
            )
        limits[name] = int(value)
    return limits


def allow_open_files(limits: Limits) -> None:
    """Make room for the streams, as many systems allow only 1,024 or 256 open files."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.streams_in_all + SPARE_FILES
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


class Refused(Exception):
    """A request is over a limit. This carries the 429 to send."""

    def __init__(self, reason: str, wait: float | None) -> None:
        seconds = wait and math.ceil(wait)
        self.response = JSONResponse(
            {"detail": reason}, 429, {"Retry-After": str(seconds)} if seconds else None
        )


class Rate:
    """An allowance for each address. It may be spent at once, and grows back evenly."""

    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._each, self._seconds = seconds / most, seconds
        self._reason = f"This address has reached its limit of {what.format(most)}."
        self._whole_at: OrderedDict[str, float] = OrderedDict()

    def __len__(self) -> int:
        return len(self._whole_at)

    def spend(self, address: str) -> None:
        now = monotonic()
        owed = max(self._whole_at.pop(address, now) - now, 0)
        wait = owed + self._each - self._seconds
        self._whole_at[address] = now + owed + (0 if wait > 0 else self._each)
        if len(self._whole_at) > REMEMBERED:
            self._whole_at.popitem(last=False)
        if wait > 0:
            raise Refused(self._reason, wait)

    def refund(self, address: str) -> None:
        if address in self._whole_at:
            self._whole_at[address] -= self._each


class _AtOnce:
    """A limit on how many things an address may have under way."""

    def __init__(self, most: int, reason: str, wait: int) -> None:
        self._most, self._reason, self._wait = most, reason.format(most), wait
        self._inside: Counter[Hashable] = Counter()

    @contextmanager
    def place(self, address: str | None = None) -> Iterator[None]:
        if self._inside[address] >= self._most:
            raise Refused(self._reason, self._wait)
        self._inside[address] += 1
        try:
            yield
        finally:
            self._inside[address] -= 1
            if not self._inside[address]:
                del self._inside[address]


class Limiter:
    """Applies the limits to requests from elsewhere. It runs on the event loop, so has no lock."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._requests = Rate(limits.requests_per_minute, 60, "{} requests a minute")
        self._costly = Rate(limits.costly_per_minute, 60, "{} maps, files and new tables a minute")
        self._tables = Rate(limits.tables_per_day, 86400, "{} new tables a day")
        self._alerts = Rate(
            limits.alert_requests_per_hour, 3600, "{} alert addresses, tests and codes an hour"
        )
        busy = "This address has reached its limit of {} "
        self._asking = _AtOnce(limits.requests_at_once, busy + "requests at once.", 1)
        self._working = _AtOnce(limits.costly_at_once, busy + "maps, files and tables at once.", 1)
        self._streams = _AtOnce(limits.streams, busy + "open streams. Close a tab.", 10)
        self._all_streams = _AtOnce(
            limits.streams_in_all, "This server has reached its limit of {} open streams.", 10
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address, path = client_address(scope), scope["path"]
        posted = scope["method"] == "POST"
        opens_table = posted and _OPENS_TABLE.fullmatch(path.removesuffix("\n"))
        with ExitStack() as held:
            try:
                self._requests.spend(address)
                if not posted and path.rstrip().endswith("/events"):
                    held.enter_context(self._streams.place(address))
                    held.enter_context(self._all_streams.place())
                else:
                    held.enter_context(self._asking.place(address))
                costly = _COSTLY.match(path) if posted else path.rstrip().endswith("/paper")
                if opens_table or costly or _is_large(scope):
                    held.enter_context(self._working.place(address))
                    self._costly.spend(address)
                if posted and _SETS_UP_ALERTS.match(path):
                    self._alerts.spend(address)
                if opens_table:
                    await self._check_room(scope["state"]["service"].store)
                    self._tables.spend(address)
                    send = self._refunding(send, address)
            except Refused as refused:
                await refused.response(scope, receive, send)
            except StoreError as error:
                await JSONResponse({"detail": str(error)}, 503)(scope, receive, send)
            else:
                await self._app(scope, receive, send)

    async def _check_room(self, store: Store) -> None:
        most = self._limits.tables_in_all
        if await run_in_threadpool(store.tables.count) >= most:
            reason = f"This server has reached its limit of {counted(most, 'table')}."
            raise Refused(f"{reason} Delete an old one to make room.", None)

    def _refunding(self, send: Send, address: str) -> Send:
        async def refunding(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] != 201:
                self._tables.refund(address)
            await send(message)

        return refunding


def with_deadline(receive: Receive, seconds: int) -> Receive:
    """A `receive` that gives up on a body that has not all come in time."""
    deadline: float | None = None
    whole = False

    async def receive_in_time() -> Message:
        nonlocal deadline, whole
        if whole:
            return await receive()
        deadline = deadline or asyncio.get_running_loop().time() + seconds
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            reason = (
                f"The request took too long to arrive: the limit is {counted(seconds, 'second')}."
            )
            raise HTTPException(408, reason, {"Connection": "close"}) from None
        whole = not message.get("more_body")
        return message

    return receive_in_time


def client_host(scope: Scope) -> str:
    return str((scope.get("client") or ("",))[0])


def client_address(scope: Scope) -> str:
    return address_of(client_host(scope))


@lru_cache(maxsize=1024)
def address_of(client: str) -> str:
    """What a client counts as: its IPv4 address, its IPv6 /64, or "" if it has neither."""
    try:
        address = ip_address(client)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return client


def _is_large(scope: Scope) -> bool:
    return any(
        name == b"content-length" and value.isdigit() and int(value[:20]) > LARGE
        for name, value in scope["headers"]
    )
