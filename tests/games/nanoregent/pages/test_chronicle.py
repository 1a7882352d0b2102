"""The Chronicle's pages: names, the picture, long campaigns, old ones and the export."""

import html
import json
import re

import pytest

from crownlands.tables.access.grants import Access
from crownlands.web.game_pages import pages_of
from crownlands.web.views.table.scene import PageQuery, Scene
from tests.games.nanoregent.pages.test_pages import card, land, opened, page, post
from tests.online import done
from tests.saved_games import SAMPLES, make_move, sample, seated, service_at
from tests.servers import table_order

TWO = ("red", "blue")


def invade(table):
    table.play("red", "declare", edicts=[card("March", "territory", {"might": 6}, target="blue")])
    table.play("blue", "declare", edicts=[])
    table.play("red", "reveal")
    table.play("blue", "allow")
    table.play("dice", "roll", faces=[0] * 4)


def fields(markup):
    """The names that a page of the lands lets its visitor change, by key."""
    return dict(re.findall(r'<input class="field" name="([^"]*)" value="([^"]*)"', markup))


def holdings(markdown):
    return markdown.rpartition("### The lands")[2].partition("\n#")[0].partition("---")[0]


def drawn(service, table, name, **query):
    pages = pages_of(table.setup.game)
    scene = Scene(service, table, Access(), PageQuery(**query), pages.hold)
    return pages.extras[name](scene).body.decode()


def test_a_taken_land_is_its_holders_to_rename_through_episodes_and_imports(server, browser):
    table = opened(server, *TWO, client=browser, dice="watcher", rules={"end": {"months": 1}})
    blues = fields(page(table, "blue", "/pages/lands"))
    assert not fields(page(table, "spectator", "/pages/lands"))
    invade(table)
    [taken] = fields(page(table, "red", "/pages/lands")).keys() & blues
    assert blues[taken] in page(table, "spectator")

    assert post(table, "blue", "annotations", annotations={taken: "Mine"}).status_code == 403
    names = {taken: "<xss>Fen", "ruler:red": "Good Queen Bess"}
    post(table, "red", "annotations", annotations=names).raise_for_status()
    for part in ("", "/pages/lands", "/pages/chronicle", "/pages/chronicle.html"):
        markup = page(table, "spectator", part)
        assert ("&lt;xss&gt;Fen" in markup, "<xss>" in markup) == (True, False)
        assert blues[taken] not in markup

    sequel = table_order("nanoregent", ("red", "gold"))
    id = browser.post(f"/tables/{table.id}/next", json=sequel).raise_for_status().json()["id"]
    record = browser.get(f"/api/tables/{id}/record").json()
    copy = done(browser.post("/tables", json=record))["id"]
    told = [holdings(browser.get(f"/tables/{e}/pages/chronicle.md").text) for e in (id, copy)]
    assert told[0] == told[1]
    assert re.search("under Good Queen Bess.*xss.*Fen", told[1])
    kept = fields(browser.get(f"/tables/{id}/pages/lands").text)
    [key] = [key for key, name in kept.items() if "Fen" in name]
    browser.post(f"/tables/{id}/annotations", json={"annotations": {key: "Fen"}}).raise_for_status()


def test_a_land_that_an_undo_takes_back_leaves_the_history(server):
    table = opened(server, *TWO, rules={"table": {"gm": True}})
    before = page(table, "spectator", "/pages/chronicle.md")
    flood = {
        "title": "The Flood",
        "text": "It rained.",
        "changes": [{"pool": "territory", "amount": -1}],
    }
    table.play("gm", "announce", **flood)
    flooded = page(table, "spectator", "/pages/chronicle.md")
    assert "> It rained." in flooded
    assert holdings(flooded).count(";") == holdings(before).count(";") - 2

    table.undo("gm").raise_for_status()
    table.play("red", "finish")

    assert holdings(page(table, "spectator", "/pages/chronicle.md")) == holdings(before)


def test_the_game_masters_words_are_in_every_telling(server):
    rules = {"table": {"gm": True}, "end": {"months": 1}}
    table = opened(server, *TWO, dice="watcher", rules=rules)
    written = {"opening": "Long ago.", "epilogue": "So it ended."}
    post(table, "gm", "annotations", annotations=written).raise_for_status()
    assert "So it ended." not in page(table, "red", "/pages/chronicle")
    invade(table)
    assert 'id="tell-0"' in page(table, "gm")
    assert 'id="tell-0"' not in page(table, "blue")
    table.play("gm", "narrate", entry=0, text="Retold.")

    for part in ("chronicle", "chronicle.md", "chronicle.html"):
        told = page(table, "spectator", f"/pages/{part}")
        assert re.search("Long ago.*Retold.*Epilogue.*So it ended", told, re.S)


def test_a_long_campaign_is_read_by_the_year_and_saved_whole(tmp_path):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        countries = {"red": land(territory=1000, cities=[2] * 30), "blue": land()}
        rules = {"end": {"months": 0}, "renew": {"income": 0}}
        table = seated(
            service, *TWO, game="nanoregent", position={"countries": countries}, rules=rules
        )
        for seat in TWO * 30:
            assert make_move(table, seat, {"do": "declare", "edicts": []})["outcome"] == "done"

        def months(name, **query):
            found = re.findall(r'ruled">Month (\d+)<', drawn(service, table, name, **query))
            return [int(number) for number in found]

        assert months("chronicle") == list(range(25, 31))
        assert months("chronicle", choice="year=1.2") == list(range(13, 25))
        assert months("chronicle", choice="year=9.x") == months("chronicle")
        assert months("chronicle.html") == list(range(1, 31))
        assert "980 Territories beyond the sea, with 10 Cities" in drawn(service, table, "lands")


@pytest.mark.parametrize(("game", "narrated"), [("nanoregent", True), ("regency", False)])
def test_an_old_campaign_keeps_every_title_and_story(tmp_path, game, narrated):
    with service_at(f"sqlite:///{sample(tmp_path, game)}") as service:
        stored = json.loads((SAMPLES / game / "database.json").read_text("utf-8"))["table"]
        record = service.import_record((SAMPLES / game / "record.json").read_bytes(), {}, "me")
        entries = []
        for table in map(service.open, (stored, record.id)):
            told = html.unescape(drawn(service, table, "chronicle.html"))
            for entry in table.state.match.view("spectator")["chronicle"]:
                assert entry["edict"]["title"] in told
                assert entry.get("story", "") in told
                entries.append(entry)
        assert entries
        assert any("story" in entry for entry in entries) == narrated
