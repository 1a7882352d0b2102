"""NanoRegent over HTTP: secrets stay secret, text stays text, and every page can be drawn."""

import json
import re
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from random import Random
from urllib.parse import urlencode

import msgspec
import pytest
from markdown_it import MarkdownIt

import crownlands
from crownlands.bots.random import RandomBot
from crownlands.games.nanoregent.pages.screen import Screen
from crownlands.tables.access.grants import Access
from crownlands.web.views.table.scene import PageQuery, Scene
from tests.games.nanoregent import rulesets
from tests.online import data
from tests.saved_games import make_move, seated, service_at
from tests.servers import Remote, eventually, table_order
from tests.servers import crownlands as run_command

THREE = ("red", "blue", "green")
WITH_GM = {"table": {"gm": True}}
PAGES = (
    "",
    "?replay=1&step=1",
    "/log",
    "/pages/chronicle",
    "/pages/chronicle.md",
    "/pages/campaign",
)
LISTS = ("edicts", "pledges", "call")
BOOKS = ("/rulebook", "/how-to-play")


def land(**fields):
    stats = {"might": 6, "science": 4}
    return {"stats": stats, "territory": 3, "aspects": {"Proud": 2}, **fields}


def card(title="Study", outcome="story", points=None, **fields):
    return {"title": title, "outcome": outcome, "points": points or {"science": 1}, **fields}


def order_for(seats, **order):
    countries = {seat.partition(":")[0]: land() for seat in seats}
    return table_order("nanoregent", seats, **{"position": {"countries": countries}, **order})


def opened(server, *seats, client=None, **order):
    """A table in its first month. With a `client`, that browser plays all its people."""
    made = (client or server.http).post("/api/tables", json=order_for(seats or THREE, **order))
    return Remote(server, made.raise_for_status().json())


def page(table, role, part="", **query):
    address = f"/tables/{table.id}{part}"
    answer = table.server.http.get(address, params=query or None, headers=table.auth(role))
    return answer.raise_for_status().text


def post(table, role, route, **body):
    address = f"/tables/{table.id}/{route}"
    return table.server.http.post(address, json=body, headers=table.auth(role))


def regions_of(table, role, **wish):
    return "".join(post(table, role, "regions", **wish).raise_for_status().json()["regions"])


# Secrets

RAID = card("Raid", "territory", {"might": 3}, target="red")
PLOT = card("Hidden plot", "territory", {"might": 4, "blue:Proud": 1}, target="blue", text="Hush")
STUDY = card("Hidden study", "science", {"science": 3})
REFUSED = (
    {"do": "reveal", "edict": 5},
    {"do": "oppose", "points": {"red:Proud": 3}},
    {"do": "declare", "edicts": [card(points={"red:Proud": 3})]},
    {"do": "object", "against": "red", "aspect": "blue:Proud"},
    {"do": "declare", "edicts": [], "by": "red"},
)


def shown(table, role):
    """All that a role can fetch or be refused, less what differs between any two tables."""
    read = table.read(role)
    peeping = urlencode({"seat": "red", "asked": "declare-1", "sheet": "red"})
    answers = [
        table.get(role),
        table.get(role, "/record"),
        post(table, role, "regions", choice=peeping),
        *(table.send(role, **move) for move in REFUSED),
        table.undo(role),
    ]
    assert [answer.is_success for answer in answers] == [True, False, True] + [False] * 6
    with table.server.http.stream("GET", f"{table.path}/events", headers=table.auth(role)) as sent:
        event = next(line for line in sent.iter_lines() if line.startswith("data"))
    texts = [event, *(f"{answer.status_code} {answer.text}" for answer in answers)]
    texts += [page(table, role, part) for part in PAGES]
    return [text.replace(table.id, "").replace(read["dice_hash"], "") for text in texts]


def assert_alike(tables, roles=("blue", "green", "spectator")):
    for role in roles:
        first, second = (shown(table, role) for table in tables)
        assert first == second
    assert tables[0].view("red") != tables[1].view("red")


