import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import crownlands
from tests.games.colonise.positions import FACING, LINE
from tests.servers import Server, eventually, table_order


def test_a_program_plays_a_bot_to_the_end_and_the_record_agrees(server):
    table = server.table("red", "blue:normal", map="gull-rock")
    while True:
        seen = eventually(lambda: (s := table.read("red"))["view"]["awaiting"] != ["blue"] and s)
        if seen["view"]["over"]:
            break
        if seen["view"]["phase"] == "found":
            match = crownlands.load(table.record())
            table.play(
                "red", "found", province=match.seen_by("red").ask({"do": "found"}).options[0]
            )
        else:
            table.play("red", "end")
    record = table.record()
    assert seen["view"]["winners"] == ["blue"]
    assert crownlands.load(record).view("red") == seen["view"]
    assert hashlib.sha256(bytes.fromhex(record["dice"]["secret"])).hexdigest() == seen["dice_hash"]


def test_each_role_has_a_token(server):
    assert set(server.table().tokens) == {"red", "blue", "spectator"}
    assert set(server.table(dice="watcher").tokens) == {"red", "blue", "dice", "spectator"}


def test_the_dice_secret_stays_out_of_an_unfinished_record(server):
    assert list(server.table(**FACING).record()["dice"]) == ["hash"]


def test_a_record_gains_a_drawing_of_a_map_given_as_borders(server):
    record = server.table(**FACING).record()
    assert set(record["map"]["geometry"]["centres"]) == {"a", "b", "c"}
    assert crownlands.load(record).awaiting == ["red"]


