import signal

from tests.games.colonise.positions import FACING
from tests.servers import eventually


def test_a_kill_loses_nothing_and_doubles_nothing(own_server):
    table = own_server.table(**FACING)
    table.play("red", "end")
    key = {"Idempotency-Key": "once"}
    first = table.send("blue", "buy", key, resource="wood")
    before = table.read("blue")
    own_server.kill()
    own_server.start()
    assert table.read("blue") == before
    assert table.send("blue", "buy", key, resource="wood").json() == first.json()
    assert table.read("blue") == before
    assert table.undo("blue").status_code == 200


def test_bots_play_on_after_a_kill(own_server):
    table = own_server.table("red:normal", "blue:normal", rules={"game": {"round_limit": 25}})
    eventually(lambda: table.read()["version"] > 5)
    own_server.kill()
    own_server.start()
    assert eventually(lambda: table.view()["winners"])


def test_ctrl_c_stops_cleanly_with_a_stream_open(own_server):
    table = own_server.table()
    with own_server.http.stream("GET", f"{table.path}/events", headers=table.auth("red")) as stream:
        lines = stream.iter_lines()
        next(lines)
        own_server.process.send_signal(signal.SIGINT)
        assert not any(line.startswith("data:") for line in list(lines)[2:])
    assert own_server.process.wait(20) == 0
    assert own_server.log.read_text() == ""