def test_a_pass_and_a_rewritten_hand_look_the_same_to_everyone_else(server):
    tables = passes, plots = opened(server), opened(server)
    for table in tables:
        table.play("blue", "declare", edicts=[RAID])
    passes.play("red", "declare", edicts=[])
    plots.play("red", "declare", edicts=[STUDY])
    plots.play("red", "declare", edicts=[PLOT, STUDY])
    assert_alike(tables, ("blue", "green", "spectator", "host"))
    assert "Hidden plot" in page(plots, "red")
    first, second = (table.play("blue", "declare", edicts=[]) for table in tables)
    assert first == second


def test_unrevealed_cards_stay_secret_while_their_owner_defends(server):
    tables = [opened(server, dice="watcher") for _ in range(2)]
    for table, secret in zip(tables, (PLOT, STUDY), strict=True):
        table.play("red", "declare", edicts=[secret])
        table.play("blue", "declare", edicts=[RAID])
        table.play("green", "declare", edicts=[])
        table.play("blue", "reveal")
    assert_alike(tables, ("blue", "spectator"))
    for table in tables:
        table.play("red", "oppose", points={"might": 2})
        table.play("blue", "press")
        table.play("dice", "roll", faces=[1, 1, 0, 0, 0, 0, 0, -1])
    assert_alike(tables, ("green", "spectator"))


def test_at_one_screen_cards_are_in_the_page_only_while_their_curtain_is_lifted(server, browser):
    table = opened(server, client=browser)
    table.play("red", "declare", edicts=[PLOT])

    def at(**choice):
        return browser.get(f"/tables/{table.id}", params={"choice": urlencode(choice)}).text

    assert "Hidden plot" in at(seat="red", asked="declare-1")
    for text in (at(), at(seat="red"), at(seat="blue", asked="declare-1"), browser.get("/").text):
        assert "Hidden plot" not in text


def test_the_record_goes_to_the_game_master_alone_while_it_holds_live_secrets(server):
    table = opened(server, "red", "blue", rules=WITH_GM)
    others = ("red", "blue", "spectator", "host")

    def statuses():
        return {table.get(role, "/record").status_code for role in others}

    assert statuses() == {200}
    table.play("red", "declare", edicts=[STUDY])
    assert statuses() == {403}
    assert table.record("gm")["moves"][0]["edicts"] == [STUDY]
    assert table.view("gm")["edicts"] == {"red": [STUDY]}
    assert [role for role in ("gm", *others) if "/record" in page(table, role)] == ["gm"]
    table.play("blue", "declare", edicts=[])
    assert statuses() == {403}
    table.play("red", "reveal")
    assert statuses() == {200}


def test_the_game_master_moves_for_their_own_seats_and_no_others(server):
    order = order_for(THREE, rules=WITH_GM)
    order["seats"][2]["gm"] = True
    table = Remote(server, server.http.post("/api/tables", json=order).json())
    table.play("gm", "declare", by="green", edicts=[])
    assert table.send("gm", "declare", by="red", edicts=[]).status_code == 403
    assert table.view()["awaiting"] == ["red", "blue"]
    assert server.http.post("/api/tables", json=order | {"rules": {}}).status_code == 400


# Moves made at the same time, or too late


def test_eight_seats_declare_at_the_same_instant_and_all_land(server):
    seats = [f"seat{n}" for n in range(8)]
    table, gate = opened(server, *seats), threading.Barrier(len(seats))

    def declare(seat):
        asked = {"If-Match": table.read(seat)["question"]}
        gate.wait(30)
        return table.send(seat, "declare", asked, edicts=[card(seat)])

    with ThreadPoolExecutor(len(seats)) as pool:
        answers = list(pool.map(declare, seats))
    assert [answer.status_code for answer in answers] == [200] * 8
    assert sorted(answer.json()["version"] for answer in answers) == list(range(1, 9))
    assert [table.view(seat)["edicts"] for seat in seats] == [{s: [card(s)]} for s in seats]


