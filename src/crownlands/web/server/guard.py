"""Keeps other web sites from driving or reading this server, and holds visitors to its limits."""

import socket
from collections.abc import Collection
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crownlands.core.support.loopback import is_loopback
from crownlands.web.server.limits import Limiter, Limits, client_host, with_deadline

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_RAW_HEADERS = [(name.lower().encode(), value.encode()) for name, value in HEADERS.items()]
_PROXY_HEADERS = frozenset({b"forwarded", b"x-forwarded-for", b"x-real-ip"})
_LOCAL = "crownlands.local"


def is_local(scope: Scope) -> bool:
    """Whether the guard found that a request comes from this computer, by no proxy or tunnel."""
    return bool(scope.get(_LOCAL))


def own_names(host: str, public_url: str | None = None) -> set[str]:
    """The names by which a server that listens on `host` may be called."""
    names = {"localhost", urlsplit(public_url or "").hostname or "localhost"}
    if is_loopback(host):
        return names
    machine = socket.gethostname().lower()
    return names | {host.lower(), machine, f"{machine.partition('.')[0]}.local"}


class Guard:
    """Middleware that checks a request's host and origin, limits it, and adds safe headers."""

    def __init__(
        self, app: ASGIApp, names: Collection[str], limits: Limits, public_url: str | None = None
    ) -> None:
        self._app, self._limited = app, Limiter(app, limits)
        self._body_seconds = limits.body_seconds
        self._names = frozenset(names)
        self._public = public_url and public_url.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = list(message.get("headers", ()))
                names = dict(given)
                message["headers"] = given + [each for each in _RAW_HEADERS if each[0] not in names]
            await send(message)

        headers: dict[bytes, bytes] = dict(scope["headers"])
        scope[_LOCAL] = self._is_local(scope, headers)
        app = self._app if scope[_LOCAL] else self._limited
        if reason := self._objection(scope["method"], headers):
            app = JSONResponse({"detail": reason}, 403)
        if scope["method"] != "GET":
            receive = with_deadline(receive, self._body_seconds)
        return await app(scope, receive, send_with_headers)

    def _is_local(self, scope: Scope, headers: dict[bytes, bytes]) -> bool:
        # A tunnel's visitors come from loopback with any headers that they like, so a server
        # with a public address takes nobody for local.
        return (
            not self._public
            and is_loopback(client_host(scope))
            and _PROXY_HEADERS.isdisjoint(headers)
            and is_loopback(_name_in(headers.get(b"host", b"")))
        )

    def _objection(self, method: str, headers: dict[bytes, bytes]) -> str | None:
        host = headers.get(b"host", b"").lower()
        if not _is_called(_name_in(host), self._names):
            return (
                "This server does not answer to that host name. "
                "Its owner can start it with --public-url to give it one."
            )
        origin = headers.get(b"origin")
        # Some tunnels rewrite Host, and the public address is this site all the same.
        ours = (
            origin is None or origin == self._public or origin.partition(b"://")[2].lower() == host
        )
        elsewhere = headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
        follows_link = method == "GET" and headers.get(b"sec-fetch-dest") == b"document"
        if not ours or (elsewhere and not follows_link):
            return "Requests from other web sites are refused."
        return None


@lru_cache(maxsize=64)
def _name_in(host: bytes) -> str:
    """A Host header without its port, or nothing if it is malformed."""
    try:
        address = urlsplit(f"//{host.decode('ascii')}")
        name, _ = address.hostname or "", address.port
    except ValueError:
        return ""
    return name


@lru_cache(maxsize=64)
def _is_called(name: str, names: frozenset[str]) -> bool:
    # Another site can point a name of its own at this machine, but it cannot own an address.
    try:
        return name in names or ip_address(name) is not None
    except ValueError:
        return False
