"""Reads what a player pastes into the few fields that a service needs, and takes nothing else.

Apprise's own URLs are never accepted: their options can read files, change hosts and ping.
"""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from crownlands.alerts.policy import MAILBOX, Policy, read_origin
from crownlands.core.errors import InvalidRecord

LONGEST = 400


@dataclass(frozen=True)
class Field:
    """One box of a service's form."""

    name: str
    label: str
    example: str


@dataclass(frozen=True)
class Service:
    """A way to reach a player, and what its form asks."""

    name: str
    label: str
    help: str
    fields: tuple[Field, ...]
    shape: str
    """The pattern of an address after its origin. Its groups are the fields that Apprise needs."""
    origins: tuple[str, ...] = ()
    """Its own public hosts, the usual one first."""
    needs_confirming: bool = False
    """Whether a stranger could give it, so that it must get only a code until that comes back."""


SERVICES = {
    service.name: service
    for service in (
        Service(
            "discord",
            "Discord",
            "In a channel’s settings, choose Integrations, Webhooks, New Webhook, "
            "then Copy Webhook URL.",
            (Field("address", "Webhook URL", "https://discord.com/api/webhooks/…"),),
            r"/api(?:/v[0-9]+)?/webhooks/(?P<id>[0-9]{1,20})/(?P<token>[\w-]{16,128})"
            r"(?:\?thread_id=(?P<thread>[0-9]{1,20}))?",
            (
                "https://discord.com",
                "https://discordapp.com",
                "https://ptb.discord.com",
                "https://canary.discord.com",
            ),
        ),
        Service(
            "slack",
            "Slack",
            "Make a Slack app, turn on Incoming Webhooks, add one to a channel, and copy its URL.",
            (Field("address", "Webhook URL", "https://hooks.slack.com/services/…"),),
            r"/services/(?P<team>[A-Z0-9]{1,32})/(?P<bot>[A-Z0-9]{1,32})"
            r"/(?P<token>[A-Za-z0-9]{16,64})",
            ("https://hooks.slack.com",),
        ),
        Service(
            "telegram",
            "Telegram",
            "Ask @BotFather for a new bot, and send that bot a message. Your chat id is then "
            "shown at api.telegram.org/botTOKEN/getUpdates, with the bot’s token for TOKEN.",
            (Field("address", "Bot token", "123456789:AAE…"), Field("chat", "Chat id", "98765432")),
            r"/bot(?P<token>[0-9]{1,20}:[\w-]{16,128})/(?P<chat>[^/]+)",
            ("https://api.telegram.org",),
        ),
        Service(
            "ntfy",
            "ntfy",
            "In the ntfy app, subscribe to a topic of up to 64 letters, digits, - and _. "
            "Anyone who guesses it can read it, so make it long.",
            (Field("address", "Topic", "crownlands-k3v9x2m7q"),),
            r"/(?P<topic>[\w-]{1,64})",
            ("https://ntfy.sh",),
        ),
        Service(
            "email",
            "E-mail",
            "Give one address of your own, with no name.",
            (Field("address", "E-mail address", "you@example.org"),),
            MAILBOX.pattern,
            needs_confirming=True,
        ),
    )
}
_CHAT = re.compile(r"-?[1-9][0-9]{0,18}|@[A-Za-z][A-Za-z0-9_]{3,31}")
_URL = re.compile(r"([^/]*//[^/]*)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Address:
    """Where one player's alerts go. Store both fields, and show only `masked`."""

    service: str
    secret: str = field(repr=False)

    @property
    def origin(self) -> str:
        found = _URL.fullmatch(self.secret)
        return found[1] if found else ""

    @property
    def parts(self) -> dict[str, str]:
        """The groups of the service's shape. Raises InvalidRecord if it has another."""
        service = SERVICES[self.service]
        found = re.fullmatch(service.shape, self.secret.removeprefix(self.origin), re.ASCII)
        if not found:
            raise _malformed(service)
        return found.groupdict("")

    @property
    def masked(self) -> str:
        """Enough for its owner to know it by, and too little to use."""
        if self.service == "email":
            name, _, domain = self.secret.partition("@")
            return f"{name[0]}…@{domain}"
        host, parts = self.origin.partition("//")[2], self.parts
        known_by = parts.get("topic") or parts.get("chat") or parts.get("id") or parts["bot"]
        shown = min(4, len(known_by) // 3)
        return f"{host}/…{known_by[len(known_by) - shown :]}"

    @property
    def rate_key(self) -> str:
        """The same for addresses that share a rate limit. It gives no address away."""
        # An ntfy server counts by sender, whatever the topic, and all mail has one server.
        shared = self.origin if self.service in ("ntfy", "email") else self.secret
        return hashlib.sha256(f"{self.service} {shared}".encode()).hexdigest()[:32]


def offered(policy: Policy) -> list[Service]:
    """The services that players of this server can choose from."""
    return [each for each in SERVICES.values() if each.origins or policy.mail]


def read_address(service: str, values: Mapping[str, str], policy: Policy) -> Address:
    """The address in a form's values, by `Field.name`. Raises InvalidRecord, which quotes none."""
    if service not in SERVICES:
        names = ", ".join(each.label for each in offered(policy))
        raise InvalidRecord(f"Choose one of these services: {names}.")
    chosen, text = SERVICES[service], values.get("address", "").strip()
    if len(text) > (254 if service == "email" else LONGEST):
        raise _malformed(chosen)
    if service != "email":
        text = _as_url(chosen, text)
    if service == "telegram":
        chat = values.get("chat", "").strip()
        if not _CHAT.fullmatch(chat):
            raise InvalidRecord(
                "A Telegram chat id is a number, such as 98765432 or -1001234567890, "
                "or a public channel’s @name."
            )
        text += f"/{chat}"
    address = Address(service, text)
    check(address, policy)
    return address


def check(address: Address, policy: Policy) -> None:
    """Raise InvalidRecord unless the address is well formed and this server may send to it."""
    service = SERVICES[address.service]
    _ = address.parts
    if service.name == "email":
        if address.origin:
            raise _malformed(service)
        if not policy.mail:
            raise InvalidRecord("This server’s owner has not set up e-mail.")
    elif not may_call(address.origin, service, policy):
        raise InvalidRecord(
            f"This server sends {service.label} alerts only to {service.origins[0]}, "
            "and to hosts that its owner allows with --alert-host."
        )


def may_call(origin: str, service: Service, policy: Policy) -> bool:
    return origin in service.origins or origin in policy.origins


def _as_url(service: Service, text: str) -> str:
    if "/" not in text and service.name in ("telegram", "ntfy"):
        prefix = "bot" if service.name == "telegram" else ""
        return f"{service.origins[0]}/{prefix}{text.removeprefix(prefix)}"
    found = _URL.fullmatch(text if "://" in text else f"https://{text}")
    if not found or not (origin := read_origin(found[1])):
        raise _malformed(service)
    return origin + found[2].removesuffix("/")


def _malformed(service: Service) -> InvalidRecord:
    first = service.fields[0]
    return InvalidRecord(
        f"That {first.label[0].lower()}{first.label[1:]} is not in the form {first.example} "
        f"({service.label}). {service.help}"
    )