def test_a_card_meant_for_last_month_is_refused(server):
    table = opened(server, "red", "blue")
    asked = table.play("red", "declare", edicts=[])["question"]
    table.play("blue", "declare", edicts=[])
    before = table.read("red")
    assert before["view"]["month"] == 2
    assert table.send("red", "declare", {"If-Match": asked}, edicts=[STUDY]).status_code == 412
    assert table.read("red") == before
    table.play("red", "declare", headers={"If-Match": before["question"]}, edicts=[STUDY])


# Players' text

TEXTS = {
    "html": '<xss a="1">\'&amp;" xss="',
    "markdown": "*a* [b](c) `d` ![e](f) ~~g~~ \\",
    "block": "\x01 - 1. # > www.a.b http://c.d",
    "template": "{Who} {0} {{ 7*7 }} %s",
    "emoji": "👩‍👩‍👧 🏰",
    "right-to-left": "מלך العرب",
    "override": "\u2069\u202eabc\u2067",
}


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.text += text


def visible(text):
    return re.sub("[\x01\u2066-\u2069]", "", text).strip()


def outside_isolates(line):
    depth, kinds = 0, set()
    for kind in map(unicodedata.bidirectional, line):
        depth = max(0, depth + {"LRI": 1, "RLI": 1, "FSI": 1, "PDI": -1}.get(kind, 0))
        kinds |= set() if depth else {kind}
    assert depth == 0
    return kinds


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
@pytest.mark.slow
def test_players_text_stays_text_in_every_page_and_export(server, browser, text):
    seat = "<xss>מלך"
    table = opened(server, seat, "blue", client=browser, position=None, dice="watcher")
    name, aspect, title, intent, story = (f"{text} {n}" for n in range(5))
    pages = []

    def play(role, do, **fields):
        table.play(role, do, **fields)
        pages.append(regions_of(table, "blue" if len(pages) % 2 else seat))

    spread = {"stats": {"might": 8}, "holdings": {"territory": 5}}
    play(seat, "setup", name=name, aspects={aspect: 3, "Wary": 2}, **spread)
    play("blue", "setup", aspects={"Proud": 3, "Wary": 2}, **spread)
    points = {"might": 4, f"{seat}:{aspect}": 2}
    edict = card(title, "create", points, target="blue", aspect=aspect, text=intent)
    play(seat, "declare", edicts=[edict])
    play("blue", "declare", edicts=[])
    play(seat, "reveal")
    play("blue", "oppose", points={"might": 1})
    play(seat, "press")
    play("dice", "roll", faces=[1] * 4 + [0] * 4)
    play(seat, "narrate", entry=0, text=f"{story}\n\n{story}")
    play("blue", "finish")
    play(seat, "finish")
    pages += [page(table, seat, part) for part in PAGES if not part.endswith(".md")]
    pages += [page(table, "host", "/next"), browser.get("/").text]
    for parsed in map(Parsed, pages):
        assert "xss" not in parsed.tags | parsed.attributes

    markdown = page(table, seat, "/pages/chronicle.md").rpartition("\n---\n")[0]
    export = Parsed(MarkdownIt().enable(["strikethrough", "table"]).render(markdown))
    assert export.tags == {"h1", "h2", "h3", "p", "strong", "blockquote", "ul", "li"}
    assert MarkdownIt().render(markdown).count("<li>") == 2
    assert not re.search(r"www\.|http://", markdown)
    for line in markdown.splitlines():
        assert not outside_isolates(line) & {"R", "AL", "RLO"}
    for whole in (export, Parsed(page(table, seat, "/pages/chronicle"))):
        for typed in (name, aspect, title, intent, story):
            assert visible(typed) in visible(whole.text)


