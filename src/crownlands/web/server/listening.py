"""Opens the server's listening socket, and holds uvicorn's settings."""

import errno
import socket
from typing import Any

UVICORN: dict[str, Any] = {
    "log_level": "warning",
    "access_log": False,
    "server_header": False,
    "ws": "none",
    "timeout_graceful_shutdown": 3,
}


class CannotListen(Exception):
    """The server cannot take the host and port that it was given."""


class PortBusy(CannotListen):
    """Another program has the port."""


def listen(host: str, port: int) -> socket.socket:
    """Take a port. Connections queue at once, so a browser may open before the app is ready."""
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
