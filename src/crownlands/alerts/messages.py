"""An alert's words, and making them inert: they cannot mention, format or link."""

import re
from dataclasses import dataclass

LONGEST_TITLE, LONGEST_BODY = 120, 590
"""In characters. Escaped, a body of `&` still fits Slack's block of 3,000, and a whole message
leaves room for a link in Discord's 2,000."""

_BREAK = "\N{ZERO WIDTH SPACE}"
_HIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LIVE = re.compile(
    r"[@#$\uff20](?=\S)"  # a mention, a channel, a hashtag or a cashtag
    r"|/(?=\S)"  # a bot's command
    r"|[.\u3002\uff0e\uff61](?=[^\W\d])"  # a bare domain
    r"|\.(?=\d+\.\d)"  # a bare IP address
    r"|:(?=[^\s\d]|\d+:)"  # a scheme, or an emoji's name
    r"|=(?=\?)"  # an encoded word, which mail and ntfy would decode into any of these
    r"|\+(?=\d)"  # a telephone number
)


@dataclass(frozen=True)
class Message:
    """One alert. The title and body are plain text, and may hold anything that players wrote."""

    title: str
    body: str = ""
    link: str = ""
    """The server's own link to the table, which is all that can be clicked."""


def confirmation(code: str) -> Message:
    """All that an address gets until it is confirmed. It holds nothing that a visitor wrote."""
    return Message(
        "Your code for Crownlands alerts",
        f"To get alerts at this address, enter this code on the page where you gave it: {code}\n"
        "If you did not ask for them, ignore this message, and none will come.",
    )


def inert(message: Message) -> Message:
    """The message cut to length, with an unseen break in whatever a service would make live."""
    title = _inert(" ".join(message.title.split()), LONGEST_TITLE)
    return Message(title, _inert(message.body, LONGEST_BODY), message.link)


def _inert(text: str, longest: int) -> str:
    lines = (_HIDDEN.sub("", " ".join(line.split())) for line in text.splitlines())
    text = _LIVE.sub(rf"\g<0>{_BREAK}", "\n".join(lines).strip())
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
