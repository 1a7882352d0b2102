"""Regency over HTTP: secrets stay secret, decrees are explained, and every page can be drawn."""

import html
import json
import re
from copy import deepcopy
from random import Random
from urllib.parse import urlencode

import httpx
import pytest

import crownlands
from crownlands.games.regency.engine.decrees import KINDS
from tests.games.nanoregent.pages.test_pages import card, data, page, post, regions_of
from tests.games.regency.pages.tables import MARCHES, WITH_GM
from tests.servers import Remote, table_order

PAGES = ("", "?replay=1&step=1", "/log", "/pages/chronicle", "/pages/chronicle.md")
ANNEX = card("Hidden claim", "annex", {"diplomacy": 3}, province="d")
INCITE = card("Hidden rising", "incite", {"diplomacy": 3}, target="blue", province="c")
AMBUSH = card("Raid", "ambush", {"might": 3}, target="red", province="b")


def opened(server, *seats, **order):
    return server.table(*seats, game="regency", **{**MARCHES, "dice": "watcher", **order})


def changed(**parts):
    position = deepcopy(MARCHES["position"])
    for key, changes in parts.items():
        position[key] |= changes
    return position


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def writing(table, *cards, active=0):
    """Red's page, with these fields in the draft of each card."""
    draft = {f"{n}.{key}": value for n, each in enumerate(cards) for key, value in each.items()}
    return regions_of(table, "red", drafts={"declare 1 red": draft | {"active": f"{active}."}})


def targets(markup):
    return re.findall(r'data-province="(\w+)" data-set=', markup)


def seal_button(markup):
    return re.search(r'<button id="seal"[^>]*>', markup)[0]


# Secrets


def shown(table, role):
    peeping = urlencode({"seat": "red", "asked": "court-declare-1", "sheet": "red"})
    texts = [table.get(role).text, post(table, role, "regions", choice=peeping).text]
    texts += [page(table, role, part) for part in PAGES]
    dice = table.read(role)["dice_hash"]
    return [text.replace(table.id, "").replace(dice, "") for text in texts]


def test_games_that_differ_in_a_sealed_decree_give_others_the_same_pages(server):
    tables = [opened(server) for _ in range(3)]
    for table, edicts in zip(tables, ([ANNEX], [INCITE], []), strict=True):
        table.play("red", "declare", edicts=edicts)
    for role in ("blue", "spectator", "dice"):
        assert shown(tables[0], role) == shown(tables[1], role) == shown(tables[2], role)
    for table, province in zip(tables, "dc", strict=False):
        assert re.search(f'data-province="{province}"[^>]*, sealed"', page(table, "red"))


def test_an_unrevealed_decree_stays_off_the_map_while_another_plays_out(server):
    tables = [opened(server, position=changed() | {"month": 2}) for _ in range(2)]
    for table, secret in zip(tables, (ANNEX, INCITE), strict=True):
        table.play("red", "declare", edicts=[secret])
        table.play("blue", "declare", edicts=[AMBUSH])
        table.play("blue", "reveal")
    for role in ("blue", "spectator"):
        assert shown(tables[0], role) == shown(tables[1], role)
    assert re.search('data-province="b"[^>]*; Ambush, revealed"', page(tables[0], "spectator"))


