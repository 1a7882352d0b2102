"""How an attempt to send ended. A reason is our own sentence, and never quotes an address."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sent:
    """The service took the message."""

    pause: float
    """Seconds to leave before the next message with the same `Address.rate_key`."""


@dataclass(frozen=True)
class Retry:
    """A failure that may pass."""

    reason: str
    after: float = 0.0
    """The least number of seconds that the service asks for, if it says."""


@dataclass(frozen=True)
class Failed:
    """A failure that another try will not mend."""

    reason: str


Outcome = Sent | Retry | Failed
