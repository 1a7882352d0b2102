"""The advisor, the chart of who stood better, and the bots that menus offer."""

import html
import json
import re
from urllib.parse import urlencode

import pytest

import crownlands
from crownlands import catalog
from crownlands.web.views.opponents import opponents, quick_starts
from tests.online import data
from tests.servers import Server, eventually, table_order
from tests.servers import crownlands as command

OWN_BOT = '''
class Quitter:
    """Gives up at once."""

    def __init__(self, seed=None):
        pass

    def choose(self, seen):
        draft = {}
        while (ask := seen.ask(draft)).move is None:
            draft[ask.field] = "resign" if "resign" in ask.options else ask.options[0]
        return ask.move
'''


def ask(table, role, **body):
    return table.server.http.post(f"/tables/{table.id}/advice", json=body, headers=table.auth(role))


def advised(answer):
    return [move for moves in data("moves", answer.json()["html"]) for move in json.loads(moves)]


def heed(table, role):
    [move] = advised(ask(table, role))
    table.play(role, **move)
    return move


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_the_advice_is_the_games_own_and_the_table_accepts_it(server, game):
    table = server.table(game=game)
    advise = catalog.part(catalog.game(game).advisor)
    expected = advise(crownlands.new_match(game, ["red", "blue"]).seen_by("blue"))
    answer = ask(table, "blue")
    assert advised(answer) == [expected.move]
    assert expected.why in html.unescape(answer.json()["html"])
    assert answer.json()["question"] == table.read("blue")["question"]
    table.play("blue", **expected.move)


def test_with_hints_on_the_advisor_repeats_the_hint(browser):
    order = table_order("colonise", ("red", "blue"), map="gull-rock", dice="watcher")
    id = browser.post("/api/tables", json=order).json()["id"]
    repeated = set()
    for _ in range(40):
        shown = browser.get(f"/tables/{id}/regions", params={"choice": "hints=1"}).json()
        [prompt] = [region for region in shown["regions"] if 'id="prompt"' in region]
        heading = html.unescape(re.sub("<.*?>", "", re.findall("<h2>(.*)</h2>", prompt)[0]))
        answer = browser.post(f"/tables/{id}/advice", json={"choice": "hints=1"})
        if heading.startswith(("Build", "Summon", "Settle", "Send")):
            assert f"<h3>{heading}</h3>" in html.unescape(answer.json()["html"])
            repeated.add(heading.split()[0])
        for move in advised(answer) or [{"by": "dice", "do": "roll", "faces": [6]}]:
            browser.post(f"/api/tables/{id}/moves", json=move).raise_for_status()
    assert repeated >= {"Build", "Summon", "Settle"}


def give(table, **order):
    body = {"by": "red", "standing": order}
    path = f"/tables/{table.id}/orders"
    table.server.http.post(path, json=body, headers=table.auth("red")).raise_for_status()


@pytest.mark.parametrize("choice", ["hints=0", "hints=1"])
def test_the_advisor_passes_over_what_standing_orders_cover(server, choice):
    provinces = {"a": {"owner": "red"}, "b": {"owner": "blue"}}
    position = {"realms": {"red": {"wood": 5, "stone": 1}}, "provinces": provinces, "phase": "act"}
    table = server.table(map={"borders": [["a", "b"]]}, position=position)
    assert advised(ask(table, "red", choice=choice))[-1]["do"] == "build"
    give(table, do="govern", on=True)
    answer = ask(table, "red", choice=choice)
    assert advised(answer) == [{"by": "red", "do": "end"}]
    assert "do the rest as it ends: 1 building." in answer.json()["html"]


def test_nobody_is_advised_to_march_recruits_back_from_their_rally_point(server):
    provinces = {
        "a": {"owner": "red", "buildings": {"castle": 1}, "army": {"units": {"archer": 3}}},
        "b": {"army": {"owner": "red", "units": {"warrior": 1}}},
        "d": {"owner": "blue", "buildings": {"castle": 3}, "army": {"units": {"warrior": 2}}},
    }
    empty = dict.fromkeys(("gold", "wood", "stone", "food"), 0)
    position = {"realms": {"red": empty}, "provinces": provinces, "phase": "act"}
    table = server.table(map={"borders": [["b", "a"], ["a", "c"], ["c", "d"]]}, position=position)

    def marches():
        found = advised(ask(table, "red", choice="hints=1&turn=1.0.0&province=b"))
        return [(move.get("from"), move.get("to")) for move in found]

    assert marches() == [("b", "a")]
    give(table, do="rally", province="a", to="b")
    assert marches() != [("b", "a")]


