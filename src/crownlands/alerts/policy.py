"""Where the server's owner lets alerts go."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from crownlands.core.errors import InvalidRecord

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]{1,253}|\[[0-9a-f:]{2,45}\])(?::([0-9]{1,5}))?/?")
_DEFAULT_PORTS = {"http": 80, "https": 443, "smtp": 587, "smtps": 465}
MAILBOX = re.compile(
    r"[A-Za-z0-9_][A-Za-z0-9_+'-]*(\.[A-Za-z0-9_+'-]+)*@([A-Za-z0-9-]+\.)+[A-Za-z][A-Za-z0-9-]+"
)
"""One plain address. `%` and `!` are left out, as some mail servers route by them."""


@dataclass(frozen=True)
class MailServer:
    """The owner's SMTP server."""

    host: str
    port: int
    sender: str
    implicit_tls: bool = False
    user: str = field(default="", repr=False)
    password: str = field(default="", repr=False)


@dataclass(frozen=True)
class Policy:
    """What alerts may reach besides the services' own public hosts."""

    origins: tuple[str, ...] = ()
    mail: MailServer | None = None


def read_origin(text: str) -> str | None:
    """A scheme, host and port in one spelling, or None if the text is anything else."""
    found = _ORIGIN.fullmatch(text.lower()) if text.isascii() else None
    if not found:
        return None
    scheme, host = found[1], found[2]
    port = int(found[3] or _DEFAULT_PORTS[scheme])
    if not 0 < port < 2**16:
        return None
    return f"{scheme}://{host}" + ("" if port == _DEFAULT_PORTS[scheme] else f":{port}")


def read_policy(hosts: list[str], smtp: str | None = None, sender: str | None = None) -> Policy:
    """The policy that the command line gives. Raises InvalidRecord, which quotes none of it."""
    origins = []
    for host in hosts:
        origin = read_origin(host if "://" in host else f"https://{host}")
        if origin is None:
            raise InvalidRecord(
                "--alert-host takes a host with no path, as in https://ntfy.example.org."
            )
        origins.append(origin)
    if sender and not smtp:
        raise InvalidRecord("--mail-from needs a mail server: give --smtp too.")
    return Policy(tuple(origins), _read_mail_server(smtp, sender or "") if smtp else None)


def _read_mail_server(url: str, sender: str) -> MailServer:
    malformed = InvalidRecord(
        "--smtp takes smtp://USER:PASSWORD@HOST:PORT, or smtps:// for port 465. "
        "In the user and password, which are ASCII, write / ? and # as %2F %3F and %23."
    )
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise malformed from None
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    if (
        parts.scheme not in ("smtp", "smtps")
        or not parts.hostname
        or parts.path.strip("/") + parts.query + parts.fragment
        or not (user + password).isascii()
    ):
        raise malformed
    if not MAILBOX.fullmatch(sender):
        raise InvalidRecord("--smtp needs --mail-from, a plain address such as games@example.org.")
    port = port or _DEFAULT_PORTS[parts.scheme]
    return MailServer(parts.hostname, port, sender, parts.scheme == "smtps", user, password)
