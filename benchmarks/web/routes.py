"""Every route at the largest sizes, by the CPU time that the server's own process spends on it.

The routes come from the app. One that no request here exercises is listed, and fails the run.
"""

import argparse
import json
import re
import sys
import time
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import httpx
import largest
import tomli_w
from fastapi.routing import iter_route_contexts
from largest import Json
from online_rig import CROWNLANDS, Server, serving, verdict

from crownlands import catalog, defaults
from crownlands.catalog import challenge, scenarios
from crownlands.core.suggestions import PlayerCounts
from crownlands.files import MAX_BYTES
from crownlands.storage.designs import MAX_NAMED
from crownlands.tables.chat import MAX_LETTERS, MAX_MESSAGES
from crownlands.web.game_pages import pages_of
from crownlands.web.server.app import Settings, create_app
from crownlands.workshop.rule_edits import MAX_AMOUNTS
from tests.alert_services import MockServices
from tests.atlas import geojson_maps

TARGET = 0.25
"""CPU seconds, for any one request."""
DRAFT_FIELDS = 120
SAVED = ["Largest", *(f"Copy {n}" for n in range(MAX_NAMED - 1))]
REFUSED = {
    "POST /owner": "needs the key that only the `crownlands` command has",
    "POST /tables/{id}/roll": "is a move, made only while automatic dice pause",
}
"""Routes of which only the refusal is timed."""


class Timing(NamedTuple):
    """What one request cost."""

    cpu: float
    route: str
    case: str
    status: int
    wall: float
    size: int


class Visitor:
    """A browser on the server's own computer, which times all that it asks."""

    def __init__(self, server: Server, routes: list[str]) -> None:
        self._server, self.routes = server, routes
        self.http = httpx.Client(base_url=server.url, trust_env=False)
        self.timings: list[Timing] = []
        self.case = ""
        self.fields: dict[str, str] = {}
        self.asked: set[str] = set()

    def begin(self, case: str, **fields: str) -> None:
        self.case, self.fields, self.asked = case, fields, set()

    def ask(self, route: str, body: Any = None, query: Json | None = None, **fields: str) -> Any:
        """Gives the answer's JSON, if it is a success that has any."""
        assert route in self.routes, f"The app has no route {route}."
        method, path = route.format_map(self.fields | fields).split()
        content = body if isinstance(body, bytes) or body is None else json.dumps(body).encode()
        cpu, start = self._server.cpu(), time.perf_counter()
        with self.http.stream(method, path, params=query, content=content, timeout=300) as answer:
            data = next(answer.iter_bytes()) if path.endswith("/events") else answer.read()
        cpu, wall = self._server.cpu() - cpu, time.perf_counter() - start
        case = " ".join([self.case, *fields.values(), *(query or ())])
        self.timings.append(Timing(cpu, route, case, answer.status_code, wall, len(data)))
        self.asked.add(route)
        if "--all" in sys.argv:
            print(line(self.timings[-1]), data[:90] if answer.is_error else "", flush=True)
        is_json = answer.is_success and answer.headers.get("content-type") == "application/json"
        given = json.loads(data) if is_json else None
        if isinstance(given, dict) and "token" in given and "question" in given:
            return self.ask(route, body, (query or {}) | {"agreed": given["token"]}, **fields)
        return given

    def ask_the_rest(self, *starts: str) -> None:
        """With no query and an empty body, which is all that many routes need."""
        for route in self.routes:
            method, path = route.split()
            if route not in self.asked and path.startswith(starts) and method != "DELETE":
                try:
                    self.ask(route, None if method == "GET" else {})
                except KeyError:
                    continue


def all_routes() -> list[str]:
    app = create_app(Settings("sqlite://"))
    found = [each for each in iter_route_contexts(app.routes) if each.methods]
    return [f"{method} {each.path}" for each in found for method in each.methods - {"HEAD"}]


