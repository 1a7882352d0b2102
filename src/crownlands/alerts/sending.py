"""Sends one message to one address, once."""

import ssl
from http.client import HTTPException

from crownlands.alerts.addresses import SERVICES, Address, check, may_call
from crownlands.alerts.messages import Message, inert
from crownlands.alerts.outcomes import Failed, Outcome, Retry
from crownlands.alerts.policy import Policy
from crownlands.core.errors import InvalidRecord

SECONDS = 10.0
"""The time allowed for each try at connecting, and then again for the exchange."""


def send(address: Address, message: Message, policy: Policy, seconds: float = SECONDS) -> Outcome:
    """Make one attempt, and say how it ended. It blocks, so call it from a thread of its own."""
    # Apprise is slow to import, and most servers never send an alert.
    from crownlands.alerts import answers, composing, mail, transport

    try:
        check(address, policy)  # The owner may have withdrawn a host since the address was saved.
    except InvalidRecord as error:
        return Failed(str(error))
    service, message = SERVICES[address.service], inert(message)
    if policy.mail and service.name == "email":
        text = composing.email(policy.mail.sender, address, message)
        return mail.deliver(policy.mail, address.secret, text, seconds)
    request = composing.web_request(address, message)
    if not may_call(request.origin, service, policy):
        return Failed("The message was addressed to a host that this server may not call.")
    try:
        return answers.outcome_of(address, transport.post(request, seconds))
    except ssl.SSLCertVerificationError:
        return Retry(f"{service.label}’s certificate could not be trusted.")
    except (OSError, HTTPException, ValueError):
        return Retry(f"{service.label} did not answer.")
