"""An alert address is in no page, record or log, and an alert holds no token."""

import pytest

from tests.alert_services import TOKEN
from tests.online import Person, done, pair, refusal
from tests.secrets.crawling import everything
from tests.servers import Server, eventually


@pytest.mark.slow
def test_an_address_is_shown_whole_to_nobody(tmp_path, alert_services):
    mock = alert_services
    with Server(tmp_path, *mock.options) as server:
        host, guest = pair(server, "nanoregent")
        here = {"table": host.id}

        def send(person, action, **body):
            return person.http.post(f"/alerts/{action}", params=here, json=body)

        own = done(send(guest, "add", service="discord", **mock.form("discord", "5550001")))["id"]
        channel = {"service": "slack", "channel": True, **mock.form("slack")}
        assert refusal(send(guest, "add", **channel))[0] == 403
        assert refusal(Person(server).http.post("/alerts/add", json=channel))[0] == 403
        done(send(host, "add", **channel))
        assert refusal(host.http.get("/alerts/offer?table="))[0] == 400
        [alert] = mock.wait_for(1)
        assert alert.text.endswith(f"\n{server.url}/tables/{host.id}")
        mock.answer_next(404)
        done(send(guest, "test", id=own))
        eventually(lambda: done(guest.http.get("/alerts/offer", params=here))["warning"])
        for person in (host, guest):
            paths = ("/alerts", "/alerts/regions", "/alerts/offer")
            pages = [(path, person.http.get(path, params=here).text) for path in paths]
            pages += everything(person, "nanoregent", host.id, {"shown": "panel", "notes": 0})
            assert [path for path, text in pages if TOKEN in text or "5550001" in text] == []
            knows = any(own in text or "not getting through" in text for _, text in pages)
            assert knows == (person is guest)
    assert server.log.read_text() == ""
