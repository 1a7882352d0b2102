"""One HTTP exchange, bounded in time and size, with no redirect, proxy or log."""

import json
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

import certifi

LARGEST_ANSWER = 64 * 1024


@dataclass(frozen=True, repr=False)
class Request:
    """A JSON document to post."""

    url: str
    headers: dict[str, str]
    payload: dict[str, Any]

    @property
    def origin(self) -> str:
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc}"


@dataclass(frozen=True, repr=False)
class Answer:
    """A service's answer, cut at `LARGEST_ANSWER`."""

    status: int
    headers: HTTPMessage
    body: bytes


@cache
def tls() -> ssl.SSLContext:
    """Trusts the system's authorities, and certifi's too, as some Pythons come with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


@contextmanager
def deadline(connected: Callable[[], socket.socket | None], seconds: float) -> Iterator[None]:
    """Cut the connection in time, since a socket's own time-out starts again with every byte."""

    def cut() -> None:
        with suppress(OSError):
            if link := connected():
                socket.socket.shutdown(link, socket.SHUT_RDWR)

    timer = threading.Timer(seconds, cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def post(request: Request, seconds: float) -> Answer:
    """Raises OSError or HTTPException if no answer comes."""
    url = urlsplit(request.url)
    if url.scheme == "https":
        connection: HTTPConnection = HTTPSConnection(url.netloc, timeout=seconds, context=tls())
    else:
        connection = HTTPConnection(url.netloc, timeout=seconds)
    path = request.url.removeprefix(request.origin) or "/"
    body = json.dumps(request.payload, ensure_ascii=False).encode()
    with closing(connection):
        started = time.monotonic()
        connection.connect()
        # A look-up has no time-out, and a host's addresses have one each. By the time that a
        # very late message went, another worker might have sent it.
        if time.monotonic() - started > 3 * seconds:
            raise TimeoutError
        link = connection.sock
        with deadline(lambda: link, seconds):
            connection.request("POST", path, body, request.headers)
            with connection.getresponse() as answer:
                said = b""
                with suppress(OSError, HTTPException):  # The status stands, whatever follows it.
                    said = answer.read(LARGEST_ANSWER)
                return Answer(answer.status, answer.headers, said)