def at_a_table(visitor: Visitor, case: str, id: str) -> None:
    ask = visitor.ask
    visitor.begin(case, id=id)
    table = ask("GET /api/tables/{id}")
    view, game = table["view"], catalog.game(table["game"])
    seat = next(iter(view["awaiting"]), "red")
    ask("GET /tables/{id}")
    turn = {"turn": "1.0.0", "province": "p0"}
    for choice in ({}, turn | {"tab": "build"}, turn | {"tab": "army", "to": "p1"}):
        ask("POST /tables/{id}/regions", {"choice": str(httpx.QueryParams(choice))})
    lifted = {"seat": seat, "asked": _asked(visitor, seat)}
    ask("POST /tables/{id}/regions", {"choice": str(httpx.QueryParams(lifted))})
    ask("GET /events", query={"table": id})
    ask("GET /tables/{id}/regions", query={"step": 0, "replay": 1})
    ask("POST /tables/{id}/advice", {"alone": seat})
    ask("GET /tables/{id}/since", query={"step": 0, "notes": 0})
    ask("POST /tables/{id}/looked", {"step": 0, "notes": 0})
    ask("GET /tables/{id}/moment/record", query={"step": 0})
    ask("GET /tables/{id}/players", query={"shown": "panel"})
    ask("GET /workshop/{name}/playtests", query={"table": id}, name=game.name)
    fields = {"table": id, "rules": "table"}
    ask("GET /workshop/{name}/playtests/fields", query=fields, name=game.name)
    for name in pages_of(game).extras:
        ask("GET /tables/{id}/pages/{name}", name=name)
    ask("POST /tables/{id}/arms", {"by": seat, "arms": 7})
    ask("POST /tables/{id}/assist", {"assist": "off"})
    names = {f"land.{n}:{seat}": "x" * 40 for n in range(200)}
    ask("POST /tables/{id}/annotations", {"annotations": names})
    ask("POST /tables/{id}/players/say", {"text": "x" * MAX_LETTERS, "by": seat})
    ask("POST /tables/{id}/players/{action}", {"seconds": 0}, action="timer")
    if link := ask("POST /tables/{id}/links", {"kind": "spectator"}):
        ask("POST /join/{id}", {"token": link["url"].partition("#")[2]})
    record = ask("GET /api/tables/{id}/record")
    ask("GET /api/tables/{id}/setup")
    for verb in (ask("POST /api/tables/{id}/ask", {"by": seat}) or {}).get("options", ()):
        _draft(visitor, {"by": seat, "do": verb})
    if not view["over"]:
        move = {"do": "declare", "edicts": []} if "countries" in view else {"do": "buy"}
        move |= {"resource": "wood"} if move["do"] == "buy" else {}
        ask("POST /api/tables/{id}/moves", {"by": seat, **move})
        ask("POST /tables/{id}/moves", {"by": seat, "moves": [move] * 50})
        ask("POST /tables/{id}/undo", {"by": seat})
        _with_orders(visitor, seat, view)
    else:
        ask("GET /tables/{id}/review/turns", query={"seat": table["seats"][0]["name"]})
    seats = [{"name": each["name"]} for each in table["seats"]]
    ask("POST /tables/{id}/next", {"game": game.name, "seats": seats})
    visitor.ask_the_rest("/tables/{id}", "/api/tables/{id}", "/join/{id}")
    ask("GET /")
    if record and not view["over"]:
        imported(visitor, case, record)


def _with_orders(visitor: Visitor, seat: str, view: Json) -> None:
    """A governor for every Province gives the most to preview and to carry out."""
    if "provinces" in view:
        edit = {"by": seat, "standing": {"do": "govern", "on": True}}
        visitor.ask("POST /tables/{id}/orders", edit)
        visitor.ask("POST /tables/{id}/regions", {})
        visitor.ask("POST /tables/{id}/orders", edit | {"now": True})
    if "countries" in view:
        visitor.ask("POST /tables/{id}/orders", {"by": seat, "defence": {}})


def _draft(visitor: Visitor, draft: Json) -> None:
    """Go on with the draft by each field's last option, which makes the largest move."""
    for _ in range(DRAFT_FIELDS):
        asked = visitor.ask("POST /api/tables/{id}/ask", draft)
        if not (options := asked.get("options")):
            return
        draft[asked["field"]] = options["to"] if isinstance(options, dict) else options[-1]


def _asked(visitor: Visitor, seat: str) -> str:
    frame = visitor.http.get(f"/tables/{visitor.fields['id']}/regions", timeout=300)
    question = frame.json()["questions"].get(seat) if frame.is_success else None
    return (question or "").rpartition(".")[0]


def imported(visitor: Visitor, case: str, record: Json) -> str | None:
    visitor.begin(case)
    visitor.ask("POST /files/record", record)
    return (visitor.ask("POST /tables", record) or {}).get("id")


