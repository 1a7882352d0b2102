"""People who host and play at random, by the buttons that their pages offer."""

import html
import json
import re
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import httpx

from tests.games.nanoregent.rulesets import SAGA
from tests.games.regency.pages.tables import MARCHES
from tests.online import LAND, data, done, seat_order, words
from tests.secrets.rights import MARK, Marks, Secret, Table
from tests.servers import eventually

HOST, OUTSIDER = "the host", "the outsider"
GUESTS = ("Ann", "Ben")
NOT_PRESSED = ("resign", "adjust", "declare", "finish", "shift", "claim", "orders")
"""Orders hold no text to mark, so test_pledges.py looks for them at twin tables."""


def buttons(markup, kind):
    """The `data-` attributes of each button that has `data-KIND`."""
    tags = (tag for tag in re.findall(r"<button\b[^>]*>", markup) if f" data-{kind}=" in tag)
    found = (re.findall(r"""data-([\w-]+)=(?:"([^"]*)"|'([^']*)')""", tag) for tag in tags)
    return [{name: html.unescape(a or b) for name, a, b in each} for each in found]


def lifted_for(choice):
    return parse_qs(choice).get("seat", [None])[0]


class Browser:
    """One of a person's ways in: a cookie jar, or a token."""

    def __init__(self, server, name, token=None):
        self.name, self.token, self.choice, self.drafts = name, token, "", {}
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(
            base_url=server.url, timeout=60, trust_env=False, verify=False, headers=headers
        )

    def close(self):
        self.http.close()

    def follow(self, link):
        address = urlsplit(link)
        self.http.get(address.path)
        return self.http.post(address.path, json={"token": address.fragment}).is_success

    def screen(self, id):
        wish = {"choice": self.choice, "drafts": self.drafts}
        answer = self.http.post(f"/tables/{id}/regions", json=wish)
        assert answer.status_code < 500
        return "".join(answer.json().get("regions", ()))

    def panel(self, id):
        found = [self.http.get(f"/tables/{id}/players?shown={s}") for s in ("panel", "lobby")]
        return "".join(region for each in found for region in each.json().get("regions", ()))


