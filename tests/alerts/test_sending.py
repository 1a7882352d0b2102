"""Sending, to stand-ins on loopback. Every address here is one of them."""

import logging
import re
import socket
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.utils import formatdate

import pytest
import requests

from crownlands.alerts import composing, mail, transport
from crownlands.alerts.addresses import Address, read_address
from crownlands.alerts.messages import Message
from crownlands.alerts.outcomes import Failed, Retry, Sent
from crownlands.alerts.policy import Policy
from crownlands.alerts.sending import send
from crownlands.core.errors import InvalidRecord
from tests.alert_services import SENDER, TOKEN, MockMail, MockServices
from tests.hosting.services import self_signed

LINK = "https://games.example.org/tables/5f0c1d9a7be24c31"
TURN = Message("Your turn, Ada", "It ends on Sunday at 20:00.", LINK)
MAILBOX = Address("email", "ada@example.org")
LOUD = (
    "@everyone @here <@1> <@&2> <!channel> <#C1> @someone #tag /start :smile: :100: **b** _i_ `c` "
    "||s|| <b>b</b> &lt; [a](https://a.example) <https://a.example|a> a.example 192.0.2.1 "
    "@\u200b\u202eeveryone =?utf-8?q?=40?= \ud800\r\nX-Click: b\nBcc: b@example.org\n# Big\n> Said"
)

each_service = pytest.mark.parametrize("service", ["discord", "slack", "telegram", "ntfy"])


def attempt(mock, service="discord", message=TURN):
    return send(mock.address(service), message, mock.policy)


@pytest.mark.parametrize(
    ("service", "pause"), [("discord", 2), ("slack", 1), ("telegram", 3), ("ntfy", 5)]
)
def test_an_alert_arrives_whole_with_its_link_on_a_line_of_its_own(alert_services, service, pause):
    assert attempt(alert_services, service) == Sent(pause)
    assert attempt(alert_services, service, Message("A test")) == Sent(pause)
    whole, bare = alert_services.received
    assert sorted(whole.text.splitlines()) == sorted([TURN.title, TURN.body, LINK])
    assert (whole.service, whole.to, "A test" in bare.text) == (service, "1", True)


def test_a_discord_thread_is_kept(alert_services):
    pasted = {"address": alert_services.form("discord")["address"] + "?thread_id=77"}
    send(read_address("discord", pasted, alert_services.policy), TURN, alert_services.policy)
    assert alert_services.received[0].path.endswith("?thread_id=77")


def assert_inert(text):
    assert text.count(LINK) == 1
    live = r"[@#/][\w&]|://|:\w+:|\w\.\w+\.\w|\w\.[a-z]|=\?|\u202e"
    assert re.findall(live, text.replace(LINK, "")) == []
    assert "@everyone" in text.replace("\u200b", "")


@each_service
def test_a_players_text_cannot_mention_format_or_link(alert_services, service):
    attempt(alert_services, service, Message(LOUD, LOUD, LINK))
    [posted] = alert_services.received
    assert_inert(posted.text)
    if service == "discord":
        assert posted.payload["allowed_mentions"] == {"parse": []}
        assert not re.search(r"[*_`|<>\[\]#]", re.sub(r"\\.", "", posted.text))
    elif service == "ntfy":
        assert {k: v for k, v in posted.headers.items() if k[:2] == "X-"} == {"X-Click": LINK}
        assert posted.payload.keys() == {"topic", "title", "message"}
    else:
        assert not re.search("[<>]", posted.text)
        assert "&amp;lt;" in posted.text
    if service == "slack":
        assert posted.payload["mrkdwn"] is False
        assert posted.payload["attachments"][0]["blocks"][0]["text"]["type"] == "plain_text"


@each_service
@pytest.mark.parametrize("letter", ["&", "*", "👑"])
def test_a_long_message_is_cut_to_fit_and_keeps_its_link(alert_services, service, letter):
    link = f"https://{'a' * 400}.example.org/"
    outcome = attempt(alert_services, service, Message(letter * 5000, letter * 5000, link))
    assert isinstance(outcome, Sent)
    assert link in alert_services.received[0].text.splitlines()