def test_only_an_awaited_seat_gets_a_move(server):
    table = server.table("blue", "red")
    assert "someone else’s move" in ask(table, "blue").json()["html"]
    assert ask(table, "spectator").status_code == 403
    assert ask(table, "host").status_code == 403
    assert ask(table, "blue", alone="red").status_code == 403
    assert advised(ask(table, "blue", choice="seat=red")) == []
    assert ask(table, "red", choice=7).status_code == 400


def test_a_table_without_the_advisor_hides_it_and_refuses(server):
    for advisor in (True, False):
        table = server.table(advisor=advisor)
        page = server.http.get(f"/tables/{table.id}", headers=table.auth("red")).text
        assert (" hidden" in re.search(r'<button id="to-advisor"[^>]*>', page)[0]) != advisor
        hinted = server.http.get(f"/tables/{table.id}?choice=hints%3D1", headers=table.auth("blue"))
        assert ("The last realm standing wins." in hinted.text) == advisor
    refusal = ask(table, "red")
    assert refusal.status_code == 403
    assert refusal.json() == {"detail": "This table plays without the advisor."}


def test_a_rivals_sealed_cards_do_not_change_the_advice(server):
    cards = []
    for seals_nothing in (True, False):
        table = server.table(game="nanoregent")
        heed(table, "red"), heed(table, "blue")
        if seals_nothing:
            table.play("blue", "declare", edicts=[])
        else:
            assert heed(table, "blue")["edicts"]
        cards.append(ask(table, "red").json()["html"])
    assert "declare" in cards[0]
    assert cards[0] == cards[1]


def test_at_one_screen_secret_advice_waits_behind_the_curtain(browser):
    id = browser.post("/api/tables", json=table_order("nanoregent", ())).json()["id"]
    url = f"/tables/{id}/advice"
    for _ in range(2):
        [founding] = advised(browser.post(url, json={}))
        browser.post(f"/api/tables/{id}/moves", json=founding).raise_for_status()
    curtain = browser.post(url, json={})
    assert (advised(curtain), data("alone", curtain.json()["html"])) == ([], ["red", "blue"])
    assert advised(browser.post(url, json={"alone": "blue"}))[0]["by"] == "blue"

    lift = data("select", browser.get(f"/tables/{id}").text)
    [lift] = [choice for choice in lift if "seat=blue" in choice]
    lifted = browser.post(url, json={"choice": lift})
    assert advised(lifted)[0]["by"] == "blue"
    assert data("select", lifted.json()["html"]) == [""]
    stale = urlencode({"seat": "blue", "asked": "another question"})
    assert advised(browser.post(url, json={"choice": stale})) == []


def played_out(game, seats, **setup):
    match = crownlands.new_match(game, seats, seed=3, **setup)
    bots = {seat: crownlands.bot(game, "normal", seed=n) for n, seat in enumerate(seats)}
    while not match.over:
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bots[seat].choose(match.seen_by(seat)))
    return match


def finale(browser, match):
    id = browser.post("/tables", json=match.record()).json()["id"]
    regions = browser.post(
        f"/tables/{id}/regions",
        json={"choice": f"read={len(match.state().get('chronicle', ()))}"},
    )
    return "".join(regions.json()["regions"])


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("colonise", {"map": "gull-rock", "rules": {"game": {"round_limit": 14}}}),
        ("nanoregent", {"rules": {"end": {"months": 4}}}),
    ],
)
def test_each_turning_point_is_a_move_by_which_its_seat_gained(browser, game, setup):
    match = played_out(game, ["<i>red", "blue"], **setup)
    page, record = finale(browser, match), match.record()
    assert "<i>red" not in page
    [figure] = re.findall(r'<figure id="who-stood-better".*?</figure>', page, re.DOTALL)
    assert figure.count("<polygon") == 2
    turns = re.findall(r'step=(\d+)".*?from (\d+)% to (\d+)%', figure, re.DOTALL)
    assert 1 <= len(turns) <= 3
    standing = catalog.metrics(catalog.game(game)).standing
    again = crownlands.new_match(game, match.seats, **setup)
    chances = [standing(again.engine)["blue"]]
    for move in record["moves"]:
        again.play(move)
        chances.append(standing(again.engine)["blue"])
    percentages = {round(100 * each) for chance in chances for each in (chance, 1 - chance)}
    for step, before, after in ([*map(int, turn)] for turn in turns):
        assert after - before >= 7
        assert {before, after} <= percentages
        assert chances[step] != chances[step - 1]


