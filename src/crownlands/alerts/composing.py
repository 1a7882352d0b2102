"""Has Apprise write each service's request, which `transport` and `mail` then carry.

Left to send for itself, Apprise sleeps through rate limits, reads answers of any size, logs
addresses, and reports only success or failure.
"""

import html
import json
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NoReturn

from apprise import AppriseAsset, NotifyFormat
from apprise.plugins import discord, ntfy, slack, telegram
from apprise.plugins.email import NotifyEmail

from crownlands.alerts.addresses import Address
from crownlands.alerts.messages import Message
from crownlands.alerts.transport import Request

_NAME = "Crownlands"
_COMMON: dict[str, Any] = {"asset": AppriseAsset(app_id=_NAME), "redirect": False}
_SUPPRESS_EMBEDS = 4
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.(?= )", re.MULTILINE)

_composing = ContextVar("composing", default=False)


class _Composed(BaseException):
    """Carries a request out of Apprise, past its handlers, before any connection is made."""


class _Requests:
    """Stands for `requests` in a plugin. To anyone else's use of Apprise it is `requests`.

    It holds no state, and each thread has its own `_composing`, so sends may overlap.
    """

    def __init__(self, real: object) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        if not _composing.get() or name in ("codes", "RequestException"):
            return getattr(self._real, name)
        if name in ("post", "request"):
            return self._hand_over
        # Any other way to connect would escape the checks on hosts, redirects and sizes.
        raise RuntimeError(f"Apprise asked for requests.{name}.")

    @staticmethod
    def _hand_over(*args: str, data: str | bytes, headers: dict[str, str], **rest: Any) -> NoReturn:
        query = "&".join(f"{key}={value}" for key, value in (rest.get("params") or {}).items())
        raise _Composed(Request(args[-1] + (query and f"?{query}"), headers, json.loads(data)))


for _plugin in (discord, ntfy, slack, telegram):
    vars(_plugin)["requests"] = _Requests(vars(_plugin)["requests"])
logging.getLogger("apprise").addFilter(lambda _: not _composing.get())


@contextmanager
def _in_apprise() -> Iterator[None]:
    token = _composing.set(True)
    try:
        yield
    finally:
        _composing.reset(token)


def web_request(address: Address, message: Message) -> Request:
    """The request that posts an inert message to an address that has been checked."""
    with _in_apprise():
        return _WRITERS[address.service](address, message)


def email(sender: str, address: Address, message: Message) -> str:
    """An inert message as plain-text mail, with its headers."""
    with _in_apprise():
        [mail] = NotifyEmail.prepare_emails(
            subject=message.title,
            body=_lines(message.body or message.title, message.link),
            from_addr=(_NAME, sender),
            to=[(False, address.secret)],
            notify_format=NotifyFormat.TEXT,
            headers={"Auto-Submitted": "auto-generated"},
        )
    return str(mail.body)


def _written_by(plugin: Any, body: str, title: str = "", **more: object) -> Request:
    """The plugin's request, with `more` fields for which Apprise has no option."""
    try:
        plugin.send(body, title, body_format=NotifyFormat.TEXT)
    except _Composed as composed:
        request: Request = composed.args[0]
        request.payload.update(more)
        return request
    raise RuntimeError("Apprise wrote no request.")


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _discord(address: Address, message: Message) -> Request:
    parts = address.parts
    plugin = discord.NotifyDiscord(
        parts["id"],
        parts["token"],
        thread=parts["thread"],
        avatar=False,
        flags=_SUPPRESS_EMBEDS,
        **_COMMON,
    )
    # With no version, Discord's API is an old one, which gives `retry_after` in milliseconds.
    plugin.notify_url = f"{address.origin}/api/v10/webhooks"
    text = _DISCORD_MARKUP.sub(r"\\\g<0>", _lines(message.title, message.body))
    return _written_by(plugin, _lines(text, message.link), allowed_mentions={"parse": []})


def _slack(address: Address, message: Message) -> Request:
    parts = address.parts
    plugin: Any = slack.NotifySlack
    plugin = plugin(
        token_a=parts["team"],
        token_b=parts["bot"],
        token_c=parts["token"],
        include_footer=False,
        use_blocks=True,
        **_COMMON,
    )
    plugin.webhook_url = f"{address.origin}/services"
    # A phone shows only `text`, and a plain-text block links nothing, so the link goes in `text`.
    text = _lines(html.escape(message.title, quote=False), message.link)
    body = html.escape(message.body, quote=False)
    request = _written_by(plugin, body, text=text, mrkdwn=False, unfurl_links=False)
    if not body:
        del request.payload["attachments"]  # Slack refuses an empty block.
    return request


def _telegram(address: Address, message: Message) -> Request:
    parts = address.parts
    plugin: Any = telegram.NotifyTelegram
    plugin = plugin(parts["token"], [parts["chat"]], detect_owner=False, preview=False, **_COMMON)
    plugin.notify_url = f"{address.origin}/bot"
    text = html.escape(_lines(message.title, message.body, message.link), quote=False)
    return _written_by(plugin, text)


def _ntfy(address: Address, message: Message) -> Request:
    plugin: Any = ntfy.NotifyNtfy
    plugin = plugin(
        [address.parts["topic"]], click=message.link or None, include_image=False, **_COMMON
    )
    plugin.cloud_notify_url = address.origin
    return _written_by(plugin, _lines(message.body, message.link) or message.title, message.title)


_WRITERS: dict[str, Callable[[Address, Message], Request]] = {
    "discord": _discord,
    "slack": _slack,
    "telegram": _telegram,
    "ntfy": _ntfy,
}
