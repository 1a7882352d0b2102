"""Which of this computer's addresses goes into a link."""

import socket

import ifaddr
import pytest

from crownlands.web.server import addresses
from tests.online import Person, done, refusal
from tests.servers import Server


@pytest.fixture
def computer(monkeypatch):
    def computer(routed, **named):
        adapters = [
            ifaddr.Adapter(name, "A description", [ifaddr.IP(address, 24, name)])
            for name, address in named.items()
        ]
        monkeypatch.delenv("CROWNLANDS_NETWORK_ADDRESS", raising=False)
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(addresses, "default_route_address", lambda: routed)
        return list(addresses.home_addresses().items())

    return computer


@pytest.mark.parametrize("virtual", ["vEthernet", "bridge100", "lxcbr0"])
def test_the_default_routes_address_comes_first_whatever_the_adapters_are_called(computer, virtual):
    found = computer("10.0.0.7", **{virtual: "192.168.1.1"}, wifi="10.0.0.7")

    assert found == [("10.0.0.7", "wifi"), ("192.168.1.1", virtual)]


@pytest.mark.parametrize("routed", [None, "203.0.113.9"])
def test_with_no_route_or_a_public_one_only_home_addresses_are_offered(computer, routed):
    found = computer(routed, lo="127.0.0.1", wan="203.0.113.9", vm="172.17.0.1", lan="192.168.0.4")

    assert found == [("192.168.0.4", "lan"), ("172.17.0.1", "vm")]


def test_the_default_routes_address_is_the_one_that_the_system_would_send_from(monkeypatch):
    monkeypatch.setattr(addresses, "_OUTSIDE", "127.0.0.9")

    assert addresses.default_route_address() == "127.0.0.1"


def test_the_host_picks_another_address_and_only_an_unused_one_is_closed(tmp_path, monkeypatch):
    monkeypatch.setenv("CROWNLANDS_NETWORK_ADDRESS", "127.0.0.2,127.0.0.3")
    with Server(tmp_path) as server:
        host = Person(server).host("colonise")

        def share(**wanted):
            return host.http.post("/sharing", json={"on": True, **wanted})

        def listens(address):
            with socket.socket() as probe:
                return probe.connect_ex((address, server.port)) == 0

        done(share())
        assert host.link("invitation").startswith("http://127.0.0.2:")
        assert "127.0.0.3" in host.panel()

        for _ in range(2):
            done(share(address="127.0.0.3"))
        assert host.link("invitation").startswith("http://127.0.0.3:")
        assert (listens("127.0.0.2"), listens("127.0.0.3")) == (False, True)
        assert refusal(share(address="127.0.0.4")) == (
            409,
            "This computer has no address '127.0.0.4' on a home network.",
        )
        assert (listens("127.0.0.3"), listens("127.0.0.4")) == (True, False)

        guest = Person(server)
        guest.http.base_url = f"http://127.0.0.3:{server.port}"
        done(guest.follow(host.link("invitation")))
        done(share(address="127.0.0.2"))
        assert host.link("invitation").startswith("http://127.0.0.2:")
        done(guest.act("claim", place="blue", name="Bo"))
        done(host.http.post("/sharing", json={"on": False}))
        assert (listens("127.0.0.2"), listens("127.0.0.3")) == (False, False)
    assert server.log.read_text() == ""
