"""Hands one message to the owner's mail server."""

import smtplib
import ssl
from contextlib import closing, suppress

from crownlands.alerts.outcomes import Failed, Outcome, Retry, Sent
from crownlands.alerts.policy import MailServer
from crownlands.alerts.transport import deadline, tls
from crownlands.core.support.loopback import is_loopback

_PAUSE = 1.0
_TELL_OWNER = "Tell this server’s owner."


def deliver(server: MailServer, recipient: str, text: str, seconds: float) -> Outcome:
    try:
        _converse(server, recipient, text, seconds)
    except smtplib.SMTPRecipientsRefused as error:
        return _refusal(error.recipients[recipient][0], "The mail server refused this address.")
    except smtplib.SMTPAuthenticationError as error:
        return _refusal(error.smtp_code, f"The mail server refused the password. {_TELL_OWNER}")
    except smtplib.SMTPResponseException as error:
        return _refusal(error.smtp_code, "The mail server refused the message.")
    except (smtplib.SMTPNotSupportedError, ssl.SSLCertVerificationError):
        return Failed(f"The mail server offers no safe way to log in and send. {_TELL_OWNER}")
    except (OSError, UnicodeError):
        return Retry("The mail server did not answer.")
    return Sent(_PAUSE)


def _refusal(code: int, reason: str) -> Outcome:
    return Failed(reason) if code >= 500 else Retry(f"The mail server is busy (SMTP {code}).")


def _converse(server: MailServer, recipient: str, text: str, seconds: float) -> None:
    # Naming ourselves spares a look-up of this computer's name, which no time-out would bound.
    name = server.sender.partition("@")[2]
    if server.implicit_tls:
        smtp: smtplib.SMTP = smtplib.SMTP_SSL(
            server.host, server.port, name, timeout=seconds, context=tls()
        )
    else:
        smtp = smtplib.SMTP(server.host, server.port, name, timeout=seconds)
    with closing(smtp), deadline(lambda: smtp.sock, seconds):
        if not server.implicit_tls and not is_loopback(server.host):
            smtp.starttls(context=tls())
        if server.user:
            smtp.login(server.user, server.password)
        smtp.sendmail(server.sender, [recipient], text)
        with suppress(OSError):  # The message is taken, so a failure here must not double it.
            smtp.quit()