def test_the_log_keeps_right_to_left_text_clear_of_numbers_and_nests_no_quotes(server, tmp_path):
    countries = {"red": land(aspects={"גאה": 2}), "blue": land()}
    table = opened(server, "red", "blue", position={"countries": countries}, dice="watcher")
    table.play("red", "declare", edicts=[card(points={"red:גאה": 1, "might": 2})])
    table.play("blue", "declare", edicts=[])
    table.play("red", "reveal")
    table.play("dice", "roll", faces=[1] * 4)
    for story in ("They cried “Onward”", "All was well."):
        table.play("red", "narrate", entry=0, text=story)
    log = Parsed(page(table, "blue", "/log")).text
    assert "1 point of “\u2068גאה\u2069” and 2 Might" in log
    assert "Study: They cried “Onward”" in log
    assert "Study: “All was well.”" in log
    (tmp_path / "record.json").write_text(table.get(part="/record").text, "utf-8")
    told = run_command("replay", tmp_path / "record.json").stdout
    assert "Month 1\n" in told
    assert "1 point of “גאה” and 2 Might" in told


# Every page, at every step


@pytest.mark.parametrize(
    ("seats", "rules", "seed"),
    [
        (THREE, {"table": {"gm": True}, "end": {"months": 2}}, 1),
        (("red", "blue"), {"end": {"months": 2, "scored": False}, "roll": {"dice": 2}}, 2),
    ],
)
@pytest.mark.slow
def test_every_role_gets_its_page_at_every_step_of_random_play(server, browser, seats, rules, seed):
    table = opened(server, *seats, client=browser, position=None, rules=rules, dice="watcher")
    match = crownlands.new_match("nanoregent", seats, seed=seed, rules=rules)
    rng, bot, made = Random(seed), RandomBot(seed), set()
    while not match.over:
        for role in table.tokens:
            offered = data("select", regions_of(table, role))
            if offered and rng.random() < 0.2:
                regions_of(table, role, choice=rng.choice(offered))
        browser.get(f"/tables/{table.id}").raise_for_status()
        seat = rng.choice(match.awaiting)
        if seat == "dice":
            match.roll()
            move = match.record()["moves"][-1]
        else:
            seen = match.seen_by(seat)
            move = bot.choose(seen)
            # Whatever the seed, the first chance to oppose is taken.
            while "oppose" in set(seen.ask().options) - made - {move["do"]}:
                move = bot.choose(seen)
            match.play(move)
        table.play(seat, **move)
        made.add(move["do"])
    assert made >= {"setup", "declare", "reveal", "oppose", "roll"}
    for role in (*table.tokens, "host"):
        assert 'data-stage="finale"' in regions_of(
            table, role, choice=f"read={len(chronicle(table))}"
        )
    for part in (*PAGES, *BOOKS):
        page(table, "red", part)
    for step in range(0, table.read()["version"], 3):
        assert "data-moves" not in regions_of(table, "red", step=step, replay=True)
    linked = set(re.findall(r"rulebook#(N[\d.]+)", page(table, "red", "/log")))
    assert {"N2.1"} < linked <= set(re.findall(r'id="(N[\d.]+)"', page(table, "red", "/rulebook")))


