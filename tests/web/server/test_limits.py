"""Each stated limit refuses quickly and clearly, and spares the server's own computer."""

import os
import re
import resource
import select
import socket
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from crownlands.web.server.limits import REMEMBERED, Limits, Rate, Refused, address_of
from tests.online import Person, done, refusal
from tests.servers import Server, crownlands, eventually, table_order

ORDER = table_order("nanoregent", ())
LOW = {
    "requests_per_minute": 30,
    "requests_at_once": 3,
    "costly_per_minute": 5,
    "costly_at_once": 1,
    "tables_per_day": 2,
    "streams": 2,
    "streams_in_all": 3,
    "body_seconds": 2,
}
_numbers = count(1)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    options = [f"--limit={name}={value}" for name, value in LOW.items()]
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, most))
    try:
        running = Server(tmp_path_factory.mktemp("strict"), *options)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    with running:
        yield running
    assert running.log.read_text() == ""


def elsewhere():
    """What a proxy on this computer would say of a new visitor. Nothing is sent to the address."""
    return {"X-Forwarded-For": f"192.0.2.{next(_numbers)}"}


def assert_refused(answer, reason):
    status, detail = refusal(answer)
    assert (status, reason in detail) == (429, True), detail
    assert int(answer.headers["Retry-After"]) > 0
    assert "Content-Security-Policy" in answer.headers


