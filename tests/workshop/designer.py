"""A designer's browser, without the browser."""

import html
import json
import os
import re
import tomllib
from pathlib import Path

import httpx

from tests.online import words
from tests.servers import eventually


def hurry_playtests(patch):
    patch.setenv("PYTHONPATH", str(Path(__file__).with_name("eager")), prepend=os.pathsep)


class Designer:
    def __init__(self, server, game="colonise", **headers):
        self.http = httpx.Client(base_url=server.url, timeout=30, trust_env=False, headers=headers)
        self.game, self.home = game, f"/workshop/{game}"
        self.http.get("/").raise_for_status()

    def post(self, route, **fields):
        return self.http.post(f"{self.home}/{route}", json=fields)

    def agree(self, route, **sent):
        """Make a request that asks a question, and answer yes."""
        token = self.http.post(f"{self.home}/{route}", **sent).json()["token"]
        return self.http.post(f"{self.home}/{route}", params={"agreed": token}, **sent)

    def edit(self, do, path, text="", sort=""):
        edit = {"do": do, "path": path.split("."), "text": text, "sort": sort}
        return self.post("rules/edits", edits=[edit])

    def draft(self):
        exported = tomllib.loads(self.http.get(f"{self.home}/rules/export").text)
        assert exported.pop("format") == 1
        return exported

    def submit_playtest(self, **fields):
        return self.post("playtests", **{"bots": ["normal"] * 2, "games": 2} | fields)

    def start(self, **fields):
        answer = self.submit_playtest(**fields)
        assert answer.status_code == 201, answer.text
        return answer.json()["address"]

    def state(self, address):
        return self.http.get(f"{address}/state").raise_for_status().json()["region"]

    def played(self, address):
        found = re.search(r'<progress max="\d+" value="(\d+)"', self.state(address))
        return int(found[1]) if found else 0

    def figures(self, address):
        eventually(lambda: "data-busy" not in self.state(address), 90)
        answer = self.http.get(f"{address}/files/figures.json")
        assert answer.status_code == 200, words(self.state(address))
        return answer.json()


class Tab:
    """One page of the `rules` or `map` editor, which goes on from what it shows."""

    def __init__(self, designer, editor, **query):
        self.http, self.url = designer.http, f"{designer.home}/{editor}"
        self.text = self.http.get(self.url, params=query).raise_for_status().text
        self.address = json.loads(self.data("address"))
        self.shown = self.data("map" if editor == "map" else "shown")

    def data(self, name):
        return html.unescape(re.search(f'data-{name}="([^"]*)"', self.text)[1])

    @property
    def design(self):
        return json.loads(self.shown)

    def press(self, route, agreed=(), file=None, **fields):
        """Gives the server's question, if it has one."""
        sent = {"content": file} if file else {"json": fields | {"shown": self.shown}}
        params = self.address | {"agreed": agreed}
        response = self.http.post(f"{self.url}/{route}", params=params, **sent)
        assert response.is_success, response.text
        if "question" in (answer := response.json()):
            return answer
        self.address, self.text = answer["address"], "".join(answer["regions"])
        self.shown = answer.get("shown") or json.dumps(answer["map"])
        return None

    def insist(self, route, **fields):
        question = self.press(route, **fields)
        assert question is None or self.press(route, question["token"], **fields) is None


def edit(tab, *edits):
    """Each edit is its verb, its path with slashes, and perhaps its text."""
    sent = [
        {"do": do, "path": path.split("/"), "text": "".join(text), "sort": "event"}
        for do, path, *text in edits
    ]
    assert tab.press("edits", edits=sent) is None


def exported(author, tab):
    key = f"draft:{tab.address['draft']}"
    return author.http.get(f"{author.home}/scenarios/export", params={"scenario": key})
