"""The address in a link, and opening a server on this computer to its network."""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from crownlands.core.shapes import quote
from crownlands.core.support.loopback import is_loopback
from crownlands.web.server.addresses import home_addresses
from crownlands.web.server.guard import is_local
from crownlands.web.server.listening import UVICORN, CannotListen, listen

_EVERYWHERE = ("0.0.0.0", "::")


class _ExtraServer(uvicorn.Server):
    """Serves the same app at an address on the home network."""

    is_used = False

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the main server."""
        yield


class NetworkAccess:
    """Knows by which address other devices reach this server, and can open one to them."""

    def __init__(
        self, app: ASGIApp, state: dict[str, object], host: str, public_url: str | None
    ) -> None:
        self._app, self._state = app, state
        self._host, self._public_url = host, public_url
        self._listening: dict[str, tuple[_ExtraServer, asyncio.Task[None]]] = {}
        self.address: str | None = None
        """Where the network reaches this server, while it is shared."""
        self._picked: str | None = None

    @property
    def private(self) -> bool:
        """Whether only this computer can reach the server."""
        return is_loopback(self._host) and not (self.address or self._public_url)

    def is_local(self, request: Request) -> bool:
        return is_local(request.scope)

    def base(self, request: Request) -> str:
        """What a link must begin with to work on another device, if anything does."""
        if self._public_url:
            return self._public_url
        if is_loopback(request.url.hostname or ""):
            if self.address:
                return self.address
            if self._host in _EVERYWHERE and (address := self._in_use(home_addresses())):
                return f"http://{address}:{request.url.port}"
        return str(request.base_url).rstrip("/")

    def other_addresses(self) -> dict[str, str]:
        """The addresses that links could have in place of the present one, and their adapters."""
        if not (self.address or self._host in _EVERYWHERE):
            return {}
        found = home_addresses()
        in_use = self._picked if self.address else self._in_use(found)
        return {address: name for address, name in found.items() if address != in_use}

    def _in_use(self, found: dict[str, str]) -> str | None:
        return self._picked if self._picked in found else next(iter(found), None)

    async def open(self, port: int, wanted: str | None = None) -> None:
        """Put a home network's address in links, and listen there too. Raises CannotListen."""
        found = home_addresses()
        address = wanted or self._in_use(found)
        if address is None:
            raise CannotListen("This computer is on no home network. Connect it, and try again.")
        if address not in found:
            raise CannotListen(f"This computer has no address {quote(address)} on a home network.")
        if not is_loopback(self._host):
            self._picked = address
            return
        if address not in self._listening:
            self._listening[address] = self._serve(listen(address, port))
        self._picked, self.address = address, f"http://{address}:{port}"
        # A friend's cookie works only at the address by which they came, so that one stays open.
        await self._stop_where(lambda at, server: at != address and not server.is_used)

    async def close(self) -> None:
        self.address = None
        await self._stop_where(lambda *_: True)

    def _serve(self, listener: socket.socket) -> tuple[_ExtraServer, asyncio.Task[None]]:
        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            server.is_used = True
            await self._app({**scope, "state": {**self._state}}, receive, send)

        server = _ExtraServer(uvicorn.Config(app, lifespan="off", proxy_headers=False, **UVICORN))
        return server, asyncio.create_task(server.serve([listener]))

    async def _stop_where(self, ends: Callable[[str, _ExtraServer], bool]) -> None:
        ending = [at for at, (server, _) in self._listening.items() if ends(at, server)]
        await asyncio.gather(*(_stop(*self._listening.pop(at)) for at in ending))


async def _stop(server: _ExtraServer, serving: asyncio.Task[None]) -> None:
    server.should_exit = True
    server.config.timeout_graceful_shutdown = 1
    for connection in list(server.server_state.connections):
        connection.transport.close()
    await serving
