"""The owner's options, on a real server of two workers."""

import re

import httpx
import pytest

from tests.alert_services import SENDER, TOKEN, MockServices
from tests.servers import Server


@pytest.mark.slow
def test_workers_send_where_the_owner_allows_and_nowhere_else(
    tmp_path, monkeypatch, alert_services, mail_server
):
    monkeypatch.setenv("CROWNLANDS_SMTP", mail_server.url)
    monkeypatch.setenv("CROWNLANDS_MAIL_FROM", SENDER)
    with (
        MockServices() as unlisted,
        Server(tmp_path, "--workers=2", *alert_services.options) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser,
    ):

        def act(action, **fields):
            return browser.post(f"/alerts/{action}", json=fields)

        browser.get("/alerts")
        refused = act("add", service="slack", **unlisted.form("slack"))
        assert (refused.status_code, "--alert-host" in refused.text) == (400, True)

        added = act("add", service="slack", **alert_services.form("slack")).json()
        act("test", id=added["id"])
        assert alert_services.wait_for(1)[0].service == "slack"

        id = act("add", service="email", address="ada@example.org").json()["id"]
        act("test", id=id)
        mailed = mail_server.wait_for(1)[0]
        assert (mailed.recipients, mailed.login) == (["ada@example.org"], ["games", TOKEN])
        act("confirm", id=id, code=re.search(r"\d{8}", mailed.text)[0]).raise_for_status()
        assert unlisted.connections == 0
    assert server.log.read_text() == ""
