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
    http = browser.http
    for path in [*table_paths(game), "/events"]:
        path = path.format(id=id)
        if path.endswith("/events"):
            with http.stream("GET", path, params={"table": id}) as stream:
                lines = stream.iter_lines()
                yield path, next((line for line in lines if line.startswith("data:")), "")
            continue
        answer = http.get(path, params=query)
        assert answer.status_code < 500, path
        yield path, answer.text
    yield from asked(http, id)
    yield "Home", http.get("/").text
    yield "playtests", http.get(f"/workshop/{game}/playtests", params=query | {"table": id}).text


def asked(http, id):
    """What `ask` says of each role's moves, as a draft goes on by each field's last option."""
    seats = http.get(f"/api/tables/{id}/setup").json().get("seats", [])
    for role in [*seats, "gm"]:
        drafts = [{"by": role}]
        while drafts:
            answer = http.post(f"/api/tables/{id}/ask", json=(draft := drafts.pop()))
            assert answer.status_code < 500, draft
            yield f"ask {draft}", answer.text
            options = answer.json().get("options", [])
            options = [options["to"]] if isinstance(options, dict) else options
            if len(draft) < 3:
                tried = options if len(draft) == 1 else options[-1:]
                drafts += [draft | {answer.json()["field"]: each} for each in tried]