def tables(visitor: Visitor) -> Iterator[tuple[str, str | None]]:
    two = largest.SEATS[:2]
    usual = {f"usual {game}": partial(largest.order, game, two) for game in catalog.game_names()}
    usual["generated map"] = partial(largest.order, "colonise", two, map="random:60:1")
    for case, order in (usual | largest.ORDERS).items():
        if wanted(case):
            visitor.begin(case)
            yield case, visitor.ask("POST /api/tables", order())["id"]
    for game in catalog.game_names():
        if wanted(case := f"finished {game}"):
            rules = defaults.rules_for(catalog.game(game), PlayerCounts(2)).rules
            yield case, imported(visitor, case, largest.played(game, two, rules))
    if wanted(case := "long game"):
        yield case, imported(visitor, case, largest.longest_game())
    if wanted(case := "long chronicle"):
        record = largest.played("nanoregent", largest.SEATS, {"end": {"months": 120}})
        yield case, imported(visitor, case, record)
    if wanted(case := "reseals"):
        yield case, imported(visitor, case, largest.reseals())


def in_the_workshop(visitor: Visitor, game: str, rules: Json) -> None:
    ask = visitor.ask
    visitor.begin(f"Workshop {game}", name=game)
    file = tomli_w.dumps(rules).encode()
    ask("POST /games/{name}/ruleset", file)
    ask("POST /games/{name}/rules", {"seats": [{"name": "a"}, {"name": "b"}], "chosen": rules})
    ask("POST /workshop/{name}/rules/import", file)
    ask("POST /workshop/{name}/rules/edits", {"edits": []})
    for name in SAVED:
        ask("POST /workshop/{name}/rules/save", {"name": name})
    ask("POST /workshop/{name}/rules/open", {"name": "saved:Largest"})
    if catalog.game(game).has_map:
        for board in (largest.wide(), largest.dense()):
            ask("POST /files/map", board)
        ask("POST /workshop/{name}/map/generate", {"provinces": 60, "seed": 1})
        ask("POST /workshop/{name}/map/import", largest.grid())
        ask("POST /workshop/{name}/map/select", {"province": "p0", "mode": "adding"})
        ask("POST /workshop/{name}/map/edit", {"do": "open", "province": "p0", "other": "p199"})
        ask("POST /workshop/{name}/map/edit", {"do": "remove", "province": "p30"})
        ask("POST /workshop/{name}/map/restore", largest.grid())
        for name in SAVED:
            ask("POST /workshop/{name}/map/save", {"name": name})
        ask("POST /workshop/{name}/map/discard", {"name": "none"})
        ask("POST /workshop/{name}/map/open", {"name": "saved:Largest"})
    _with_scenarios(visitor, game)
    ask("GET /games/{name}/paper", query={"rules": "saved:Largest", "map": "saved:Largest"})
    ask("GET /games/{name}/new")
    ask("GET /workshop/{name}/playtests")
    for kind in ("rules", "map"):
        ask(f"POST /workshop/{{name}}/{kind}/delete", {"name": "Largest"})
    visitor.ask_the_rest("/games/{name}", "/workshop/{name}")


def _with_scenarios(visitor: Visitor, game: str) -> None:
    ask, home = visitor.ask, "/workshop/{name}/scenarios"
    shipped = [each.name for each in scenarios.shipped() if each.game == game][-1]
    ask(f"POST {home}/open", {"name": f"shipped:{shipped}"})
    for name in SAVED[::-1]:
        ask(f"POST {home}/edits", {"edits": [{"do": "set", "path": ["title"], "text": name}]})
        ask(f"POST {home}/save", {})
    if begun := ask(f"POST {home}/playtest", {}, {"scenario": "saved:Largest"}):
        id = begun["address"].rpartition("/")[2]
        ask("GET /workshop/playtests/{id}/verdict", id=id)
        ask("POST /workshop/playtests/{id}/cancel", {}, id=id)
    drawn = ask(f"POST {home}/import", largest.scenario(game))
    ask(f"POST {home}/edits", {"edits": [{"do": "set", "path": ["briefing"], "text": "x" * 1000}]})
    ask(f"POST {home}/restore", {"earlier": drawn["shown"]})
    ask(f"POST {home}/save", {})
    ask(f"GET {home}")
    ask(f"GET {home}/export", query={"scenario": "saved:Largest"})
    ask("GET /scenarios")
    ask(f"POST {home}/discard", {"name": "none"})
    ask(f"POST {home}/delete", {"name": "Largest"})


