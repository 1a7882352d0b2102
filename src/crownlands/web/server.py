"""Listening on a port and running the app, in one process or several."""

import errno
import json
import os
import socket
from dataclasses import asdict

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from crownlands.web.app import Settings, create_app

_SETTINGS = "CROWNLANDS_WORKER_SETTINGS"


class CannotListen(Exception):
    pass


class PortBusy(CannotListen):
    pass


def listen(host: str, port: int) -> socket.socket:
    """Connections queue from now on, so a browser may be opened before the app is ready."""
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PortBusy(f"Port {port} is already in use. Choose another with --port.") from None
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise CannotListen(f"Cannot listen on {host!r}, port {port}: {reason}.") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(settings: Settings, listener: socket.socket) -> None:
    os.environ[_SETTINGS] = json.dumps(asdict(settings))
    config = uvicorn.Config(
        f"{__name__}:worker_app",
        factory=True,
        workers=settings.workers,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=3,
    )
    if settings.workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, sockets=[listener]).run()


def worker_app() -> FastAPI:
    return create_app(Settings(**json.loads(os.environ[_SETTINGS])))
