"""Stand-ins on loopback for Discord, Slack, Telegram, ntfy and a mail server.

Each checks a request as its service's documentation says, and answers as the service would.
"""

import base64
import email
import email.policy
import json
import re
import socketserver
import ssl
import threading
from collections import deque
from dataclasses import dataclass
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler
from typing import Any, Self

from crownlands.alerts.addresses import Address, read_address
from crownlands.alerts.policy import Policy, read_policy

TOKEN = "s3cretT0kenOfTheWebhook24"
SENDER = "games@example.org"


class _Loopback(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, handler: type, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), handler)
        self.port, self.tls = self.server_address[1], tls
        self.connections = 0
        self.received: list[Any] = []
        self.arrival = threading.Condition()

    def get_request(self) -> Any:
        link, peer = super().get_request()
        self.connections += 1
        return (self.tls.wrap_socket(link, server_side=True) if self.tls else link), peer

    def take(self, message: object) -> None:
        with self.arrival:
            self.received.append(message)
            self.arrival.notify_all()

    def wait_for(self, count: int, seconds: float = 20) -> list[Any]:
        """The messages taken so far, once there are at least so many."""
        with self.arrival:
            assert self.arrival.wait_for(lambda: len(self.received) >= count, seconds)
            return list(self.received)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


@dataclass
class Posted:
    service: str
    to: str
    """The name that `MockServices.form` was given."""
    text: str
    """All that a reader would be shown, still escaped."""
    payload: dict[str, Any]
    headers: dict[str, str]
    path: str


class MockServices(_Loopback):
    """The four web services on one port. `received` has a `Posted` for each message taken."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(_WebHandler, tls)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self.policy = Policy((self.origin,))
        self.options = ["--alert-host", self.origin]
        self.scripted: deque[tuple[int, bytes, dict[str, str]]] = deque()

    def form(self, service: str = "ntfy", to: str = "1") -> dict[str, str]:
        """What a player would paste. `to` tells addresses apart: digits, or for ntfy any word."""
        path = {
            "discord": f"api/webhooks/{to}/{TOKEN}",
            "slack": f"services/T0001/B{to}/{TOKEN}",
            "telegram": f"bot123456:{TOKEN}",
            "ntfy": f"{TOKEN}-{to}",
        }[service]
        return {"address": f"{self.origin}/{path}"} | (
            {"chat": to} if service == "telegram" else {}
        )

    def address(self, service: str = "ntfy", to: str = "1") -> Address:
        return read_address(service, self.form(service, to), self.policy)

    def answer_next(
        self, status: int, body: object = b"", headers: dict[str, str] | None = None, times: int = 1
    ) -> None:
        """Answer so instead of taking the next messages."""
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.scripted.extend([(status, raw, headers or {})] * times)


class _WebHandler(BaseHTTPRequestHandler):
    server: MockServices

    def do_POST(self) -> None:
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        scripted = self.server.scripted
        status, body, headers = scripted.popleft() if scripted else (*self._serve(payload), {})
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def _serve(self, payload: dict[str, Any]) -> tuple[int, bytes]:
        if found := re.fullmatch(rf"/api/v10/webhooks/(\d+)/{TOKEN}(\?thread_id=\d+)?", self.path):
            service, to, text = "discord", found[1], payload["content"]
            fits, answer = 0 < len(text.encode("utf-16-le")) <= 2 * 2000, (204, b"")
        elif found := re.fullmatch(rf"/services/T0001/B(\w+)/{TOKEN}", self.path):
            attached = payload.get("attachments", [])
            blocks = [block["text"]["text"] for each in attached for block in each["blocks"]]
            service, to, text = "slack", found[1], "\n".join([payload["text"], *blocks])
            fits, answer = all(0 < len(block) <= 3000 for block in blocks), (200, b"ok")
        elif self.path == f"/bot123456:{TOKEN}/sendMessage":
            service, to, text = "telegram", str(payload["chat_id"]), payload["text"]
            shown = re.sub("&(lt|gt|amp);", "_", text)
            fits = 0 < len(shown) <= 4096 and not re.search("[<>&]", shown)
            answer = 200, b'{"ok": true, "result": {"message_id": 1}}'
        elif self.path == "/":
            service, to = "ntfy", payload["topic"].removeprefix(f"{TOKEN}-")
            text = f"{payload.get('title', '')}\n{payload['message']}"
            fits, answer = len(payload["message"].encode()) <= 4096, (200, b'{"event": "message"}')
        else:
            return 404, b"{}"
        if not (fits and self.headers["Content-Type"].startswith("application/json")):
            return 400, b"{}"
        self.server.take(Posted(service, to, text, payload, dict(self.headers), self.path))
        return answer

    def log_message(self, *_: Any) -> None:
        pass


@dataclass
class Mailed:
    sender: str
    recipients: list[str]
    message: EmailMessage
    login: list[str]
    encrypted: bool

    @property
    def text(self) -> str:
        return f"{self.message['Subject']}\n{self.message.get_content()}"


class MockMail(_Loopback):
    """An SMTP server. `received` has a `Mailed` for each message taken."""

    def __init__(
        self, tls: ssl.SSLContext | None = None, starttls: ssl.SSLContext | None = None
    ) -> None:
        super().__init__(_MailHandler, tls)
        self.starttls = starttls
        self.url = f"{'smtps' if tls else 'smtp'}://games:{TOKEN}@127.0.0.1:{self.port}"
        self.policy = read_policy([], self.url, SENDER)
        self.options = ["--smtp", self.url, "--mail-from", SENDER]
        self.replies: dict[str, str] = {}
        """What to say to a command instead of accepting it, as in `{"RCPT": "550 No"}`."""


class _MailHandler(socketserver.StreamRequestHandler):
    server: MockMail

    def say(self, reply: str) -> None:
        self.request.sendall(f"{reply}\r\n".encode())

    def handle(self) -> None:
        sender, recipients, login = "", [], []
        self.say("220 mock")
        while line := self.rfile.readline().decode():
            verb, named = line.split()[0].upper(), line.partition("<")[2].partition(">")[0]
            if verb in self.server.replies:
                self.say(self.server.replies[verb])
            elif verb == "EHLO":
                offer = "250-STARTTLS\r\n" if self.server.starttls else ""
                self.say(f"250-mock\r\n{offer}250 AUTH PLAIN")
            elif verb == "STARTTLS" and self.server.starttls:
                self.say("220 Go ahead")
                self.request = self.server.starttls.wrap_socket(self.request, server_side=True)
                self.rfile = self.request.makefile("rb")
            elif verb == "AUTH":
                login = base64.b64decode(line.split()[2]).decode().split("\0")[1:]
                self.say("235 Welcome")
            elif verb == "DATA":
                self.say("354 Go ahead")
                data = b"".join(iter(lambda: self.rfile.readline() or b".\r\n", b".\r\n"))
                message = email.message_from_bytes(data, policy=email.policy.default)
                encrypted = isinstance(self.request, ssl.SSLSocket)
                self.server.take(Mailed(sender, recipients, message, login, encrypted))
                self.say("250 Taken")
            else:
                sender = named if verb == "MAIL" else sender
                recipients += [named] if verb == "RCPT" else []
                self.say("221 Bye" if verb == "QUIT" else "250 OK")