def in_every_scenario(visitor: Visitor) -> None:
    """All are left under way, which gives Home and the list the most to look through."""
    for name in (*(each.name for each in scenarios.shipped()), challenge.today()):
        visitor.begin(f"scenario {name}", name=name)
        visitor.fields["id"] = visitor.ask("POST /scenarios/{name}", {})["id"]
        visitor.ask("GET /tables/{id}")
        visitor.ask("GET /scenarios/{name}/picture.svg")
    visitor.begin("every scenario")
    visitor.ask("GET /scenarios")
    visitor.ask("GET /")


def with_map_files(visitor: Visitor) -> None:
    visitor.begin("map files")
    shires = geojson_maps.winding(geojson_maps.shires(60, 1), 240_000)
    file = json.dumps(geojson_maps.of_shapes(shires), separators=(",", ":")).encode()
    visitor.ask("POST /api/maps", file)
    visitor.ask("POST /files/map", file)
    visitor.ask("POST /workshop/{name}/map/import", file, name="colonise")
    visitor.ask(
        "POST /maps/prepare", largest.order("colonise", largest.SEATS[:4], map="fair:4:60:1")
    )


def as_game_master(visitor: Visitor) -> None:
    visitor.begin("game master")
    order = largest.order("nanoregent", rules={"table": {"gm": True}})
    order["seats"] = [seat | {"gm": True} for seat in order["seats"]]
    id = visitor.ask("POST /api/tables", order | {"position": largest.court_position(100)})["id"]
    visitor.begin("game master", id=id)
    for action in ("hold", "release"):
        visitor.ask(f"POST /tables/{{id}}/gm/{action}", {"point": "month"})
    for action in ("drop", "play"):
        visitor.ask("POST /tables/{id}/gm/prepare", {"move": {"do": "announce", "title": action}})
        page = visitor.http.get(f"/tables/{id}", params={"choice": "pen=prepared"}, timeout=300)
        [kept] = re.findall(r'id="kept-(\w+)"', page.text)
        visitor.ask(f"POST /tables/{{id}}/gm/{action}", {"id": kept})


def at_a_surrender(visitor: Visitor) -> None:
    visitor.begin("surrender")
    id = visitor.ask("POST /api/tables", largest.rout())["id"]
    visitor.ask("POST /tables/{id}/surrender", {"by": "red", "accepts": True}, id=id)


def with_alerts(visitor: Visitor, services: MockServices) -> None:
    visitor.begin("alerts")
    order = largest.order("nanoregent")
    order["seats"][-1]["invite"] = True
    here = {"table": visitor.ask("POST /api/tables", order)["id"]}
    address = {"service": "slack", **services.form("slack")}
    added = visitor.ask("POST /alerts/{action}", address, here, action="add")
    visitor.ask("POST /alerts/{action}", {"id": added["id"]}, here, action="test")
    visitor.ask("POST /alerts/{action}", {"muted": True}, here, action="mute")
    for path in ("", "/regions", "/offer"):
        visitor.ask(f"GET /alerts{path}", query=here)
    visitor.ask("POST /alerts/{action}", {"id": added["id"]}, here, action="remove")


def on_another_device(visitor: Visitor) -> None:
    """It takes up every table that the earlier cases have left."""
    visitor.begin("devices")
    visitor.ask("POST /devices/link", {})
    visitor.ask("GET /devices")
    token = re.findall(r"/devices#([\w.-]+)", visitor.http.get("/devices").text)[0]
    own, visitor.http.cookies = visitor.http.cookies, httpx.Cookies()
    visitor.ask("GET /devices")
    visitor.ask("POST /devices/ask", {"token": token})
    visitor.ask("POST /devices/follow", {"token": token})
    visitor.http.cookies = own
    visitor.ask("POST /devices/unlink", {})


def at_a_playtest(visitor: Visitor) -> None:
    visitor.begin("playtest", name="colonise")
    order = {"bots": ["normal", "normal"], "games": 2, "rules": "preset:default"}
    address = visitor.ask("POST /workshop/{name}/playtests", order)["address"]
    visitor.begin("playtest", id=address.rpartition("/")[2])
    deadline = time.monotonic() + 120
    while (report := visitor.http.get(f"{address}/report")).is_error:
        assert time.monotonic() < deadline, "The playtest did not end."
        time.sleep(0.2)
    visitor.ask("GET /workshop/playtests/{id}/report")
    visitor.ask("GET /workshop/playtests/{id}/files/{file}", file="games.csv")
    game = report.text.partition("games/")[2].partition('"')[0]
    visitor.ask("GET /workshop/playtests/{id}/games/{file}", file=game)
    visitor.ask_the_rest("/workshop/playtests/{id}")


