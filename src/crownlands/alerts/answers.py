"""What a service's answer means: sent, try again, or give up."""

import json
import math
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from crownlands.alerts.addresses import SERVICES, Address
from crownlands.alerts.outcomes import Failed, Outcome, Retry, Sent
from crownlands.alerts.transport import Answer

LONGEST_WAIT = 24 * 3600.0
_UNSTATED_WAIT = 60.0
_NTFY_DAY_SPENT = 42908
_PAUSES = {"discord": 2.0, "slack": 1.0, "telegram": 3.0, "ntfy": 5.0}
_GONE = "It may have been deleted or mistyped: copy it again."
_ADVICE = {
    ("discord", 401): f"Discord does not know this webhook. {_GONE}",
    ("discord", 404): f"Discord does not know this webhook. {_GONE}",
    ("slack", 403): "Slack does not let this webhook post. Make a new one.",
    ("slack", 404): f"Slack does not know this webhook or its channel. {_GONE}",
    ("slack", 410): "That Slack channel is archived.",
    ("telegram", 400): "Telegram does not know this chat. Check its id, and write to your bot.",
    ("telegram", 401): f"Telegram does not know this bot token. {_GONE}",
    ("telegram", 403): "The bot may not write to this Telegram chat. Unblock it, or add it again.",
    ("telegram", 404): f"Telegram does not know this bot token. {_GONE}",
    ("ntfy", 401): "That ntfy topic needs a password. Choose one that anyone may write to.",
    ("ntfy", 403): "That ntfy topic is reserved. Choose one that anyone may write to.",
}


def outcome_of(address: Address, answer: Answer) -> Outcome:
    label, status = SERVICES[address.service].label, answer.status
    if 200 <= status < 300:
        spent = answer.headers["X-RateLimit-Remaining"] == "0"
        reset = _seconds(answer.headers["X-RateLimit-Reset-After"]) if spent else 0.0
        return Sent(max(_PAUSES[address.service], reset))
    if status == 429:
        if address.service == "ntfy" and _said(answer).get("code") == _NTFY_DAY_SPENT:
            return Retry("This server has sent all that ntfy allows it in a day.", 3600.0)
        return Retry(f"{label} asked for fewer messages.", _wait(answer) or _UNSTATED_WAIT)
    if status == 408 or status >= 500:
        return Retry(f"{label} is having trouble (HTTP {status}).", _wait(answer))
    if 300 <= status < 400:
        return Failed(f"{label} answered with a redirect, which this server does not follow.")
    refused = f"{label} refused the message (HTTP {status})."
    return Failed(_ADVICE.get((address.service, status), refused))


def _wait(answer: Answer) -> float:
    """The longest wait that the answer names: in its header, or where Discord or Telegram do."""
    header = answer.headers.get("Retry-After", "")
    waits: list[object] = [header]
    with suppress(ValueError, OverflowError):
        waits.append(parsedate_to_datetime(header).timestamp() - time.time())
    said = _said(answer)
    waits += [
        each.get("retry_after") for each in (said, said.get("parameters")) if isinstance(each, dict)
    ]
    return max(map(_seconds, waits))


def _said(answer: Answer) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(said := json.loads(answer.body), dict):
            return said
    return {}


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        return 0.0
    return 0.0 if math.isnan(seconds) else min(max(seconds, 0.0), LONGEST_WAIT)
