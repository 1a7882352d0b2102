"""What a kit holds, and how its board and counters are shared among sheets."""

import html
import re
from collections import Counter as Tally

import httpx
import pytest

from crownlands.atlas import islands
from crownlands.atlas.draw.svg import MapSvg
from crownlands.web.paper import board, counters
from crownlands.web.paper.kit import FOOT, SIZES


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        client.get("/workshop/colonise/rules")
        yield client


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def kit(table, role="spectator", **query):
    path = f"/tables/{table.id}/paper"
    answer = table.server.http.get(path, params=query, headers=table.auth(role))
    return answer.raise_for_status().text


def chits(markup):
    """How many there are with each owner and wording."""
    found = re.findall(r'<li class="chit(?: owned (\w+))?[^>]*>(.*?)</li>', markup)
    return Tally((owner, words(face)) for owner, face in found)


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
@pytest.mark.parametrize("island", islands.NAMES)
def test_a_tiled_board_takes_the_fewest_sheets_on_which_counters_fit(island, size):
    map_svg = MapSvg(islands.island(island))
    tiling = board.best_tiling(map_svg, size, board.MOST_SHEETS)
    smaller = board.best_tiling(map_svg, size, tiling.sheets - 1)

    apart = board.spacing(map_svg)
    assert smaller.scale(map_svg) * apart < 4 * counters.SIDE + 2 <= tiling.scale(map_svg) * apart
    assert board.best_tiling(map_svg, size, 1).sheets == 1


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_every_counter_is_set_out_once_and_no_sheet_is_overfull(size):
    trays = [
        counters.Tray(f"{count}", "", [counters.PaperCounter(f"{count} {n}") for n in range(count)])
        for count in (1, 13, 14, 0, 130, 500, 27)
    ]
    sheets = list(counters.set_out(trays, size))

    placed = [each for sheet in sheets for tray in sheet for each in tray.counters]
    assert placed == [each for tray in trays for each in tray.counters]
    for sheet in sheets:
        rows = sum(-(-len(tray.counters) // counters.ACROSS) for tray in sheet)
        assert len(sheet) * counters.HEADING + rows * counters.SIDE <= size.height - FOOT


def test_each_seat_has_counters_for_the_units_of_its_table_alone(server):
    units = {"lord": False, "ogre": {"role": "hero", "cost": {}, "limit": 2}}
    table = server.table("Ann", "Bo", rules={"units": units}, map="gull-rock")
    found = chits(kit(table, part="counters"))

    for owner in ("gules", "azure"):
        assert (found[owner, ""], found[owner, "Ogre"], found[owner, "Marshal"]) == (12, 2, 1)
        assert (found[owner, "Warrior"], found[owner, "5 Archer"]) == (6, 2)
    assert (found["", "Castle 1 2 3"], found["", "Walls"], found["", "Gold"]) == (12, 12, 4)
    assert not [face for owner, face in found if owner == "vert" or "Lord" in face]


def test_a_realm_sheet_starts_with_the_bonus_for_moving_later(server):
    text = words(kit(server.table("a", "b", "c", rules={"start": {"food": 7}}), part="realms"))
    assert re.findall(r"Food Start with (\d+)", text) == ["7", "9", "11"]


def test_cards_and_the_reference_have_the_tables_own_prices_and_odds(server):
    rules = {"price": {"territory": 7}, "edicts": {"takes": []}, "roll": {"dice": 1}}
    text = words(kit(server.table(game="nanoregent", rules=rules)))

    assert text.count("Gain 1 Territory Burns 7 points You gain 1 Territory. Title") == 2
    assert "Gain 1 Territory 7 points You gain 1 Territory. Gain 1 Resource" in text
    assert " 1 100% 67% 33% 11% 0% 0% 0% 2 " in text


def test_regency_has_a_card_for_each_decree_in_force_and_no_holdings(server):
    rules = {"decrees": {"sap": False, "levy": {"price": 4, "amount": 2}}}
    text = words(kit(server.table(game="regency", rules=rules), part=["cards", "countries"]))

    assert text.count("Levy Burns 4 Might Gain 2 Warriors there, free.") == 2
    assert text.count("below its top level. Title Province Building Points, up to 5") == 2
    assert not re.search("Sap|Territory|Holdings", text)


def test_a_tables_kit_is_the_same_for_everyone_whatever_is_sealed(server):
    position = {"countries": {seat: {"stats": {"might": 3}} for seat in ("red", "blue")}}
    table = server.table(game="nanoregent", position=position)
    before = kit(table)
    edict = {"title": "A secret", "points": {"might": 2}, "outcome": "territory"}
    table.play("red", "declare", edicts=[edict])

    assert kit(table, "red") == kit(table, "blue") == before
    assert server.http.get(f"/tables/{table.id}/paper").status_code == 401


def test_the_workshop_prints_the_rules_and_the_map_being_edited(browser):
    edit = {"do": "set", "path": ["siege", "fortified_turns"], "text": "5"}
    browser.post("/workshop/colonise/rules/edits", json={"edits": [edit]}).raise_for_status()
    rename = {"do": "rename", "province": "Larkholt", "name": "<Newland>"}
    regions = browser.post("/workshop/colonise/map/edit", json=rename).json()["regions"]
    pages = [browser.get(f"/workshop/colonise/{tab}").text for tab in ("rules", "map")]
    (link,) = {
        html.unescape(re.search(r'href="([^"]*/paper[^"]*)"', page)[1])
        for page in (*pages, "".join(regions))
    }
    text = words(browser.get(link).text)

    assert "At 5 , or 1 with no defence" in text
    assert "<Newland>" in text
    assert "Larkholt" not in text


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_how_to_play_leads_to_a_kit(browser, game):
    assert 'href="paper"' in browser.get(f"/games/{game}/how-to-play").text
    assert 'aria-label="Reference"' in browser.get(f"/games/{game}/paper?part=reference").text


def test_a_small_map_is_offered_no_more_players_than_it_has_provinces(browser):
    browser.post("/workshop/colonise/map/import", json={"borders": [["a", "b"]]}).raise_for_status()
    page = browser.get("/games/colonise/paper?map=draft&players=3&part=realms").text
    assert page.count('aria-label="Realm sheet"') == 2


@pytest.mark.parametrize(
    ("query", "status", "reason"),
    [
        ("paper=a3", 400, "paper: Input should be 'a4' or 'letter'"),
        ("part=bord", 400, "no part"),
        ("players=9", 400, "players: "),
        ("rules=saved:gone", 404, "no such ruleset"),
        ("map=saved:gone", 404, "no such map"),
        ("map=saved:", 404, "no such map"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(browser, query, status, reason):
    answer = browser.get(f"/games/colonise/paper?{query}")
    assert answer.status_code == status
    assert reason in answer.json()["detail"]
