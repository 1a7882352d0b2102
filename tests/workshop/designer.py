"""A designer's browser, without the browser."""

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

    def edit(self, do, path, text="", sort=""):
        edit = {"do": do, "path": path.split("."), "text": text, "sort": sort}
        return self.post("rules/edits", edits=[edit])

    def draft(self):
        exported = tomllib.loads(self.http.get(f"{self.home}/rules/export").text)
        assert exported.pop("format") == 1
        return exported

    def order(self, **fields):
        return self.post("playtests", **{"bots": ["normal"] * 2, "games": 2} | fields)

    def start(self, **fields):
        answer = self.order(**fields)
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