def test_at_one_screen_a_seal_is_on_the_map_only_while_its_curtain_is_lifted(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:
        browser.get("/")
        made = browser.post("/api/tables", json=table_order("regency", (), **MARCHES))
        table = Remote(server, made.json())
        table.play("red", "declare", edicts=[ANNEX])

        def marked(**choice):
            query = {"choice": urlencode(choice)}
            return "decreed" in browser.get(f"/tables/{table.id}", params=query).text

        assert marked(seat="red", asked="court-declare-1")
        assert not marked()
        assert not marked(seat="blue", asked="court-declare-1")


# Decrees


def test_each_decree_offers_only_its_valid_targets_and_has_a_scene_of_its_own(server):
    table = opened(server)
    pages = {name: writing(table, {"outcome": name}) for name in KINDS}
    assert {name: targets(each) for name, each in pages.items()} == {
        "levy": ["b"],
        "ambush": ["e"],
        "windfall": [],
        "bribe": ["e"],
        "improve": ["a"],
        "sap": [],
        "annex": ["d"],
        "incite": ["c"],
    }
    pages["story"] = writing(table, {"outcome": "story"})
    assert (
        len({re.search('<svg class="scene".*?</svg>', each, re.S)[0] for each in pages.values()})
        == 9
    )


def test_a_tap_on_the_map_completes_a_move_that_the_table_accepts(server):
    table, draft = opened(server), {"outcome": "improve", "p.science": "3"}
    unaimed = writing(table, draft)
    assert "Pick its Province on the map." in seal_button(unaimed)
    tap = json.loads(html.unescape(re.search(r'data-province="a" data-set="([^"]*)"', unaimed)[1]))
    aimed = writing(table, draft | {key.removeprefix("0."): value for key, value in tap.items()})
    assert "The Castle would rise to level 2" in aimed
    assert "98.8%to succeed: 80 rolls in 81" in words(aimed)
    (move,) = json.loads(data("moves", seal_button(aimed))[0])
    table.play("red", **move)
    assert table.view("red")["edicts"]["red"] == [
        card("Improve a", "improve", {"science": 3}, province="a", building="castle")
    ]


@pytest.mark.parametrize(
    ("draft", "explanation"),
    [
        (
            {"outcome": "sap"},
            "no valid target. It needs a rival’s Province that you are besieging.",
        ),
        ({"outcome": "annex"}, "It has no valid target: 2 gold short."),
        (
            {"outcome": "incite", "target": "blue", "province": "f", "p.diplomacy": "3"},
            "As things stand it would lapse: f is fortified.",
        ),
        (
            {"outcome": "bribe", "target": "blue", "province": "e", "p.commerce": "1"},
            "Its price is 3 Commerce, and you have 1 to spare.",
        ),
        ({"outcome": "incite", "province": "nowhere"}, "Pick its Province on the map."),
    ],
)
def test_a_decree_that_cannot_work_is_explained_before_it_is_sealed(server, draft, explanation):
    poor = {"stats": {"commerce": 1, "diplomacy": 3}}
    position = changed(realms={"red": {"gold": 6}}, countries={"red": poor})
    markup = writing(opened(server, position=position), draft)
    assert explanation in words(re.search(r'<article id="card-I".*</article>', markup, re.S)[0])


def test_annex_says_that_its_gold_is_spent_before_and_after_it_is_aimed(server):
    table, annex = opened(server), {"outcome": "annex", "p.diplomacy": "3"}
    for markup in (writing(table), writing(table, annex), page(table, "red", "/how-to-play")):
        assert "Unclaimed land becomes yours, and you spend 8 gold" in words(markup)
    aimed = writing(table, annex | {"province": "d"})
    assert "You would spend 8 gold, and gain d" in words(aimed)


def test_a_second_decree_may_count_on_the_first(server):
    table = opened(server, position=changed(realms={"red": {"gold": 6}}))
    annex = {"outcome": "annex", "province": "d", "p.diplomacy": "3"}
    markup = writing(table, {"outcome": "windfall", "p.commerce": "3"}, annex, active=1)
    assert targets(markup) == ["d"]
    assert "It lapses unless your earlier Edict succeeds first" in words(markup)


def test_house_rules_change_the_decrees_on_offer_and_in_the_books(server):
    rules = {"decrees": {"sap": False, "levy": {"amount": 2, "unit": "archer", "price": 1}}}
    table = opened(server, rules=rules)
    assert set(KINDS) - set(data("outcome", regions_of(table, "red"))) == {"sap"}
    assert "Gain 2 Archers there" in page(table, "red", "/how-to-play")
    book = words(page(table, "red", "/rulebook"))
    assert "Levy, for 1 Might." in book
    assert "Sap is not in play" in book


# The chronicle and the rulebook


def test_one_chronicle_tells_court_and_war_by_the_seats_names(server):
    table = opened(server)
    table.play("red", "declare", edicts=[INCITE | {"title": "<i>Rise</i> *now*"}])
    table.play("blue", "declare", edicts=[])
    table.play("red", "reveal")
    table.play("blue", "allow")
    table.play("dice", "roll", faces=[0, 0, 0, 0])
    table.play("dice", "roll", faces=[4])
    table.play("red", "move", **{"from": "b", "to": "e"})
    table.play("red", "narrate", entry=0, text="Bells rang.")
    for part in ("", "/pages/chronicle", "/pages/chronicle.md"):
        markup = page(table, "spectator", part)
        told = words(markup) if part != "/pages/chronicle.md" else markup
        if not part:
            assert told.count("red captured c from blue.") == 1
            assert "red met blue’s army in e, 4 to 4" in told
        assert "Bells rang." in told
        assert "Redland" not in markup
        assert "<i>Rise" not in markup


def test_every_link_in_the_rulebook_leads_to_a_rule_or_a_chapter(server):
    book = server.http.get("/games/regency/rulebook").text
    ids = re.findall(r' id="([^"]+)"', book)
    assert len(ids) == len(set(ids))
    assert {"R3.11", "C9.4", "N5.6", *re.findall('href="#([^"]+)"', book)} <= set(ids)


# Every page can be drawn


def test_a_fallen_ruler_watches_the_court_go_on(server):
    position = changed(provinces={"d": {"owner": "green"}}) | {"phase": "act", "turn": "green"}
    table = opened(server, "red", "blue", "green", position=position)
    table.play("green", "resign")
    fallen = regions_of(table, "green")
    assert "Your realm has fallen, but you may watch to the end." in words(fallen)
    assert not data("moves", fallen)
    assert "greenDefeated" in words(regions_of(table, "red"))


@pytest.mark.slow
def test_every_role_gets_its_page_all_through_a_game(server):
    seats, rules = ("red", "blue", "green"), {**WITH_GM, "colonise": {"game": {"round_limit": 2}}}
    table = opened(server, *seats, position=None, rules=rules)
    match = crownlands.new_match("regency", seats, seed=1, rules=rules, map=MARCHES["map"])
    bots = {seat: crownlands.bot("regency", "random", seed=n) for n, seat in enumerate(seats)}
    book = set(re.findall(r' id="([^"]+)"', page(table, "red", "/rulebook")))
    rng, stages, cited = Random(1), set(), set()
    while not match.over:
        seat = rng.choice(match.awaiting)
        for role in (seat, rng.choice(list(table.tokens))):
            markup = regions_of(table, role)
            stages |= set(data("stage", markup))
            cited |= set(re.findall('rulebook#([^"]+)"', markup))
        if (offered := data("select", markup)) and rng.random() < 0.4:
            regions_of(table, role, choice=rng.choice(offered))
        if seat == "dice":
            match.roll()
            move = match.record()["moves"][-1]
        else:
            match.play(move := bots[seat].choose(match.seen_by(seat)))
        table.play(seat, **move)
    assert stages >= {"setup", "hand", "reveal", "contest"}
    assert {rule[0] for rule in cited} >= {"C", "N"}
    assert cited <= book
    assert "after 2 months" in words(regions_of(table, "red"))
    for step in range(0, len(match.record()["moves"]), 9):
        assert "seek" in regions_of(table, "spectator", step=step, replay=True)
