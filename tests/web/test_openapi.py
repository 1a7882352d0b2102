"""No request, well formed or not, makes the server fail."""

import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from crownlands.web.routes import (
    home,
    importing,
    invitations,
    new_table,
    players,
    rulebooks,
    table_actions,
    table_pages,
)
from tests.online import GAMES, PASS, Person, done, pair, seat_order, under_way

EXAMPLES = 20


@pytest.fixture(scope="module")
def schema(server):
    described = schemathesis.openapi.from_dict(done(server.http.get("/openapi.json")))
    described.config.update(base_url=server.url)
    return described


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.slow
def test_schemathesis_finds_no_server_error(server, schema, mode, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    tables = [server.table(game=game, **under_way(game)) for game in GAMES]
    statuses = set()

    def try_out(operation):
        @seed(1)
        @settings(
            max_examples=EXAMPLES if operation.method.upper() == "POST" else 3,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode))
        def run(case):
            answers = [case.call(timeout=30)]
            # A stream with a good token never ends, and Schemathesis reads answers to their end.
            if "{id}" in operation.path and not operation.path.endswith("/events"):
                for table in tables:
                    case.path_parameters = {"id": table.id}
                    answers.append(case.call(headers=table.auth("red"), timeout=30))
            for answer in answers:
                case.validate_response(answer, checks=[not_a_server_error])
                statuses.add(answer.status_code)

        run()

    for found in schema.get_all_operations():
        operation = found.ok()
        if mode == GenerationMode.POSITIVE or operation.body:
            try_out(operation)
    assert statuses >= ({200, 404, 422} if mode == GenerationMode.POSITIVE else {400, 422})


ODD = (None, -1, 10**30, 1.5, "", "\ud800", "a\0", "gm", "x" * 300, [[]], {"\ud800": "\ud800"})
BROKEN = (b"", b"\xff\xfe{", b"null", b"[", b'{"\\ud800": 1}', b'{"a": 1e999}', b"{}")
BY_GAME = ("/regions", "/undo", "/skip", "/ruleset", "/record")


def bodies(game, record):
    """A sound body for each internal route that takes one. What ends a table comes last."""
    order = {"game": game, "seats": [seat_order("red"), seat_order("blue")], "watcher": None}
    players = {
        "say": {"text": "Hello", "to": "blue", "by": "red"},
        "skip": {"place": "red", "question": "none"},
        "bot": {"place": "nobody", "level": "normal"},
        "timer": {"seconds": 0},
        "rewind": {"step": 9, "last": 1},
        "claim": {"place": "blue", "name": "Ann"},
        **{action: {"place": "nobody"} for action in ("back", "offer", "take", "leave")},
    }
    return {
        "/tables/{id}/regions": {"choice": "", "step": 0, "after": 0, "drafts": {}},
        "/tables/{id}/undo": {"by": "red"},
        "/tables/{id}/roll": {},
        "/tables/{id}/arms": {"by": "red", "arms": 0},
        "/tables/{id}/assist": {"assist": "off"},
        "/tables/{id}/links": {"kind": "reissue", "place": "nobody"},
        "/tables/{id}/next": order,
        **{f"/tables/{{id}}/players/{action}": body for action, body in players.items()},
        "/join/{id}": {"token": "none"},
        "/sharing": {"on": False},
        "/owner": {},
        "/games/{name}/ruleset": {"format": 1},
        "/files/map": {"name": "Isle", "borders": [["a", "b"]]},
        "/files/record": record,
        "/tables": {},
    }


@pytest.mark.parametrize("game", GAMES)
def test_malformed_bodies_for_the_internal_routes_are_no_server_error(server, game):
    host, _ = pair(server, game)
    record = done(host.api("/record"))
    host.play(**PASS[game])
    done(host.follow(host.link("invitation")))
    sound, failed = bodies(game, record), []
    if game != GAMES[0]:
        sound = {route: body for route, body in sound.items() if route.endswith(BY_GAME)}
    for route, body in sound.items():
        path = route.format(id=host.id, name=game)
        changed = [json.dumps(body | {key: odd}).encode() for key in body for odd in ODD]
        for content in (*BROKEN, *changed):
            if host.http.post(path, content=content).is_server_error:
                failed.append((route, content[:200]))
    assert failed == []


@pytest.mark.parametrize("game", GAMES)
def test_malformed_addresses_are_no_server_error(server, game):
    host = Person(server).host(game, "red", "blue", **under_way(game))
    query = "step={0}&notes={0}&skip={0}&choice={0}&shown={0}"
    modules = (
        players,
        home,
        importing,
        rulebooks,
        invitations,
        new_table,
        table_actions,
        table_pages,
    )
    routes = [r.path for module in modules for r in module.router.routes if "GET" in r.methods]
    failed = []
    for route in routes:
        for odd in ("9" * 30, "%00", "%ED%A0%80"):
            real = route.replace("{id}", host.id)
            for path in {re.sub("{.*?}", odd, each) for each in (route, real)}:
                if host.http.get(f"{path}?{query.format(odd)}").is_server_error:
                    failed.append((path, odd))
    assert (len(routes) > 10, failed) == (True, [])