@pytest.mark.parametrize(("game", "seed"), [("nanoregent", 4), ("nanoregent", 9), ("regency", 6)])
@pytest.mark.slow
def test_every_role_gets_its_page_at_every_step_under_open_rules(server, browser, game, seed):
    rules = rulesets.draw(seed, months=2, holdings=game == "nanoregent") | WITH_GM
    order = {"rules": rules, "position": {"countries": dict.fromkeys(THREE, land())}}
    if game == "regency":
        provinces = {seat: {"owner": seat, "buildings": {"castle": 1}} for seat in THREE}
        order = {
            "rules": {"nanoregent": rules},
            "position": order["position"] | {"provinces": provinces},
            "map": {"borders": [THREE[:2], THREE[1:]]},
        }
    made = browser.post("/api/tables", json=table_order(game, THREE, dice="watcher", **order))
    table = Remote(server, made.raise_for_status().json())
    match = crownlands.new_match(game, THREE, seed=seed, **order)
    rng, bot = Random(seed), RandomBot(seed)

    def look(role):
        """Past any news, and then with one control of a form pressed."""
        choice, markup = "", regions_of(table, role)
        for _ in range(2):
            if onward := re.search(r'id="(continue|go-on)"[^>]*', markup):
                [choice] = data("select", onward[0])
                markup = regions_of(table, role, choice=choice)
        if patches := data("set", markup):
            drafts = dict.fromkeys(data("draft", markup), json.loads(rng.choice(patches)))
            regions_of(table, role, choice=choice, drafts=drafts)

    def choose(seat):
        """Of a few random moves, the one with the most Edicts, pledges and calls."""
        moves = [bot.choose(match.seen_by(seat)) for _ in range(4)]
        return max(moves, key=lambda move: sum(len(move.get(k, ())) for k in LISTS))

    announce = {"by": "gm", "do": "announce", "title": "Frost"}
    moves = [announce | {"changes": [{"pool": ":Ice", "amount": 3}]}]
    match.play(moves[0])
    while not match.over and table.view()["month"] == 1:
        table.play(moves[-1]["by"], **moves[-1])
        for role in table.tokens:
            look(role)
        browser.get(f"/tables/{table.id}").raise_for_status()
        if (seat := rng.choice(match.awaiting)) == "dice":
            match.roll()
            moves.append(match.record()["moves"][-1])
        else:
            moves.append(choose(seat))
            match.play(moves[-1])
    assert {"declare", "reveal"} <= {move["do"] for move in moves}
    assert any(move.get("pledges") for move in moves)


def chronicle(table):
    return table.view()["chronicle"]


# What the table does unasked


def test_without_assist_a_table_makes_no_move_for_anyone(server):
    table = opened(server, "red", "blue")
    table.play("red", "declare", edicts=[STUDY])
    table.play("blue", "declare", edicts=[])
    assert table.view()["awaiting"] == ["red"]
    assert table.play("red", "reveal")["version"] == 4


def test_assist_makes_forced_moves_and_the_host_can_let_the_reveals_run(server):
    table = opened(server, "red", "blue", assist="forced")
    raid = card("Raid", "territory", {"might": 3, "red:Proud": 2}, target="blue")
    table.play("red", "declare", edicts=[raid])
    table.play("blue", "declare", edicts=[card(points={"might": 1}), card("Second")])
    eventually(lambda: table.view()["awaiting"] == ["blue"])
    assert table.view()["current"]["step"] == "oppose"
    table.play("blue", "allow")
    assert (table.view()["awaiting"], table.view()["unrevealed"]) == (["blue"], {"blue": 2})
    assert post(table, "blue", "assist", assist="full").status_code == 403
    assert post(table, "host", "assist", assist="most").status_code == 400
    post(table, "host", "assist", assist="full").raise_for_status()
    eventually(lambda: table.view()["month"] == 2)
    assert [entry["edict"]["title"] for entry in chronicle(table)] == ["Raid", "Study", "Second"]


def test_the_table_allows_for_a_defender_only_if_everyone_can_see_that_they_have_nothing(server):
    raid = card("Raid", "territory", {"might": 3, "red:Proud": 2}, target="blue")
    position = {"countries": {"red": land(), "blue": {}}}
    table = opened(server, "red", "blue", assist="forced", position=position)
    table.play("red", "declare", edicts=[raid])
    table.play("blue", "declare", edicts=[])
    eventually(lambda: table.view()["month"] == 2)
    assert {"by": "blue", "do": "allow"} in table.record()["moves"]

    table = opened(server, "red", "blue", assist="forced", rules={"edicts": {"holdings": []}})
    table.play("red", "declare", edicts=[raid])
    table.play("blue", "declare", edicts=[card(points={"might": 6, "science": 4, "blue:Proud": 2})])
    eventually(lambda: "current" in table.view())
    assert 'id="allow"' in regions_of(table, "blue")