@pytest.mark.parametrize(
    ("role", "fields", "status", "reason"),
    [
        ("blue", {"do": "end", "by": "red"}, 403, "cannot move for 'red'"),
        ("red", {"do": "roll", "by": "dice", "faces": [6]}, 403, "cannot move for 'dice'"),
        ("spectator", {"do": "end"}, 403, "can watch, but not move"),
        ("host", {"do": "end", "by": "red"}, 403, "can watch, but not move"),
        ("blue", {"do": "end"}, 422, "the turn of red"),
        ("red", {"do": "buy", "resource": "wood", "count": 4}, 422, "costs 12 gold; you have 10"),
        ("red", {"do": "biuld"}, 422, "Did you mean 'build'?"),
        ("red", {"do": "end", "colour": "red"}, 422, "no field 'colour'"),
        ("red", {"do": "end", "by": ["red"]}, 403, "cannot move for a list"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(server, role, fields, status, reason):
    table = server.table(**FACING)
    before = table.read("red")
    answer = table.send(role, **fields)
    assert (answer.status_code, reason in answer.json()["detail"]) == (status, True), answer.text
    assert table.read("red") == before


def test_a_table_is_closed_to_strangers(server):
    table, other = server.table(), server.table()
    for headers in ({}, {"Authorization": "Bearer nonsense"}, other.auth("red")):
        for part in ("", "/record", "/events"):
            assert server.http.get(table.path + part, headers=headers).status_code == 401
    assert server.http.get("/api/tables/0000", headers=table.auth("red")).status_code == 404


def test_a_request_sent_many_times_at_once_has_one_effect(server):
    table = server.table(**FACING)
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(
                lambda _: table.send("red", "buy", {"Idempotency-Key": "k"}, resource="wood"),
                range(8),
            )
        )
    assert {(answer.status_code, answer.text) for answer in answers} == {(200, answers[0].text)}
    assert table.view()["realms"]["red"]["wood"] == 6


def test_a_repeated_refusal_stays_a_refusal_and_keys_belong_to_their_token(server):
    table = server.table(**FACING)
    key = {"Idempotency-Key": "same"}
    assert table.send("blue", "end", key).status_code == 422
    assert table.send("red", "end", key).status_code == 200
    assert table.send("blue", "end", key).status_code == 422
    assert table.view()["turn"] == "blue"


def test_an_answer_to_a_stale_question_is_refused(server):
    table = server.table(**FACING)
    asked = {"If-Match": f'"{table.read("red")["question"]}"'}
    assert table.send("red", "buy", asked, resource="wood").status_code == 200
    assert table.send("red", "buy", asked, resource="wood").status_code == 412
    assert table.read("blue")["question"] is None


def test_the_stream_gives_the_version_at_once_and_after_each_move(server):
    table = server.table(**FACING)
    with server.http.stream("GET", f"{table.path}/events", headers=table.auth("blue")) as stream:
        data = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(data) == {"version": 0}
        table.play("red", "buy", resource="wood")
        assert next(data) == {"version": 1}


def test_a_watcher_rolls_or_types_in_a_real_die(server):
    table = server.table(dice="watcher", **FACING)
    table.play("red", "end")
    assert table.view()["awaiting"] == ["dice"]
    assert table.send("dice", "roll", faces=[7]).status_code == 422
    table.play("dice", "roll", faces=[2])
    assert table.view()["realms"]["blue"]["gold"] == 8
    table.play("blue", "end")
    table.play("dice", "roll")
    record = table.record()
    assert [move["by"] for move in record["moves"]] == ["red", "dice", "blue", "dice"]
    assert record["dice"]["unverified"] == [2]


def test_undo_takes_back_trailing_moves_and_stops_at_the_roll(server):
    table = server.table(**FACING)
    table.play("red", "end")
    rolled = table.view()
    table.play("blue", "build", province="c", building="farm")
    table.play("blue", "summon", province="c", unit="settler")
    assert "another player" in table.undo("red").json()["detail"]
    assert [table.undo("blue").status_code for _ in range(2)] == [200, 200]
    assert "stops at the roll" in table.undo("blue").json()["detail"]
    assert table.view() == rolled
    assert len(table.record()["moves"]) == 2


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"game": "colonize"}, "Did you mean 'colonise'?"),
        ({"seets": []}, "unknown key 'seets'. Did you mean 'seats'?"),
        ({"seats": [{"name": "red"}]}, "seats 2 to 3 players, not 1"),
        ({"seats": [{"name": "dice"}, {"name": "b"}]}, "reserved"),
        ({"seats": [{"name": "a", "bot": "os:system"}, {"name": "b"}]}, "no bot 'os:system'"),
        ({"rules": "house.toml"}, "no preset 'house.toml'"),
        ({"rules": {"siege": {"cuts_of": False}}}, "Did you mean 'cuts_off'?"),
        ({"map": "map.json"}, "no map 'map.json'"),
        ({"map": "random:6:1"}, "7 to 60"),
        ({"map": {"borders": [["a", "b"], ["c", "d"]]}}, "not connected"),
        ({"map": LINE, "position": {"provinces": {"a": {"owner": "red"}}}}, "at least two seats"),
        ({"dice": "loaded"}, "'loaded' is not allowed"),
        ({"watcher": "Ada"}, "watcher"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, order, reason):
    answer = server.http.post("/api/tables", json=table_order("colonise", ()) | order)
    assert (answer.status_code, reason in answer.json()["detail"]) == (400, True), answer.text


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b"", 400, "empty"),
        (b'{"game": "col', 400, "cut off"),
        (b"[" * 100_000, 400, "nested"),
        (b"[]", 400, "a list"),
        (b" " * (2**21 + 1), 413, "limit is 2 MB"),
    ],
    ids=["empty", "truncated", "nested", "list", "oversized"],
)
def test_a_bad_body_is_refused_with_its_cause(server, body, status, reason):
    table = server.table()
    for path in ("/api/tables", f"{table.path}/moves"):
        answer = server.http.post(path, content=body, headers=table.auth("blue"))
        assert (answer.status_code, reason in answer.json()["detail"]) == (status, True), (
            answer.text
        )


def test_openapi_describes_the_public_routes_and_no_others(server):
    description = server.http.get("/openapi.json").json()
    parts = ("", "/{id}", "/{id}/moves", "/{id}/events", "/{id}/record", "/{id}/setup", "/{id}/ask")
    assert set(description["paths"]) == {"/api/maps", *(f"/api/tables{part}" for part in parts)}
    assert "seats" in description["components"]["schemas"]["TableOrder"]["required"]


@pytest.mark.slow
def test_two_workers_serve_one_table(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        table = server.table(rules={"prices": {"wood": {"gold": 0}}}, **FACING)
        fresh = {"Connection": "close"}
        with ThreadPoolExecutor(6) as pool:
            sent = list(
                pool.map(lambda _: table.send("red", "buy", fresh, resource="wood"), range(30))
            )
        assert sorted(answer.json()["version"] for answer in sent) == list(range(1, 31))
        assert table.view()["realms"]["red"]["wood"] == 35
