"""Keeps other web sites from driving or reading this server."""

import socket
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_names(host: str, public_url: str | None = None) -> set[str]:
    """The names by which a server that listens on `host` may be called."""
    names = {"localhost", urlsplit(public_url or "").hostname or "localhost"}
    if is_loopback(host):
        return names
    machine = socket.gethostname().lower()
    return names | {host.lower(), machine, f"{machine.partition('.')[0]}.local"}


class Guard:
    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self._app = app
        self._names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (reason := self._objection(scope)):
            app = JSONResponse({"detail": reason}, 403)
        await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._answers_to(host):
            return "This server does not answer to that host name."
        origin = headers.get("origin")
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        follows_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        if (origin is not None and origin.partition("://")[2].lower() != host.lower()) or (
            elsewhere and not follows_link
        ):
            return "Requests from other web sites are refused."
        return None

    def _answers_to(self, host: str) -> bool:
        # Another site can point a name of its own at this machine, but it cannot own an address.
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ip_address(name) is not None
        except ValueError:
            return False
