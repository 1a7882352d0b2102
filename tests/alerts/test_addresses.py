"""What a player pastes and an owner types. Nothing here sends, or looks a name up."""

import pytest

from crownlands.alerts.addresses import offered, read_address
from crownlands.alerts.policy import MailServer, Policy, read_policy
from crownlands.core.errors import InvalidRecord
from tests.alert_services import SENDER, TOKEN

DISCORD = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
SLACK = f"https://hooks.slack.com/services/T0001/B0123456789/{TOKEN}"
WITH_MAIL = read_policy([], "smtp://mail.example.org", SENDER)


def read(service, text, policy=WITH_MAIL, chat="-1001234567890"):
    return read_address(service, {"address": text, "chat": chat}, policy)


@pytest.mark.parametrize(
    ("service", "pasted", "masked"),
    [
        ("discord", f" {DISCORD}/\n", "discord.com/…5678"),
        ("discord", f"{DISCORD}?thread_id=7", "discord.com/…5678"),
        ("discord", DISCORD.replace("discord.com", "DiscordApp.com:443"), "discordapp.com/…5678"),
        ("slack", SLACK, "hooks.slack.com/…789"),
        ("telegram", f"123456:{TOKEN}", "api.telegram.org/…7890"),
        ("telegram", f"bot123456:{TOKEN}", "api.telegram.org/…7890"),
        ("ntfy", TOKEN, "ntfy.sh/…ok24"),
        ("ntfy", f"ntfy.sh/{TOKEN}", "ntfy.sh/…ok24"),
        ("ntfy", "ab", "ntfy.sh/…"),
        ("email", f"{TOKEN}+games@example.org", "s…@example.org"),
    ],
)
def test_what_a_service_gives_is_taken_and_shown_masked(service, pasted, masked):
    address = read(service, pasted)
    assert address.masked == masked
    assert TOKEN not in f"{address} {address!r} {address.rate_key}"


@pytest.mark.parametrize(
    ("service", "pasted"),
    [
        ("discord", ""),
        ("discord", SLACK),
        ("discord", f"discord://123/{TOKEN}"),
        ("discord", f"{DISCORD}?template=notes.json"),
        ("discord", f"{DISCORD}?thread_id=7&ping=@everyone"),
        ("discord", f"{DISCORD}/../../users"),
        ("discord", DISCORD.replace("//", "//name@")),
        ("discord", DISCORD.replace("123", "١٢٣")),
        ("slack", f"{SLACK}?verify=no"),
        ("slack", f"{SLACK}\r\nX-Header: 1"),
        ("telegram", TOKEN),
        ("ntfy", "two words"),
        ("ntfy", "one,two"),
        ("ntfy", f"{TOKEN}?attach=notes.txt"),
        ("ntfy", "x" * 65),
        ("ntfy", "https://ntfy.sh:99999/topic"),
        ("email", "a@example.org, b@example.org"),
        ("email", "a@example.org\r\nBcc: b@example.org"),
        ("email", "Ada <a@example.org>"),
        ("email", "b%example.net@example.org"),
        ("email", "root@localhost"),
        ("email", "mailto://a@example.org"),
        ("email", "a" * 250 + "@example.org"),
    ],
)
def test_anything_more_or_less_is_refused_with_an_example_and_no_quotation(service, pasted):
    with pytest.raises(InvalidRecord, match="is not in the form") as refused:
        read(service, pasted)
    assert TOKEN not in str(refused.value)


@pytest.mark.parametrize("chat", ["", "Ada", "1,2", "1/2", "1:2"])
def test_a_telegram_chat_is_one_id(chat):
    with pytest.raises(InvalidRecord, match="chat id is a number"):
        read("telegram", f"123456:{TOKEN}", chat=chat)


@pytest.mark.parametrize(
    "origin",
    [
        "http://ntfy.sh",
        "https://ntfy.sh:8443",
        "https://ntfy.sh.example.org",
        "https://discord.com",
    ],
)
def test_only_a_services_own_origin_is_taken_unless_the_owner_allows_another(origin):
    with pytest.raises(InvalidRecord, match=r"only to https://ntfy\.sh, .* --alert-host"):
        read("ntfy", f"{origin}/topic")
    assert read("ntfy", f"{origin}/topic", read_policy([f"{origin}/"])).origin == origin


def test_email_is_offered_only_where_the_owner_has_set_it_up():
    assert [each.name for each in offered(Policy())] == ["discord", "slack", "telegram", "ntfy"]
    assert offered(WITH_MAIL)[-1].needs_confirming
    with pytest.raises(InvalidRecord, match="has not set up e-mail"):
        read("email", "a@example.org", Policy())
    with pytest.raises(InvalidRecord, match=r"Discord, Slack, Telegram, ntfy\."):
        read("json", "anything", Policy())


def test_all_topics_of_one_ntfy_server_share_its_rate_and_webhooks_do_not():
    assert read("ntfy", "one").rate_key == read("ntfy", "two").rate_key
    assert read("discord", DISCORD).rate_key != read("discord", f"{DISCORD}x").rate_key


def test_the_owners_options_are_read_and_the_password_is_never_shown():
    policy = read_policy(["Ntfy.example.org"], "smtps://me%40example.org:p%2Fw@mail.test", SENDER)
    mail = MailServer("mail.test", 465, SENDER, True, "me@example.org", "p/w")
    assert policy == Policy(("https://ntfy.example.org",), mail)
    assert "p/w" not in repr(policy)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (([f"https://ntfy.example.org/{TOKEN}"],), "no path"),
        ((["*"],), "no path"),
        (([], f"smtp://me:{TOKEN}/x@mail.test", SENDER), "%2F"),
        (([], f"mailto://me:{TOKEN}@mail.test", SENDER), "smtp://"),
        (([], "smtp://mail.test?verify=no", SENDER), "smtp://"),
        (([], "smtp://mail.test"), "needs --mail-from"),
        (([], None, SENDER), "give --smtp"),
    ],
)
def test_a_wrong_option_is_named_and_not_quoted(options, reason):
    with pytest.raises(InvalidRecord, match=reason) as refused:
        read_policy(*options)
    assert TOKEN not in str(refused.value)
