"""Twin tables, of which one has a pledge, orders and prepared events, look alike to others."""

import re
from contextlib import ExitStack, closing

import pytest

from tests.games.nanoregent.rulesets import SAGA
from tests.games.regency.pages.tables import MARCHES, STATS
from tests.online import LAND, data, done
from tests.secrets.crawling import everything
from tests.secrets.hosting import Browser
from tests.servers import Remote, eventually

SEATS = ("red", "blue", "green")
COURT = SAGA | {"table": {"gm": True}}
SLUR = {"title": "Slur", "outcome": "story", "points": {"might": 2}, "target": "blue"}
PLEDGE = {"pledges": [{"to": "blue", "points": {"might": 3}}]}
COMET = {"do": "announce", "title": "A Comet"}
FEUD = {"against": {"red": "all"}, "withdraw": 87}
_OWN_TO_A_TABLE = re.compile(r"\b[0-9a-f]{16,64}\b|#[\w-]{32}\b|<svg class=\"qr.*?</svg>", re.S)


def order_for(game):
    order = {"game": game, "seats": [{"name": seat} for seat in SEATS], "assist": "forced"}
    countries = {"countries": dict.fromkeys(SEATS, LAND)}
    if game == "nanoregent":
        return order | {"rules": COURT, "position": countries, "dice": "watcher"}
    realms = {"a": "red", "c": "blue", "f": "green"}
    position = {
        "provinces": {name: {"owner": seat} for name, seat in realms.items()},
        "countries": {seat: {"stats": STATS} for seat in SEATS},
    }
    return (
        order | MARCHES | {"rules": {"nanoregent": COURT}, "position": position, "dice": "watcher"}
    )


class Twin:
    """A table at one screen, whose every role also has a token."""

    def __init__(self, server, game, stack):
        self.game, self.screen = game, stack.enter_context(closing(Browser(server, "screen")))
        self.screen.http.get("/")
        self.table = Remote(
            server, done(self.screen.http.post("/api/tables", json=order_for(game)))
        )
        self.browsers = {
            role: stack.enter_context(closing(Browser(server, role, self.table.tokens[role])))
            for role in ("red", "blue", "spectator", "gm")
        }

    def post(self, browser, path, **body):
        return done(browser.http.post(f"/tables/{self.table.id}/{path}", json=body))

    def shown(self, role):
        """All that a role can fetch, or with None, the screen while its curtain is down."""
        browser, id = self.browsers.get(role, self.screen), self.table.id
        query = {"step": 10**6, "notes": 0, "shown": "panel", "choice": "pen=prepared"}
        fetched = dict(everything(browser, self.game, id, query))
        fetched["advice"] = browser.http.post(f"/tables/{id}/advice", json={}).text
        if role is None:
            # Whoever is at the screen with its game master may ask for these, with a warning.
            fetched = {p: text for p, text in fetched.items() if not p.startswith("/api")}
        return {_tidied(path): _tidied(text) for path, text in fetched.items()}


def _tidied(text):
    """Without what differs between any two tables: ids, links, and who happens to be here."""
    return re.sub(r"\b(Here|Away|present|here|away)\b", "", _OWN_TO_A_TABLE.sub("", text))


def assert_alike(plain, secret, *roles):
    for role in roles:
        expected = plain.shown(role)
        for path, text in secret.shown(role).items():
            assert text.splitlines() == expected[path].splitlines(), f"{path} tells {role}."


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_an_uncalled_pledge_orders_and_a_prepared_event_show_nowhere(server, game):
    with ExitStack() as stack:
        twins = plain, secret = Twin(server, game, stack), Twin(server, game, stack)
        secret.post(secret.browsers["gm"], "gm/prepare", move=COMET)
        for twin in twins:
            twin.table.play("green", "declare", edicts=[], **PLEDGE if twin is secret else {})
            twin.table.play("red", "declare", edicts=[SLUR])
        secret.post(secret.screen, "orders", by="green", defence=FEUD)
        if game == "regency":
            secret.post(secret.screen, "orders", by="green", standing={"do": "govern", "on": True})
        assert "A Comet" in secret.shown("gm")["/tables//regions"]
        assert_alike(plain, secret, "blue")

        # The default's own orders, so that both tables go on alike when blue is skipped.
        secret.post(secret.browsers["blue"], "orders", defence={"in_person": True})
        for twin in twins:
            twin.table.play("blue", "declare", edicts=[])
            eventually(lambda twin=twin: twin.table.view()["awaiting"] == ["blue"])
        assert secret.table.view("blue")["pledges"] == {"green": PLEDGE["pledges"]}
        assert_alike(plain, secret, "red", None)
        lifts = data("select", secret.screen.screen(secret.table.id))
        assert any("seat=blue" in choice for choice in lifts), "The defender needs the curtain."

        for twin in twins:
            twin.post(twin.screen, "players/skip", place="blue")
            twin.post(twin.screen, "players/bot", place="green")
            twin.post(twin.screen, "players/back", place="green")
        assert_alike(plain, secret, "spectator")

        for twin in twins:
            if opposed := twin.table.view()["awaiting"] == ["red"]:
                twin.table.play("red", "press")
            twin.table.play("dice", "roll", faces=[0] * (8 if opposed else 4))
        assert_alike(plain, secret, "red")