@contextmanager
def unfinished(server, path, headers):
    """A request whose body has begun and not ended, and which the server is reading."""
    lines = {"Host": "localhost", "Content-Length": 99, "Expect": "100-continue", **headers}
    head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\n{{".encode())
        assert connection.recv(999).startswith(b"HTTP/1.1 100")
        yield connection


def test_an_address_that_asks_too_often_is_told_how_long_to_wait(strict):
    eager = elsewhere()
    answers = [strict.http.get("/static/crown.svg", headers=eager) for _ in range(45)]
    assert {answer.status_code for answer in answers[:30]} == {200}
    assert_refused(next(a for a in answers if a.is_error), "30 requests a minute")
    assert strict.http.get("/static/crown.svg", headers=elsewhere()).status_code == 200


def test_an_address_has_so_many_new_tables_a_day_and_refused_ones_do_not_count(strict):
    eager, table = elsewhere(), strict.table(game="nanoregent")
    assert strict.http.post("/api/tables", json={}, headers=eager).status_code == 400
    for _ in range(2):
        done(strict.http.post("/api/tables", json=ORDER, headers=eager))
    for path in ("/api/tables", f"/tables/{table.id}/rematch"):
        answer = strict.http.post(path, json=ORDER, headers=eager | table.auth("host"))
        assert_refused(answer, "2 new tables a day")


def test_costly_requests_share_an_allowance_and_leave_play_alone(strict):
    eager, table = elsewhere(), strict.table(game="nanoregent")
    paths = ("/files/map", "/files/record", "/tables", "/games/colonise/ruleset", "/api/tables")
    for path in paths:
        assert strict.http.post(path, headers=eager).status_code == 400
    for path in paths:
        assert_refused(strict.http.post(path, headers=eager), "5 maps, files and new tables")
    assert_refused(strict.http.post(f"/tables/{table.id}/advice", headers=eager), "5 maps")
    moves, red = f"{table.path}/moves", eager | table.auth("red")
    assert_refused(strict.http.post(moves, content=b" " * 70_000, headers=red), "5 maps")
    assert strict.http.post(moves, json={"do": "nothing"}, headers=red).status_code == 422


def test_streams_are_limited_for_an_address_and_in_all_until_one_closes(strict):
    table, home, other = strict.table(game="nanoregent"), elsewhere(), elsewhere()
    with ExitStack() as streams:

        def listen(address):
            headers = table.auth("red") | address
            opening = strict.http.stream("GET", f"{table.path}/events", headers=headers)
            answer = streams.enter_context(opening)
            if answer.is_error:
                answer.read()
            return answer

        first = listen(home)
        assert [listen(each).status_code for each in (home, other)] == [200, 200]
        assert_refused(listen(home), "This address has reached its limit of 2 open streams")
        assert_refused(listen(other), "This server has reached its limit of 3 open streams")
        assert {listen({}).status_code for _ in range(5)} == {200}
        first.close()
        eventually(lambda: listen(elsewhere()).is_success)


@pytest.mark.slow
def test_slow_bodies_are_few_at_once_and_are_cut_off(strict):
    slow = elsewhere()
    with ExitStack() as held:
        waiting = [held.enter_context(unfinished(strict, "/files/map", slow))]
        assert_refused(strict.http.post("/files/map", headers=slow), "tables at once")
        waiting += [held.enter_context(unfinished(strict, "/owner", h)) for h in (slow, slow, {})]
        assert_refused(strict.http.get("/", headers=slow), "3 requests at once")
        for connection in waiting:
            answer = held.enter_context(connection.makefile("rb")).read()
            assert re.fullmatch(rb"HTTP/1.1 408.*the limit is 2 seconds.*", answer, re.S)
    assert strict.http.post("/files/map", headers=slow).status_code == 400


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(server):
    chunks = (b" " * 2**16 for _ in range(5))
    status, reason = refusal(server.http.post("/games/colonise/ruleset", content=chunks))
    assert (status, "256 KB" in reason) == (413, True)


def test_the_servers_own_computer_meets_no_limit(strict):
    answers = [strict.http.post("/api/tables", json=ORDER) for _ in range(7)]
    answers += [strict.http.get("/static/crown.svg") for _ in range(40)]
    assert all(answer.is_success for answer in answers)


def test_a_server_started_with_few_files_allowed_makes_room_for_its_streams(strict):
    files, most = resource.prlimit(strict.process.pid, resource.RLIMIT_NOFILE)
    assert files >= min(4000, most)


def test_a_full_server_makes_no_table_for_a_visitor_until_one_is_deleted(tmp_path):
    with Server(tmp_path, "--limit", "Tables-In-All = 1") as server:
        tables = [server.table(game="nanoregent") for _ in range(2)]
        for proxied in (elsewhere(), {"Host": "192.0.2.1"}, {"Forwarded": "for=192.0.2.1"}):
            status, reason = refusal(server.http.post("/api/tables", json=ORDER, headers=proxied))
            assert (status, "limit of 1 table." in reason) == (429, True)
        for table in tables:
            done(server.http.delete(f"/tables/{table.id}", headers=table.auth("host")))
        done(server.http.post("/api/tables", json=ORDER, headers=elsewhere()))


def test_with_a_public_address_no_header_makes_a_tunnels_visitor_local(tmp_path):
    """A plain tunnel delivers its visitors' requests from loopback, just as they wrote them."""
    public = "https://games.example"
    with Server(tmp_path, "--limit=tables_in_all=1", "--public-url", public) as server:
        rewritten = {"Host": "localhost", "Origin": public}
        done(server.http.post("/api/tables", json=ORDER, headers=rewritten))
        for claim in ({}, {"Host": "localhost"}, {"X-Forwarded-For": "127.0.0.1"}):
            assert server.http.post("/api/tables", json=ORDER, headers=claim).status_code == 429
            assert (
                server.http.post("/sharing", json={"on": False}, headers=claim).status_code == 403
            )
        other_site = {"Origin": "https://other.example"}
        assert server.http.post("/api/tables", json=ORDER, headers=other_site).status_code == 403


def test_an_allowance_grows_back_evenly_and_never_beyond_its_size(monkeypatch):
    now = 0.0
    monkeypatch.setattr("crownlands.web.server.limits.monotonic", lambda: now)
    rate = Rate(4, 60, "{}")

    def allowed():
        spent = 0
        with suppress(Refused):
            while spent < 99:
                rate.spend("home")
                spent += 1
        return spent

    found = []
    for pause in (0, 14, 1, 30, 9999):
        now += pause
        found.append(allowed())
    assert found == [4, 0, 1, 2, 4]


def test_the_counters_forget_quiet_addresses_and_not_busy_ones():
    rate = Rate(1, 86400, "{}")
    rate.spend("busy")
    for number in range(2 * REMEMBERED):
        rate.spend(str(number))
        if number % 1000 == 0:
            with pytest.raises(Refused):
                rate.spend("busy")
    assert len(rate) == REMEMBERED


def test_a_home_is_one_address_however_it_is_written():
    assert address_of("2001:db8::1") == address_of("2001:db8::2:3") != address_of("2001:db8:1::1")
    assert address_of("::ffff:192.0.2.1") == address_of("192.0.2.1") != address_of("192.0.2.2")


@pytest.mark.parametrize(
    ("given", "reason"), [("stream=5", "Did you mean 'streams'?"), ("streams=0", "from 1 to")]
)
def test_a_bad_limit_is_explained(given, reason, tmp_path):
    ran = crownlands("serve", "--port", 0, "--db", f"sqlite:///{tmp_path}/db", "--limit", given)
    assert (ran.returncode, reason in ran.stderr) == (2, True), ran.stderr


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[3] / "docs/hosts/limits.md").read_text("utf-8")
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", manual, re.M)
    assert {name: int(n.replace(",", "")) for name, n in stated} == Limits()._asdict()


def test_no_address_or_path_in_a_request_is_fetched_or_opened(server, tmp_path):
    # To open a pipe that has no writer is to wait for ever, so its request would time out.
    pipe = tmp_path / "given.py"
    os.mkfifo(pipe)
    host = Person(server).host("colonise")
    record = done(host.api("/record"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/m.json"
        for given in (url, str(pipe), pipe.as_uri(), f"{pipe}:Bot", os.path.relpath(pipe)):
            bot = {"seats": [{"name": "red"}, {"name": "blue", "bot": given}]}
            changes = [{key: given} for key in ("game", "map", "rules", "position")]
            order = table_order("colonise", ())
            answers = [host.http.post("/api/tables", json=order | c) for c in (*changes, bot)]
            for path in ("/tables", "/files/record"):
                answers += [host.http.post(path, json=record | change) for change in changes]
            for path in ("/tables", "/files/map", "/games/colonise/ruleset"):
                answers += [host.http.post(path, json=given), host.http.post(path, content=given)]
            answers += [
                host.http.post("/workshop/nanoregent/scenarios/import", json=given),
                host.http.post("/tables", json=record, params={"bots": f'{{"red": "{given}"}}'}),
                host.act("bot", place="red", level=given),
            ]
            assert {answer.status_code for answer in answers} == {400}
        guest = host.seats("blue", url)
        done(guest.act("say", text=url))
        assert url in guest.panel()
        assert not re.search(r'(src|href)="http://127[^"]*m\.json', guest.get().text)
        assert select.select([listener], [], [], 0)[0] == []
