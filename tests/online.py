"""People at online tables, each with a cookie jar of their own."""

import html
import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx

from tests.games.colonise.positions import FACING
from tests.servers import Remote

GAMES = ("colonise", "nanoregent")
LAND = {"stats": {"might": 6, "science": 4}, "territory": 3, "aspects": {"Proud": 2}}
RAID = {"title": "Raid", "outcome": "territory", "points": {"might": 3}, "target": "blue"}
PLOT = {"title": "Hidden plot", "outcome": "story", "points": {"science": 1}, "text": "Hush"}
PASS = {"colonise": {"do": "end"}, "nanoregent": {"do": "declare", "edicts": []}}


def under_way(game, seats=("red", "blue")):
    """What an order needs for play to start at red's first ordinary move."""
    return FACING if game == "colonise" else {"position": {"countries": dict.fromkeys(seats, LAND)}}


def seat_order(seat):
    """A seat is "name", "name:guest", "name:gm" or "name:BOT"."""
    name, _, player = seat.partition(":")
    known = {"": {}, "guest": {"invite": True}, "gm": {"gm": True}}
    return {"name": name, **known.get(player, {"bot": player})}


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<br>", " "))).split())


def data(name, text):
    return [html.unescape(value) for value in re.findall(f'data-{name}="([^"]*)"', text)]


def done(answer):
    assert answer.is_success, answer.text
    return answer.json()


def refusal(answer):
    return answer.status_code, answer.json()["detail"]


class Person:
    """A browser without the scripts. It is at the table that it last made or joined."""

    def __init__(self, server, id=None):
        self.server, self.id = server, id
        # Plain HTTP needs no certificates, and loading them is most of a client's cost.
        self.http = httpx.Client(
            base_url=server.url,
            timeout=30,
            trust_env=False,
            verify=False,
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def host(self, game, *seats, **order):
        self.http.get("/join/0")
        seats = [seat_order(seat) for seat in seats or ("red", "blue:guest")]
        made = done(self.http.post("/api/tables", json={"game": game, "seats": seats, **order}))
        self.id, self.remote = made["id"], Remote(self.server, made)
        return self

    def follow(self, link):
        address = urlsplit(link)
        self.id = address.path.rpartition("/")[2]
        self.http.get(address.path).raise_for_status()
        return self.http.post(address.path, json={"token": address.fragment})

    def admits(self, kind="invitation", place=None):
        """Someone new, who has followed one of this person's links."""
        other = Person(self.server)
        done(other.follow(self.link(kind, place)))
        return other

    def seats(self, place, name=None):
        guest = self.admits()
        done(guest.act("claim", place=place, name=name or place))
        return guest

    def get(self, part="", **query):
        return self.http.get(f"/tables/{self.id}{part}", params=query or None)

    def post(self, part, headers=None, **body):
        return self.http.post(f"/tables/{self.id}{part}", json=body, headers=headers)

    def link(self, kind, place=None):
        return done(self.post("/links", kind=kind, **({"place": place} if place else {})))["url"]

    def act(self, action, headers=None, **fields):
        return self.post(f"/players/{action}", headers, **fields)

    def api(self, part=""):
        return self.http.get(f"/api/tables/{self.id}{part}")

    def read(self):
        return done(self.api())

    def view(self):
        return self.read()["view"]

    def send(self, do, headers=None, **fields):
        move = {"do": do, **fields}
        return self.http.post(f"/api/tables/{self.id}/moves", json=move, headers=headers)

    def play(self, do, **fields):
        return done(self.send(do, **fields))

    def players(self):
        return done(self.get("/players", shown="panel"))

    def panel(self):
        return words(" ".join(self.players()["regions"]))

    def log(self):
        return words(self.get("/log").raise_for_status().text)

    def buttons(self, action):
        """What each of the panel's buttons for that action would send."""
        pattern = f'data-act="{action}"[^>]*? data-fields="([^"]*)"'
        found = re.findall(pattern, "".join(self.players()["regions"]))
        return [json.loads(html.unescape(fields)) for fields in found]

    def rewind(self, step):
        """To just before that step. A negative one counts back from the end."""
        [button] = self.buttons("rewind")
        return done(self.act("rewind", step=step % (button["last"] + 1), **button))

    def answer(self, action):
        """Press the banner's button to "agree" to go back, or to "refuse"."""
        [button] = self.buttons(action)
        return done(self.act(action, **button))

    @contextmanager
    def stream(self, **query):
        """Each event's kind and data."""
        with self.http.stream("GET", f"/api/tables/{self.id}/events", params=query) as answer:
            yield _events(answer.raise_for_status().iter_lines())


def _events(lines):
    fields = {}
    for line in lines:
        name, _, value = line.partition(": ")
        fields[name] = value
        if not line:
            if "data" in fields:
                yield fields.get("event", "message"), json.loads(fields["data"])
            fields = {}


def pair(server, game, **order):
    """The host plays red and a guest blue. It is red's move."""
    host = Person(server).host(game, **under_way(game), **order)
    return host, host.seats("blue")