class Evening:
    """A table, its sequels, and all who come to them. Each step gives what it did, or None."""

    def __init__(self, server, rng, game, seats, **order):
        self.server, self.rng, self.game = server, rng, game
        self.marks, self.done = Marks(), Counter()
        self._spectator, self._finishing = {}, False
        self.host = Browser(server, HOST)
        self.browsers = [self.host]
        self.host.http.get("/")
        court = {"table": {"gm": order.pop("gm")}, "end": {"months": 12}}
        self.pledging = order.pop("saga", False)
        court |= SAGA if self.pledging else {}
        orders = [seat_order(seat) for seat in seats]
        if game == "regency":
            order |= MARCHES | {"rules": {"nanoregent": court}}
        else:
            countries = {seat["name"]: LAND for seat in orders}
            order |= {"rules": court, "position": {"countries": countries}}
        self.order = {"game": game, "seats": orders, **order}
        made = done(self.host.http.post("/api/tables", json=self.order))
        own = [s["name"] for s in orders if not {"invite", "bot", "gm"} & s.keys()]
        run = tuple(s["name"] for s in orders if "gm" in s)
        plays_guests = own and any("invite" in seat for seat in orders)
        places = own if plays_guests else [*own, "gm"]
        self.tables = [Table(made["id"], dict.fromkeys(places, HOST), run)]
        self.browsers += [
            Browser(server, HOST, token)
            for role, token in made["tokens"].items()
            if role in ("gm", orders[1]["name"])
        ]

    def close(self):
        for browser in self.browsers:
            browser.close()

    @property
    def table(self):
        return self.tables[-1]

    @property
    def home(self):
        return f"/tables/{self.table.id}"

    def public(self):
        """The table as any spectator sees it."""
        answer = self.server.http.get(f"/api{self.home}", headers=self._spectator)
        if answer.status_code == 401:
            token = urlsplit(self.link("spectator")).fragment
            self._spectator = {"Authorization": f"Bearer {token}"}
            answer = self.server.http.get(f"/api{self.home}", headers=self._spectator)
        return done(answer)

    def log(self):
        talk = done(self.host.http.get(f"{self.home}/players?shown=panel"))["regions"]
        notes = re.findall(r'<li><p class="note">(.*?)</p>', "".join(talk), re.S)
        return [words(note) for note in notes]

    def link(self, kind, by=None, **more):
        answer = (by or self.host).http.post(f"{self.home}/links", json={"kind": kind, **more})
        return answer.json()["url"] if answer.is_success else None

    def person(self, name):
        """Their first browser."""
        if not any(each.name == name for each in self.browsers):
            self.browsers.append(Browser(self.server, name))
        return next(each for each in self.browsers if each.name == name)

    def anyone(self):
        found = [each for each in self.browsers if not each.token and each.name != OUTSIDER]
        return self.rng.sample(found, len(found))

    def rest(self):
        """Wait for the bots, and note the Edicts that have been revealed."""

        def at_rest():
            table = self.public()
            bots = {seat["name"] for seat in table["seats"] if seat["bot"]}
            gathering = done(self.host.http.get(f"{self.home}/players"))["gathering"]
            return table if gathering or not bots & {*table["view"]["awaiting"]} else None

        view = eventually(at_rest, 60)["view"]
        self.over = view["over"]
        self.table.gm_in_log = any("game master" in note for note in self.log())
        self.note_reveals(view)

    def note_reveals(self, view):
        for mark in MARK.findall(json.dumps([view.get("current"), view.get("chronicle")])):
            self.marks[mark].public = True

    def hand(self, place, name, before):
        """A place has changed hands, which the log must say."""
        told = " ".join(self.log()[len(before) :])
        title = {"gm": "game master", "dice": "Watcher"}.get(place, "seat of")
        assert title in told, f"{name} got {place}, but the log has only: {told}"
        self.table.holders[place] = name
        if "game master is now free" in told:
            self.table.holders.pop("gm", None)
        elif "game master" in told:
            self.table.doubling_in_log = True

    # Hosting

    def withdraw_links(self):
        return self.press_in_panel(self.host, "close")

    def invite(self):
        guest = self.person(self.rng.choice(GUESTS))
        if not self.over and guest.follow(self.link("invitation")):
            return f"{guest.name} follows the invitation"
        return None

    def join(self):
        joiner = self.person(self.rng.choice([*GUESTS, *GUESTS, HOST]))
        if not self.over and joiner.follow(self.link("invitation")):
            return self.press_in_panel(joiner, "claim")
        return None

    def administer(self):
        kinds = ("offer", "take", "bot", "back", "skip", "leave")
        kind = self.rng.choice(kinds)
        return next(filter(None, (self.press_in_panel(b, kind) for b in self.anyone())), None)

    def begin(self):
        return self.press_in_panel(self.host, "begin")

    def rewind(self):
        if asked := self.press_in_panel(self.host, "rewind"):
            for browser in self.anyone():
                self.press_in_panel(browser, "agree")
        return asked

    def press_in_panel(self, browser, action):
        panel = browser.panel(self.table.id)
        offered = [each for each in buttons(panel, "act") if each["act"] == action]
        if not offered:
            return None
        fields = json.loads(self.rng.choice(offered)["fields"])
        if action == "claim":
            fields["name"] = browser.name.title().replace("The Host", "Hal")
        if action == "bot":
            fields["level"] = "random"
        if action == "rewind":
            steps = re.search(r'<select id="step".*?</select>', panel, re.S)[0]
            fields["step"] = int(self.rng.choice(re.findall(r'value="(\d+)"', steps)[:4]))
        before, place = self.log(), fields.get("place")
        if action in ("begin", "bot", "leave", "offer") and not self._people() - {place}:
            return None  # Bots alone would play to the end.
        if not browser.http.post(f"{self.home}/players/{action}", json=fields).is_success:
            return None
        holders = self.table.holders
        if action in ("claim", "take") or (action == "back" and not holders.get(place)):
            self.hand(place, browser.name, before)
        elif action in ("offer", "leave"):
            holders.pop(place, None)
        self.done[action] += 1
        return f"{browser.name}: {action} {fields}"

    def _people(self):
        seats = self.public()["seats"]
        return {seat["name"] for seat in seats if not seat["bot"]} & self.table.holders.keys()

    def reissue(self):
        offered = [json.loads(b["link"]) for b in buttons(self.host.panel(self.table.id), "link")]
        places = [each["place"] for each in offered if each["kind"] == "reissue"]
        if not places:
            return None
        place, before = self.rng.choice(places), self.log()
        receiver = self.person(self.rng.choice([*GUESTS, HOST]))
        link = self.link("reissue", place=place)
        self.table.holders.pop(place, None)
        if link and receiver.follow(link):
            self.hand(place, receiver.name, before)
        return f"{receiver.name} is sent a new link to {place}"

    def use_another_device(self):
        place, name = self.rng.choice([*self.table.holders.items()] or [(None, None)])
        if (
            name
            and len(self.browsers) < 8
            and (link := self.link("device", self.person(name), place=place))
        ):
            self.browsers.append(Browser(self.server, name))
            assert self.browsers[-1].follow(link)
            return f"{name} opens {place} on another device"
        return None

    def share(self):
        outsider = self.person(OUTSIDER)
        if len(self.tables) == 1 and self.over and outsider.follow(self.link("replay")):
            return "the outsider opens the replay"
        return None

    def go_on(self):
        if not self.over or len(self.tables) > 1:
            return None
        self.share()
        table = self.table
        if self.game == "regency":
            made = self.host.http.post(f"{self.home}/rematch", json={})
            holders = dict(table.holders)
        else:
            seats = [self._carried(seat["name"]) for seat in self.order["seats"]]
            made = self.host.http.post(f"{self.home}/next", json=self.order | {"seats": seats})
            own = [seat["name"] for seat in seats if len(seat) == 1]
            holders = {"gm": HOST} | table.holders | dict.fromkeys(own, HOST)
        self.tables.append(Table(done(made)["id"], holders, table.run_by_gm, outsiders={OUTSIDER}))
        self.table.doubling_in_log = any("holds the place of the game" in n for n in self.log())
        for browser in self.browsers:
            browser.choice, browser.drafts = "", {}
        self._finishing = False
        return "the host opens the next game"

    def _carried(self, seat):
        if seat in self.table.run_by_gm:
            return {"name": seat, "gm": True}
        mine = self.table.holders.get(seat) == HOST
        return {"name": seat} if mine else {"name": seat, "invite": True}

    # Playing

    def seal(self, among=None):
        """Or rewrite."""
        seats = [seat["name"] for seat in self.order["seats"]]
        writers = self.rng.sample(among or seats, len(among or seats))
        for seat, browser in ((s, b) for s in writers for b in self.anyone()):
            marks = [self.marks.new() for _ in range(2)]
            rival = self.rng.choice([each for each in seats if each != seat])
            raid = {"outcome": "story", "points": {"might": 1}, "target": rival}
            plot = {"outcome": "story", "points": {"might": 1}}
            if self.game == "nanoregent":
                raid["points"] = {"might": 1, f"{seat}:Proud": 1}
            edicts = [
                card | {"title": m, "text": m} for card, m in zip((raid, plot), marks, strict=True)
            ]
            move = {"by": seat, "do": "declare", "edicts": edicts}
            if self.pledging and self.rng.random() < 0.7:
                friend = self.rng.choice([each for each in seats if each != seat])
                move["pledges"] = [{"to": friend, "points": {"might": 1}}]
            if browser.http.post(f"/api{self.home}/moves", json=move).is_success:
                for mark in marks:
                    self.marks[mark] = Secret("edict", self.table, seat, {browser.name})
                if lifted_for(browser.choice) == seat:
                    browser.choice = ""
                return f"{browser.name} seals {marks} for {seat}"
        return None

    def press(self):
        """Any move that a page offers, with the selection that its button leaves."""
        for browser in self.anyone():
            offered = buttons(browser.screen(self.table.id), "moves")
            self.rng.shuffle(offered)
            for button in offered:
                moves, route = json.loads(button["moves"]), button.get("route")
                if route == "assist" or any(move.get("do") in NOT_PRESSED for move in moves):
                    continue
                if route == "undo" and self.rng.random() < 0.8:
                    continue
                url = f"{self.home}/{route}" if route else f"/api{self.home}/moves"
                if all(browser.http.post(url, json=move).is_success for move in moves):
                    browser.choice = button.get("select", browser.choice)
                    self.done[route or moves[0].get("do")] += 1
                    return f"{browser.name} presses {route or ''} {moves}"
        return None

    def move_the_curtain(self):
        for browser in self.anyone():
            choices = data("select", browser.screen(self.table.id))
            others = sorted({c for c in choices if lifted_for(c) != lifted_for(browser.choice)})
            if others:
                browser.choice = self.rng.choice(others)
                return f"{browser.name} selects {browser.choice!r}"
        return None

    def draft(self):
        for browser in self.anyone():
            screen = browser.screen(self.table.id)
            names = re.findall(r'<(?:input|textarea)\b[^>]* name="([^"]*(?:title|text))"', screen)
            if keys := data("draft", screen):
                mark = self.marks.new()
                self.marks[mark] = Secret("draft", self.table, None, {browser.name})
                browser.drafts = {key: dict.fromkeys(names or ["text"], mark) for key in keys}
                return f"{browser.name} drafts {mark}"
        return None

    def prepare(self):
        """The game master keeps an event for later."""
        for browser in self.anyone():
            mark = self.marks.new()
            body = {"move": {"do": "announce", "title": mark}}
            if browser.http.post(f"{self.home}/gm/prepare", json=body).is_success:
                self.marks[mark] = Secret("event", self.table, None, {browser.name})
                return f"{browser.name} prepares {mark}"
        return None

    def say(self):
        browser, mark, holders = self.anyone()[0], self.marks.new(), self.table.holders
        hearers = re.search(r'<select id="to".*?</select>', browser.panel(self.table.id), re.S)
        places = [seat["name"] for seat in self.order["seats"]]
        to = self.rng.choice([None, "gm", *places, *places]) if hearers else None
        said = browser.http.post(f"{self.home}/players/say", json={"text": mark, "to": to})
        if not said.is_success:
            return None
        known_to = {browser.name, holders.get(to)}
        self.marks[mark] = Secret("message", self.table, None, known_to, public=to is None)
        return f"{browser.name} says {mark} to {to}"

    def finish(self):
        """Everyone votes to end the episode, with whatever is sealed. In Regency they resign."""
        self._finishing = True
        self.host.http.post(f"{self.home}/players/begin", json={})
        for role in ["gm", *(seat["name"] for seat in self.order["seats"])]:
            if not self._move({"by": role, "do": "finish"}) and role not in self.table.holders:
                self.host.http.post(f"{self.home}/players/bot", json={"place": role})
        self.rest()

    def answer(self):
        """The game goes on by one move, or else the host sees to it."""
        view = self.public()["view"]
        if view["phase"] == "declare" and (sealed := self.seal(view["awaiting"])):
            return sealed
        last = "resign" if self._finishing else "end"
        for role in view["awaiting"]:
            income = view["countries"].get(role, {}).get("income", 0)
            fields = {"renew": {"stats": ["might"] * income}, "declare": {"edicts": []}}
            for do in ("reveal", "allow", "press", "roll", last, *fields):
                if self._move({"by": role, "do": do, **fields.get(do, {})}):
                    self.done[do] += 1
                    return f"{role}: {do}"
        skipped = self.join() or self.begin() or self.press_in_panel(self.host, "skip")
        return skipped or self.press() or self.move_the_curtain()

    def _move(self, move):
        url = f"/api{self.home}/moves"
        return any(browser.http.post(url, json=move).is_success for browser in self.anyone())
