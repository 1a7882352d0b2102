import json
import resource

import psutil

from tests.hosting.services import PASSWORD
from tests.saved_games import FREE_WOOD
from tests.servers import Server, eventually

KEY = {"Idempotency-Key": "once"}


def test_a_full_disk_gives_a_clear_error_and_play_goes_on_once_there_is_room(own_server):
    table = own_server.table("red", "blue:normal", **FREE_WOOD)
    before, process = table.read("red"), psutil.Process(own_server.process.pid)
    room = process.rlimit(resource.RLIMIT_FSIZE)

    process.rlimit(resource.RLIMIT_FSIZE, (4096, room[1]))
    refused = table.send("red", "buy", KEY, resource="wood")
    assert refused.status_code == 503
    assert "the disk may be full" in refused.json()["detail"]
    assert table.read("red") == before

    process.rlimit(resource.RLIMIT_FSIZE, room)
    assert table.send("red", "buy", KEY, resource="wood").json()["version"] == 1
    table.play("red", "end")
    eventually(lambda: table.view()["awaiting"] == ["red"])
    after = table.read("red")
    own_server.kill()
    own_server.start()
    assert table.read("red") == after


def test_a_lost_database_gives_a_clear_error_and_play_goes_on_when_it_is_back(postgres, tmp_path):
    with Server(tmp_path, db=postgres.new_database()) as server:
        table = server.table("red", "blue:normal", **FREE_WOOD)
        with server.http.stream("GET", f"{table.path}/events", headers=table.auth("red")) as stream:
            told = (json.loads(line[5:]) for line in stream.iter_lines() if line[:5] == "data:")
            table.play("red", "buy", resource="wood")
            assert {"version": 1} in told

            with postgres.stopped():
                move = table.send("red", "buy", KEY, resource="wood")
                for refused in (move, server.http.get("/health")):
                    assert refused.status_code == 503
                    assert refused.json() == {"detail": "The database failed: Connection refused."}

            assert server.http.get("/health").json() == {"status": "ok"}
            assert table.send("red", "buy", KEY, resource="wood").json()["version"] == 2
            assert next(told) == {"version": 2}

            # An outage that no request saw leaves no dead connection for the next to find.
            with postgres.stopped():
                pass
            table.play("red", "end")
            eventually(lambda: table.view()["awaiting"] == ["red"])
    log = server.log.read_text()
    assert PASSWORD not in log
    assert "Traceback" not in log