@pytest.mark.parametrize(
    ("assist", "cards", "stage"),
    [
        ("off", 1, "reveal"),
        ("forced", 1, "waiting"),
        ("forced", 2, "reveal"),
        ("full", 2, "waiting"),
    ],
)
def test_nobody_is_asked_to_reveal_what_the_table_is_about_to(tmp_path, assist, cards, stage):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        position = {"countries": {"red": land(), "blue": land()}}
        table = seated(service, "red", "blue", game="nanoregent", position=position)
        make_move(table, "red", {"do": "declare", "edicts": [card(), card("Second")][:cards]})
        make_move(table, "blue", {"do": "declare", "edicts": []})
        scene = Scene(
            service, table, Access(roles=("red",), viewer="red"), PageQuery(), lambda *_: 0
        )
        # A table that really assisted would have moved on before the page was drawn.
        scene.options = msgspec.structs.replace(scene.options, assist=assist)
        assert Screen(scene).stage == stage


def test_the_dice_wait_while_an_aspect_could_still_be_struck(server):
    table = opened(server, assist="full")
    table.play("red", "declare", edicts=[card(points={"red:Proud": 1, "might": 1})])
    for seat in ("blue", "green"):
        table.play(seat, "declare", edicts=[])
    eventually(lambda: table.view()["awaiting"] == ["dice"])
    table.play("blue", "object", against="red", aspect="red:Proud")
    assert post(table, "spectator", "roll").status_code == 403
    post(table, "green", "roll").raise_for_status()
    assert "margin" in chronicle(table)[0]


# Endings and episodes


@pytest.mark.parametrize("level", ["normal", "random"])
def test_bots_never_hold_up_an_agreed_ending(server, level):
    table = opened(server, "red", "blue", f"green:{level}", f"gold:{level}")
    eventually(lambda: table.view()["awaiting"] == ["red", "blue"])
    table.play("red", "finish")
    eventually(lambda: table.view()["finish"] == ["red", "green", "gold"])
    assert not table.view()["over"]
    table.play("blue", "finish")
    assert table.view()["over"]


def test_a_vote_taken_back_does_not_leave_the_bots_to_end_the_game(server):
    table = opened(server, "red", "blue", "green:normal")
    table.play("red", "finish")
    eventually(lambda: "green" in table.view()["finish"])
    table.play("red", "finish", agree=False)
    table.play("blue", "finish")
    assert not table.view()["over"]


def test_the_next_episode_carries_countries_and_chronicle_as_players_join_and_leave(
    server, browser
):
    countries = {seat: land(name=f"{seat.title()}land") for seat in THREE}
    rules = {"end": {"months": 1}}
    table = opened(server, client=browser, position={"countries": countries}, rules=rules)
    sequel = table_order("nanoregent", ("green", "gold", "red"))
    assert browser.post(f"/tables/{table.id}/next", json=sequel).status_code == 409
    for seat in THREE:
        table.play(seat, "declare", edicts=[card("The first deed")] if seat == "blue" else [])
    table.play("blue", "reveal")
    ended = table.view()
    assert post(table, "red", "next", **sequel).status_code == 403

    id = browser.post(f"/tables/{table.id}/next", json=sequel).raise_for_status().json()["id"]
    view = browser.get(f"/api/tables/{id}").json()["view"]
    assert (view["month"], view["awaiting"]) == (2, ["gold"])
    assert view["countries"] == {seat: ended["countries"][seat] for seat in ("green", "red")}
    assert "The first deed" in browser.get(f"/tables/{id}").text
    founding = {"stats": {"might": 8}, "holdings": {"territory": 5}, "aspects": {"A": 3, "B": 2}}
    move = {"by": "gold", "do": "setup", "name": "Goldland", **founding}
    browser.post(f"/api/tables/{id}/moves", json=move).raise_for_status()
    for each in (table.id, id):
        text = browser.get(f"/tables/{each}/pages/chronicle.md").text
        assert re.search("Episode 1.*The first deed.*Episode 2.*Goldland", text, re.S)
        campaign = browser.get(f"/tables/{each}/pages/campaign").text
        first, second = campaign.split("<h2>Episode 2</h2>")
        assert ("Blueland" in first, "Goldland" in first) == (True, False)
        assert ("Blueland" in second, "Goldland" in second) == (False, True)


