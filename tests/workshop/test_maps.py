"""The map editor: its edits, and what it keeps."""

import html
import json
import re
from random import Random

import httpx
import pytest

import crownlands
from crownlands import catalog
from crownlands.atlas import editing
from crownlands.atlas.fairness import first_shares
from crownlands.atlas.grid.cells import read_land
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import TERRAINS, Board
from tests.atlas import graphs
from tests.servers import table_order
from tests.workshop.designer import Tab, words

MAP = "/workshop/colonise/map"
LINE = {"borders": [["Ash", "Elm"], ["Elm", "Oak"], ["Oak", "Yew"]]}


def borders(board):
    return {frozenset(pair) for pair in board.borders}


def shapes(board):
    """Each Province's cells, measured from its first."""
    found = {}
    for cell, owner in sorted(read_land(board.geometry, board.provinces).items()):
        found.setdefault(board.provinces[owner], []).append(cell)
    return {name: (cells[0], [cell - cells[0] for cell in cells]) for name, cells in found.items()}


def random_edit(rng, board):
    """The edited map, the borders that it should have, and the Provinces that may change."""
    one, kind = rng.choice(board.provinces), rng.choice(["add", "remove", "open", "close"])
    if kind == "add":
        after = editing.add(board, rng.choice(editing.sites(board)))
        [new] = {*after.provinces} - {*board.provinces}
        return after, borders(board) | {frozenset((new, p)) for p in after.neighbours[new]}, {new}
    if kind == "remove":
        return editing.remove(board, one), {b for b in borders(board) if one not in b}, {one}
    if kind == "close":
        pair = frozenset((one, other := rng.choice(board.neighbours[one])))
        return editing.close_border(board, one, other), borders(board) - {pair}, pair
    other = rng.choice([p for p, far in board.distances(one).items() if far == 2] or [one])
    pair = frozenset((one, other))
    return editing.open_border(board, one, other), borders(board) | {pair}, pair


@pytest.mark.parametrize("start", ["gull-rock", "star"])
def test_an_edit_changes_its_own_borders_and_land_and_no_other(start):
    board = lay_out(graphs.board(graphs.star(6))) if start == "star" else catalog.board(start)
    rng, made = Random(1), 0
    for _ in range(16):
        try:
            after, expected, touched = random_edit(rng, board)
        except InvalidRecord as refusal:
            assert re.search("no neighbour|not connected|border itself", str(refusal))  # noqa: PT017
            continue
        assert borders(Board.read(after.dump())) == expected
        old, new = shapes(board), shapes(after)
        rest = old.keys() - touched
        assert all(old[name][1] == new[name][1] for name in rest)
        assert len({new[name][0] - old[name][0] for name in rest}) == 1
        board, made = after, made + 1
    assert made >= 10


def test_a_closed_border_opens_again_as_land():
    board = catalog.board("gull-rock")
    for pair in board.borders[:5]:
        again = editing.open_border(editing.close_border(board, *pair), *pair)
        assert (borders(again), again.geometry.crossings) == (borders(board), [])


def test_a_lone_start_keeps_what_its_rival_leaves():
    assert first_shares(Board.read(LINE)) == {
        "Ash": 0.375,
        "Elm": 0.625,
        "Oak": 0.625,
        "Yew": 0.375,
    }


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        client.get(MAP).raise_for_status()
        client.post(f"{MAP}/import", json=LINE).raise_for_status()
        yield client


def agree(browser, route, **fields):
    token = browser.post(f"{MAP}/{route}", json=fields).json()["token"]
    browser.post(f"{MAP}/{route}", json=fields, params={"agreed": token}).raise_for_status()


