"""Fetches everything that a browser can get of a table. The routes come from the app itself."""

from functools import cache

from fastapi.routing import iter_route_contexts

from crownlands import catalog
from crownlands.web.game_pages import pages_of
from crownlands.web.server.app import Settings, create_app


@cache
def table_paths(game):
    paths = [
        route.path
        for route in iter_route_contexts(create_app(Settings("sqlite://")).routes)
        if "GET" in (getattr(route, "methods", None) or ()) and "tables/{id}" in route.path
    ]
    extras = pages_of(catalog.game(game)).extras
    return [
        path.replace("{name}", name)
        for path in paths
        for name in (extras if "{name}" in path else [""])
    ]


def everything(browser, game, id, query):
    """Each address and its text. A route takes from `query` whatever it knows."""
    http, seats = browser.http, []
    for path in [*table_paths(game), "/events"]:
        path = path.format(id=id)
        if path.endswith("/events"):
            with http.stream("GET", path, params={"table": id}) as stream:
                lines = stream.iter_lines()
                yield path, next((line for line in lines if line.startswith("data:")), "")
            continue
        answer = http.get(path, params=query)
        assert answer.status_code < 500, path
        if path.endswith("/setup"):
            seats = answer.json().get("seats", [])
        yield path, answer.text
    yield from asked(http, id, seats)
    yield "Home", http.get("/").text
    yield "playtests", http.get(f"/workshop/{game}/playtests", params=query | {"table": id}).text


def asked(http, id, seats):
    """What `ask` offers each role: its moves, and the first field of the first of them."""
    path = f"/api/tables/{id}/ask"
    for role in [*seats, "gm"]:
        answers = [http.post(path, json={"by": role})]
        for verb in answers[0].json().get("options", [])[:1]:
            answers.append(http.post(path, json={"by": role, "do": verb}))
        for answer in answers:
            assert answer.status_code < 500, role
            yield f"{path} for {role}", answer.text