@pytest.mark.parametrize(
    ("service", "status", "body", "headers", "after"),
    [
        ("discord", 429, {"retry_after": 64.57, "global": False}, {"Retry-After": "64"}, 64.57),
        ("slack", 429, b"rate_limited", {"Retry-After": "30"}, 30),
        ("telegram", 429, {"ok": False, "parameters": {"retry_after": 17}}, {}, 17),
        ("ntfy", 429, {"code": 42901, "http": 429}, {}, 60),
        ("ntfy", 429, {"code": 42908, "http": 429}, {}, 3600),
        ("discord", 429, {"retry_after": "nan", "parameters": 1}, {"Retry-After": "-1"}, 60),
        ("discord", 429, {"retry_after": 10**400}, {"Retry-After": "1e99"}, 24 * 3600),
        ("slack", 503, b"[" * 50_000, {"Retry-After": "9"}, 9),
        ("telegram", 502, b"<html>", {}, 0),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_passing_failure_gives_the_wait_and_is_tried_once(
    alert_services, service, status, body, headers, after
):
    alert_services.answer_next(status, body, headers)
    outcome = attempt(alert_services, service)
    assert (type(outcome), outcome.after, alert_services.connections) == (Retry, after, 1)


def test_a_wait_may_be_a_date_or_come_with_the_last_message_allowed(alert_services):
    alert_services.answer_next(429, headers={"Retry-After": formatdate(time.time() + 7200)})
    assert round(attempt(alert_services).after / 3600) == 2
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "41.5"}
    alert_services.answer_next(204, headers=spent)
    assert attempt(alert_services) == Sent(41.5)


@pytest.mark.parametrize(
    ("service", "status", "reason"),
    [
        ("discord", 404, "does not know this webhook"),
        ("discord", 400, "HTTP 400"),
        ("slack", 410, "archived"),
        ("telegram", 403, "Unblock it"),
        ("ntfy", 403, "reserved"),
    ],
)
def test_a_lasting_failure_is_told_in_our_own_words(alert_services, service, status, reason):
    alert_services.answer_next(status, {"message": TOKEN, "description": TOKEN})
    outcome = attempt(alert_services, service)
    assert isinstance(outcome, Failed)
    assert reason in outcome.reason
    assert TOKEN not in outcome.reason


@each_service
def test_a_host_that_is_not_allowed_sees_no_connection(alert_services, service, monkeypatch):
    with MockServices() as unlisted:
        with pytest.raises(InvalidRecord, match="--alert-host"):
            read_address(service, unlisted.form(service), alert_services.policy)
        saved_earlier = unlisted.address(service)
        assert isinstance(send(saved_earlier, TURN, alert_services.policy), Failed)
        assert isinstance(send(saved_earlier, TURN, Policy()), Failed)

        astray = composing.web_request(saved_earlier, TURN)
        monkeypatch.setattr(composing, "web_request", lambda *_: astray)
        assert isinstance(attempt(alert_services, service), Failed)

        # Connections are accepted in order, so an earlier one would be counted by now.
        send(saved_earlier, TURN, unlisted.policy)
        assert (unlisted.connections, alert_services.connections) == (1, 0)


def test_neither_a_redirect_nor_a_proxy_leads_to_another_host(alert_services, monkeypatch):
    with MockServices() as second:
        monkeypatch.setenv("http_proxy", second.origin)
        monkeypatch.setenv("no_proxy", "")
        both = Policy((alert_services.origin, second.origin))
        for status in (301, 302, 303, 307, 308):
            alert_services.answer_next(status, headers={"Location": f"{second.origin}/"})
            assert "redirect" in send(alert_services.address(), TURN, both).reason
        assert (alert_services.connections, second.connections) == (5, 0)


@pytest.mark.parametrize(
    ("opening", "piece", "expected"),
    [
        (b"", b"", Retry),
        (b"", b"H", Retry),
        (b"HTTP/1.1 200 OK\r\n\r\n", b"x", Sent),
        (b"220 mail\r\n", b"", Retry),
    ],
)
def test_an_answer_that_never_ends_is_cut_off(opening, piece, expected):
    over, ran_out = threading.Event(), threading.Event()

    def trickle():
        with listener.accept()[0] as link, suppress(OSError):
            link.sendall(opening)
            for _ in range(1000):
                if over.wait(0.01):
                    return
                link.sendall(piece)
            ran_out.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        threading.Thread(target=trickle, daemon=True).start()
        outcome = send(Address("ntfy", f"{origin}/topic"), TURN, Policy((origin,)), seconds=0.3)
        over.set()
    assert (type(outcome), ran_out.is_set()) == (expected, False)


def test_only_the_start_of_a_large_answer_is_read(alert_services):
    alert_services.answer_next(200, b"x" * (transport.LARGEST_ANSWER + 1000))
    request = composing.web_request(alert_services.address(), TURN)
    assert len(transport.post(request, 10).body) == transport.LARGEST_ANSWER


def test_nothing_is_logged_at_any_level(alert_services, mail_server, caplog):
    caplog.set_level(1)
    for service in ("discord", "slack", "telegram", "ntfy"):
        alert_services.answer_next(500)
        assert [type(attempt(alert_services, service)) for _ in "12"] == [Retry, Sent]
    assert isinstance(send(MAILBOX, TURN, mail_server.policy), Sent)
    logging.getLogger("apprise").debug("Another user of Apprise")
    assert caplog.messages == ["Another user of Apprise"]


def test_apprise_cannot_connect_and_is_untouched_in_other_threads(alert_services, monkeypatch):
    def later_version(*_, **__):
        with ThreadPoolExecutor(1) as other:
            assert other.submit(lambda: composing.ntfy.requests.post).result() is requests.post
        composing.ntfy.requests.Session()

    monkeypatch.setattr(composing.ntfy.NotifyNtfy, "send", later_version)
    with pytest.raises(RuntimeError, match=r"asked for requests\.Session"):
        attempt(alert_services, "ntfy")


def test_mail_goes_to_one_person_as_plain_text_with_no_header_of_a_players(mail_server):
    assert send(MAILBOX, Message(LOUD, LOUD, LINK), mail_server.policy) == Sent(1)
    [mailed] = mail_server.received
    assert (mailed.sender, mailed.recipients) == (SENDER, ["ada@example.org"])
    assert (mailed.login, mailed.message.get_content_type()) == (["games", TOKEN], "text/plain")
    assert_inert(mailed.text)

    send(MAILBOX, Message("Hi\r\nBcc: b@example.org\r\n\r\nBody"), mail_server.policy)
    assert mail_server.received[1].message.keys() == mailed.message.keys()
    assert "Bcc" not in mailed.message


@pytest.mark.parametrize(
    ("command", "reply", "expected"),
    [
        ("RCPT", "550 No ada@example.org", Failed),
        ("RCPT", "451 Later, ada@example.org", Retry),
        ("AUTH", "535 No", Failed),
        ("MAIL", "421 Closing", Retry),
        ("DATA", "554 No", Failed),
    ],
)
def test_a_mail_servers_refusal_lasts_or_passes_by_its_code(mail_server, command, reply, expected):
    mail_server.replies[command] = reply
    outcome = send(MAILBOX, TURN, mail_server.policy)
    assert (type(outcome), "ada" in outcome.reason, mail_server.received) == (expected, False, [])


def test_a_stored_address_that_is_not_one_mailbox_reaches_no_mail_server(mail_server):
    two = Address("email", "a@example.org>\r\nRCPT TO:<b@example.org")
    assert isinstance(send(two, TURN, mail_server.policy), Failed)
    assert mail_server.connections == 0


def test_tls_is_checked_and_a_distant_mail_server_must_offer_it(tmp_path, monkeypatch, mail_server):
    certificate, key = self_signed(tmp_path, "IP:127.0.0.1")
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(certificate, key)
    monkeypatch.setattr(mail, "is_loopback", lambda host: False)
    with MockServices(serving) as web, MockMail(serving) as smtps, MockMail(None, serving) as smtp:

        def outcomes():
            by_mail = [send(MAILBOX, TURN, each.policy) for each in (smtps, smtp, mail_server)]
            return [type(each) for each in (attempt(web), *by_mail)]

        assert outcomes() == [Retry, Failed, Failed, Failed]
        assert web.received == smtps.received == smtp.received == []
        trusting = ssl.create_default_context(cafile=certificate)
        for module in (transport, mail):
            monkeypatch.setattr(module, "tls", lambda: trusting)
        assert outcomes() == [Sent, Sent, Sent, Failed]
        assert smtp.received[0].encrypted