def test_a_refused_edit_names_the_province_and_changes_nothing(browser):
    before = browser.get(f"{MAP}/export").text
    for edit, cause in [
        ({"do": "close", "province": "Ash", "other": "Elm"}, "Ash.* would have no neighbour"),
        ({"do": "close", "province": "Elm", "other": "Oak"}, "not connected.*Ash.*Oak"),
        ({"do": "close", "province": "Ash", "other": "Yew"}, "Ash.* does not border .*Yew"),
        ({"do": "remove", "province": "Oak"}, "Yew.* would have no neighbour"),
        ({"do": "remove", "province": "Oka"}, "no Province .*Oka.*Oak"),
        ({"do": "open", "province": "Ash", "other": "Ash"}, "Ash.* border itself"),
        ({"do": "open", "province": "Ash", "other": "Elm"}, "Ash.* already borders"),
        ({"do": "rename", "province": "Ash", "name": " elm "}, "already a Province called .*Elm"),
        ({"do": "rename", "province": "Ash", "name": " "}, "not blank"),
        ({"do": "rename", "province": "Ash", "name": "x" * 41}, "over 40 characters"),
        ({"do": "add", "at": [10**12, 0]}, "no room"),
    ]:
        answer = browser.post(f"{MAP}/edit", json=edit)
        assert answer.status_code == 400
        assert re.search(cause, answer.json()["detail"])
    assert browser.get(f"{MAP}/export").text == before


def test_the_editor_and_a_table_refuse_a_file_in_the_same_words(browser):
    parted = {"borders": [["Ash", "Elm"], ["Oak", "Yew"]]}
    editor = browser.post(f"{MAP}/import", json=parted)
    table = browser.post("/api/tables", json=table_order("colonise", (), map=parted))
    assert (editor.status_code, editor.json()) == (400, table.json())


def test_a_saved_map_is_offered_to_its_own_browser_and_can_be_played(browser, server):
    name = "<b>Ynys & Môn"
    renamed = browser.post(f"{MAP}/edit", json={"do": "rename", "province": "Ash", "name": name})
    assert name not in "".join(renamed.json()["regions"])
    browser.post(f"{MAP}/save", json={"name": name}).raise_for_status()
    browser.post(f"{MAP}/generate", json={"provinces": 7, "seed": 1}).raise_for_status()
    assert (
        Board.read(browser.get(f"{MAP}/export").json()).dump() == catalog.board("random:7:1").dump()
    )

    assert f"saved:{name}" in html.unescape(browser.get("/workshop/colonise/playtests").text)
    [url] = re.findall(
        r'value=":saved" data-url="([^"]*)"', browser.get("/games/colonise/new").text
    )
    file = browser.get(html.unescape(url)).json()
    made = browser.post("/api/tables", json=table_order("colonise", (), map=file)).json()
    assert [name, "Elm"] in browser.get(f"/api/tables/{made['id']}/record").json()["map"]["borders"]
    assert server.http.get(html.unescape(url)).status_code == 404

    agree(browser, "open", name=f"saved:{name}")
    agree(browser, "delete", name=name)
    assert ":saved" not in browser.get("/games/colonise/new").text
    assert browser.get(f"{MAP}/export").json() == file


def test_an_exported_map_comes_back_the_same_from_notepad(browser):
    text = browser.get(f"{MAP}/export").text
    agree(browser, "open", name="gull-rock")
    answer = browser.post(f"{MAP}/import", content=text.replace("\n", "\r\n").encode("utf-16"))
    assert {"format": 1, **answer.json()["map"]} == json.loads(text)


def test_a_game_without_a_map_has_no_editor(browser):
    assert browser.get("/workshop/nanoregent/map").status_code == 404


@pytest.mark.parametrize("game", ["colonise", "regency"])
@pytest.mark.parametrize("reverse", [True, False])
def test_each_share_of_the_map_is_shown_for_the_seat_that_gets_it(arrive, game, reverse):
    designer, star = arrive(game), {"borders": [["Hub", spoke] for spoke in "ABCD"]}
    designer.edit("set", f"{'colonise.' * (game == 'regency')}setup.reverse", str(reverse))
    tab = Tab(designer, "map")
    tab.press("import", file=json.dumps(star))

    match = crownlands.new_match("colonise", ["1", "2"], rules={"setup": {"reverse": reverse}})
    [first] = match.awaiting
    second = "1" if first == "2" else "2"
    assert f"Seat {first}: 80%, founds 1st" in words(tab.text)
    assert f"Seat {second}: 20%, founds 2nd" in words(tab.text)
    tincture = ["gules", "azure"][int(first) - 1]
    assert re.search(f'<g class="{tincture}"><rect x="[0-9.]+%" width="80.0%"', tab.text)


