"""The address in a link, and opening a server on this computer to its network."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import uvicorn
from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from crownlands.web.guard import is_loopback
from crownlands.web.listening import UVICORN, CannotListen, listen

_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "utun", "wg")


def network_address() -> str | None:
    """This computer's address on its home network. It is never a public one."""
    if chosen := os.environ.get("CROWNLANDS_NETWORK_ADDRESS"):
        return chosen
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), rank, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(ip.ip, str) and IPv4Address(ip.ip) in network
    ]
    return min(found)[2] if found else None


class _Guest(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They are the main server's."""
        yield


class Sharing:
    def __init__(
        self, app: ASGIApp, state: dict[str, object], host: str, public_url: str | None
    ) -> None:
        self._app, self._state = app, state
        self._host, self._public_url = host, public_url
        self._second: tuple[_Guest, asyncio.Task[None]] | None = None
        self.address: str | None = None
        """Where the network reaches this server, while it is shared."""

    @property
    def private(self) -> bool:
        """Whether only this computer can reach the server."""
        return is_loopback(self._host) and not (self.address or self._public_url)

    def is_local(self, request: Request) -> bool:
        """Whether the request comes from this computer, and not through a proxy."""
        proxied = self._public_url or {"forwarded", "x-forwarded-for"} & {*request.headers}
        ends = (request.client.host if request.client else "", request.url.hostname or "")
        return not proxied and all(map(is_loopback, ends))

    def base(self, request: Request) -> str:
        """What a link must begin with to work on another device, if anything does."""
        if self._public_url:
            return self._public_url
        if is_loopback(request.url.hostname or ""):
            if self.address:
                return self.address
            if self._host in ("0.0.0.0", "::") and (address := network_address()):
                return f"http://{address}:{request.url.port}"
        return str(request.base_url).rstrip("/")

    def open(self, port: int) -> None:
        """Listen on the home network too. Raises CannotListen."""
        if self._second is not None:
            return
        address = network_address()
        if address is None:
            raise CannotListen("This computer is on no home network. Connect it, and try again.")
        listener = listen(address, port)

        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            await self._app({**scope, "state": {**self._state}}, receive, send)

        config = uvicorn.Config(app, lifespan="off", proxy_headers=False, **UVICORN)
        server = _Guest(config)
        self._second = (server, asyncio.create_task(server.serve([listener])))
        self.address = f"http://{address}:{port}"

    async def close(self) -> None:
        if self._second is not None:
            (server, serving), self._second, self.address = self._second, None, None
            server.should_exit = True
            server.config.timeout_graceful_shutdown = 1
            for connection in list(server.server_state.connections):
                connection.transport.close()
            await serving