def in_a_long_talk(visitor: Visitor) -> None:
    visitor.begin("long talk")
    id = visitor.ask("POST /api/tables", largest.order("nanoregent"))["id"]
    visitor.begin("long talk", id=id)
    for _ in range(MAX_MESSAGES - 1):
        visitor.http.post(f"/tables/{id}/players/say", json={"text": "x" * MAX_LETTERS})
    visitor.ask("POST /tables/{id}/players/say", {"text": "x" * MAX_LETTERS})
    visitor.ask("GET /tables/{id}/players", query={"shown": "panel"})
    visitor.ask("GET /tables/{id}")


def with_the_largest_bodies(visitor: Visitor) -> None:
    """Bodies of as many values, or as much text, as a request may have. Most are refused."""
    visitor.begin("large bodies")
    id = visitor.ask("POST /api/tables", largest.order("nanoregent"))["id"]
    room = MAX_BYTES["request"] - 100
    values = {"drafts": {"red": dict.fromkeys(map("{:x}".format, range(room // 14)), "")}}
    bodies = {"values": values, "choice": {"choice": "a=1&" * (room // 4)}}
    bodies |= {key: {key: "x " * (room // 2)} for key in ("text", "name")}
    for kind, body in bodies.items():
        visitor.begin(f"large bodies: {kind}", id=id, name="colonise", action="timer")
        for route in visitor.routes:
            if route.startswith("POST"):
                visitor.ask(route, body)


def wanted(case: str) -> bool:
    return not OPTIONS.only or any(word in case for word in OPTIONS.only)


def line(timing: Timing) -> str:
    cpu, route, case, status, wall, size = timing
    return f"{1000 * cpu:6.0f} ms {wall:6.1f} s {size // 1000:6} KB {status} {route} ({case})"


def main() -> int:
    with MockServices() as services, serving(*CROWNLANDS, options=services.options) as server:
        visitor = Visitor(server, all_routes())
        visitor.ask("GET /")
        for case, id in tables(visitor):
            if id:
                at_a_table(visitor, case, id)
                visitor.ask("DELETE /tables/{id}", query={"campaign": 1}, id=id)
        others = {
            "playtest": at_a_playtest,
            "long talk": in_a_long_talk,
            "every scenario": in_every_scenario,
            "map files": with_map_files,
            "game master": as_game_master,
            "surrender": at_a_surrender,
            "alerts": partial(with_alerts, services=services),
            "devices": on_another_device,
            "large bodies": with_the_largest_bodies,
        }
        for case, visit in others.items():
            if wanted(case):
                visit(visitor)
        field, court = largest.field_rules(60, MAX_AMOUNTS), largest.court_rules()
        both = {"colonise": field, "nanoregent": court}
        for game, rules in {"colonise": field, "nanoregent": court, "regency": both}.items():
            if wanted(f"Workshop {game}"):
                in_the_workshop(visitor, game, rules)
        visitor.begin("any")
        visitor.ask("POST /sharing", {"on": False})
        visitor.asked = {timing.route for timing in visitor.timings}
        visitor.ask_the_rest("/")
    worst = {timing.route: timing for timing in sorted(visitor.timings)}
    print("The costliest request to each route: the server's CPU, the wait, and the answer.")
    print(*map(line, sorted(worst.values(), reverse=True)), sep="\n")
    over = [route for route, timing in worst.items() if timing.cpu > TARGET]
    print(f"{len(over)} of {len(worst)} routes take over {TARGET} s: {verdict(not over)}")
    served = {timing.route for timing in visitor.timings if timing.status < 400}
    missed = [] if OPTIONS.only else sorted({*visitor.routes} - served - {*REFUSED})
    failed = [timing for timing in visitor.timings if timing.status >= 500]
    print(*(f"Not exercised: {route}" for route in missed), *map(line, failed), sep="\n")
    return bool(missed or failed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run only the cases with these words in their name")
    parser.add_argument("--all", action="store_true", help="print every request as it is made")
    OPTIONS = parser.parse_args()
    sys.exit(main())