def test_a_map_is_played_and_playtested_with_the_rules_in_the_editor(designer):
    designer.edit("set", "tax.gold", "7")
    tab = Tab(designer, "map")
    assert json.loads(tab.data("order"))["rules"]["tax"] == {"gold": 7}
    key = json.loads(tab.data("playtest"))["rules"]
    assert "gold = 7" in designer.http.get(f"{designer.home}/rules/export?rules={key}").text

    designer.edit("set", "tax.gold", "-7")
    assert "Mend their errors first" in words(Tab(designer, "map").text)


def test_terrain_follows_its_province_through_every_edit():
    board = editing.paint(catalog.board("gull-rock"), ["Penmere", "Fernholm"], "marsh")
    board = editing.remove(editing.rename(board, "Penmere", "Bog"), "Fernholm")
    board = editing.close_border(board, "Bog", "Swanwold")
    board = editing.add(editing.open_border(board, "Bog", "Swanwold"), editing.sites(board)[0])
    assert board.terrain == {"Bog": "marsh"}
    assert editing.paint(board, ["Bog"], "plains").terrain == {}


def test_painted_terrain_is_saved_exported_and_imported(browser):
    paint = {"do": "paint", "provinces": ["Ash", "Oak"], "terrain": "<b>moor"}
    painted = browser.post(f"{MAP}/edit", json=paint, params={"brush": "<b>moor"})
    assert "<b>moor" not in "".join(painted.json()["regions"]).lower()
    browser.post(f"{MAP}/save", json={"name": "Moors"}).raise_for_status()
    file = browser.get(f"{MAP}/export", params={"saved": "Moors"}).text
    assert "terrain" not in browser.post(f"{MAP}/edit", json={"do": "clear"}).json()["map"]
    agree(browser, "open", name="gull-rock")
    again = browser.post(f"{MAP}/import", content=file).json()["map"]
    assert again["terrain"] == {"Ash": "<b>moor", "Oak": "<b>moor"}

    refused = browser.post(f"{MAP}/edit", json=paint | {"provinces": ["Oka"]})
    assert "Did you mean 'Oak'" in refused.json()["detail"]


@pytest.mark.parametrize("game", ["colonise", "regency"])
def test_the_editor_offers_and_places_the_terrain_of_the_rules(arrive, game):
    designer, rules = arrive(game), {"terrain": {"salt_flats": {}}}
    rules = {"colonise": rules} if game == "regency" else rules
    designer.http.post(f"{designer.home}/rules/import", json=rules).raise_for_status()
    tab = Tab(designer, "map")
    assert "salt_flats" in tab.design["terrain"].values()

    tab.press("select", brush="forest")
    offered = re.findall('data-terrain="([^"]*)"', tab.text)
    assert offered[:7] == [*TERRAINS, "salt_flats", "ruins"]
    tab.press("edit", do="clear")
    assert "all plains until you paint it" in words(tab.text)
    tab.press("edit", do="scatter")
    assert set(tab.design["terrain"].values()) == {*TERRAINS, "salt_flats"}
    tab.press("edit", do="paint", provinces=["Penstead"], terrain="ruins")
    assert "They refuse this map. The map has 'ruins', and the rules have no" in words(tab.text)


def test_a_designer_who_does_not_paint_sees_no_terrain(designer):
    tab = Tab(designer, "map")
    tab.press("select", province="Penstead")
    assert "terrain" not in tab.design
    assert "atlas-swatch" not in tab.text