def test_a_turning_point_that_the_timeline_caused_is_dated_by_its_event(browser):
    windfall = {"country": "b", "pool": "territory", "amount": 9}
    timeline = {"thaw": {"month": 2, "title": "The Thaw", "changes": [windfall]}}
    match = played_out("nanoregent", ["a", "b"], rules={"end": {"months": 3}, "timeline": timeline})
    turns = re.findall(r'<b class="turning">.*?</a>', finale(browser, match), re.DOTALL)
    [thaw] = [turn for turn in turns if "The Thaw" in turn]
    assert "Month 2: " in thaw


def test_a_story_that_nobody_wins_has_no_chart_of_chances(browser):
    match = played_out("nanoregent", ["a", "b"], rules={"end": {"months": 1, "scored": False}})
    page = finale(browser, match)
    assert 'id="verdict"' in page
    assert "who-stood-better" not in page


def test_menus_run_from_easy_to_random_and_describe_each_bot():
    menu = opponents(catalog.game("colonise"))
    names = ["easy", "normal", "hard", "rusher", "builder", "turtle", "random"]
    assert [bot.name for bot in menu] == names
    assert len({bot.about for bot in menu}) == len(names)


def test_several_rivals_at_normal_differ_in_style():
    def rivals(count):
        order = table_order("nanoregent", ["me", *(f"{n}:normal" for n in range(count))])
        del order["seats"][0]["bot"]
        starts = quick_starts(catalog.game("nanoregent"), order)
        return {level.name: [s.get("bot") for s in each["seats"]] for level, each in starts}

    assert rivals(1) == {level: [None, level] for level in ("easy", "normal", "hard")}
    assert rivals(3)["normal"] == [None, "rusher", "builder", "turtle"]
    assert rivals(3)["hard"] == [None, "hard", "hard", "hard"]


@pytest.mark.slow
def test_a_users_bot_plays_only_when_the_command_line_admits_it(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(OWN_BOT)
    (tmp_path / "unasked.py").write_text("open('imported', 'w').close()")
    monkeypatch.chdir(tmp_path)

    def found(table):
        if table.view()["awaiting"] == ["red"]:
            heed(table, "red")
        eventually(lambda: table.view()["awaiting"] != ["blue"])

    with Server(tmp_path, "--bot", "mine:Quitter") as server:
        assert 'title="Gives up at once."' in server.http.get("/games/colonise/new").text
        order = table_order("colonise", ["red", "blue:unasked:Bot"])
        assert server.http.post("/api/tables", json=order).status_code == 400
        first, second = (server.table("red", "blue:mine:Quitter") for _ in range(2))
        for table in (first, second):
            while table.view()["round"] == 0:
                found(table)
        first.play("red", "end")
        eventually(lambda: first.view()["winners"] == ["red"])

        server.stop()
        server.options = ()
        server.start()
        second.play("red", "end")
        eventually(lambda: second.view()["round"] == 2)
        made = [move["do"] for move in second.record()["moves"] if move["by"] == "blue"]
        assert "build" in made
        assert "resign" not in made
        order = table_order("colonise", ["red", "blue:mine:Quitter"])
        assert server.http.post("/api/tables", json=order).status_code == 400
    assert server.log.read_text() == ""
    assert not (tmp_path / "imported").exists()


def test_a_bot_that_does_not_load_stops_the_server_from_starting(tmp_path):
    done = command("--bot", "nowhere:Bot", "--db", f"sqlite:///{tmp_path / 'x.db'}")
    assert done.returncode == 2
    assert "The bot nowhere:Bot did not load" in done.stderr