def test_a_game_that_opens_in_a_month_names_that_month_once(server):
    position = {"month": 13, "countries": {"red": land(), "blue": land()}}
    table = opened(server, "red", "blue", position=position)
    table.play("red", "declare", edicts=[])
    table.undo("red").raise_for_status()
    for seat in ("red", "blue"):
        table.play(seat, "declare", edicts=[])
    assert re.findall(r"Month \d+", page(table, "red", "/log")) == ["Month 13", "Month 14"]


# Advice at a contest


def gold(text):
    return re.findall(r'<button id="([^"]*)" class="button (?:primary|suggested)', text)


def invaded(server, might, **order):
    table = opened(server, "red", "blue", **order)
    raid = card("Raid", "territory", {"might": might}, target="blue")
    table.play("red", "declare", edicts=[raid])
    table.play("blue", "declare", edicts=[])
    table.play("red", "reveal", edict=0)
    return table


@pytest.mark.parametrize(
    ("defence", "failure", "advice"),
    [(3, "full", "press"), (4, "full", "withdraw"), (4, "withdraw", "press")],
)
def test_gold_marks_withdrawing_only_when_it_saves_points_against_long_odds(
    server, defence, failure, advice
):
    table = invaded(server, 2, rules={"price": {"failure": failure}})
    table.play("blue", "oppose", points={"might": defence})
    asked = regions_of(table, "red")
    assert gold(asked) == [advice]
    assert "Withdrawing burns <bdi>1 Might</bdi>" in asked


def test_gold_marks_opposing_only_when_the_defence_has_a_chance(server):
    table = invaded(server, 6)
    assert "take 1 Territory from you" in regions_of(table, "blue")
    for points, advice in ((0, "all-stats"), (1, "allow"), (5, "oppose")):
        drafts = {"defence 0 blue": {"p.might": str(points)}}
        assert gold(regions_of(table, "blue", drafts=drafts)) == [advice]


@pytest.mark.parametrize(("might", "advice"), [(12, "all-own"), (30, "allow")])
def test_gold_calls_up_holdings_when_stats_would_not_do_and_yields_to_the_hopeless(
    server, might, advice
):
    countries = {"red": land(stats={"might": might}), "blue": land()}
    assert gold(regions_of(invaded(server, might, position={"countries": countries}), "blue")) == [
        advice
    ]


def test_gold_never_burns_a_city_or_territory_to_defend(server):
    countries = {"red": land(), "blue": land(stats={"might": 0, "science": 0}, aspects={})}
    asked = regions_of(invaded(server, 2, position={"countries": countries}), "blue")
    assert ('id="all-own"' in asked, gold(asked)) == (True, ["allow"])


def test_a_target_that_loses_nothing_is_in_a_contest(server):
    table = invaded(server, 2, rules={"edicts": {"takes": []}})
    assert "gain 1 Territory in a contest with you" in regions_of(table, "blue")


def test_one_press_defends_with_all_of_a_countrys_own_points(server):
    table = invaded(server, 6)
    button = re.search(r'id="all-own"[^>]*', regions_of(table, "blue"))[0]
    drafts = {"defence 0 blue": json.loads(data("set", button)[0])}
    button = re.search(r'id="oppose"[^>]*', regions_of(table, "blue", drafts=drafts))[0]
    points = {"might": 6, "science": 4, "territory": 3, "blue:Proud": 2}
    assert json.loads(data("moves", button)[0]) == [
        {"by": "blue", "do": "oppose", "points": points}
    ]
