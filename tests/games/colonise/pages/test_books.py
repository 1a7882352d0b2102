"""The rulebook, How to play and the paper kit tell all that a ruleset uses, and no more."""

import html
import re

import httpx
import pytest

from crownlands.core.prose import title
from crownlands.games.colonise.presentation import sentences
from tests.games.colonise.rulesets import draw

ADDED = re.compile(r'id="(C(?:1[5-9]|2[01])\.\d)"')


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", markup.partition("<details")[0])).split())


def page(table, path):
    answer = table.server.http.get(f"/tables/{table.id}/{path}", headers=table.auth("spectator"))
    return answer.raise_for_status().text


def broken_links(markup):
    ids = re.findall(r' id="([^"]+)"', markup)
    return set(re.findall(r'<a href="#([^"]+)"', markup)) - set(ids)


def test_the_published_game_has_none_of_it_and_calls_its_scenery_scenery(server):
    table = server.table()
    assert "only scenery" in words(page(table, "how-to-play"))
    for path in ("rulebook", "how-to-play", "paper"):
        text = words(page(table, path)).lower()
        unused = ("terrain", "garrison", "faction", "upkeep", "victor", "speed", "team")
        assert [word for word in unused if word in text] == []


def test_a_designer_can_read_the_whole_system(server):
    assert "whole=1" in server.http.get("/games/colonise/rulebook").text
    book = server.http.get("/games/colonise/rulebook?whole=1").text
    lengths = {15: 1, 16: 5, 17: 7, 18: 7, 19: 4, 20: 3, 21: 2}
    assert ADDED.findall(book) == [f"C{c}.{n + 1}" for c in lengths for n in range(lengths[c])]
    assert broken_links(book) == set()


@pytest.mark.parametrize(
    ("rules", "added", "gone"),
    [
        ({"battle": {"winner_loss_percent": 30}}, ["C18.6"], "loses nothing"),
        ({"units": {"warrior": {"speed": 2}}}, ["C18.3", "C18.4"], "across one border."),
        ({"game": {"teams": 2}}, ["C19.2", "C19.3", "C19.4"], "only one realm is left"),
        ({"units": {"lord": {"upkeep": {"gold": 1}}}}, ["C18.5"], "The first two steps"),
        ({"victory": {"v": {"round": 9}}}, ["C20.1", "C20.2", "C20.3"], "complete). No move"),
    ],
)
def test_a_mechanic_brings_its_own_rules_and_mends_the_earlier_ones(server, rules, added, gone):
    book = page(server.table(rules=rules), "rulebook")
    assert ADDED.findall(book) == added
    assert gone in words(server.http.get("/games/colonise/rulebook").text)
    assert gone not in words(book)


def test_a_garrison_that_only_a_position_sets_out_has_its_rules(server):
    provinces = {"a": {"owner": "red"}, "c": {"owner": "blue"}}
    position = {"provinces": provinces, "garrisons": {"b": {"warrior": 1}}}
    table = server.table(map={"borders": [["a", "b"], ["b", "c"]]}, position=position)
    assert ADDED.findall(page(table, "rulebook")) == ["C16.3", "C16.4", "C16.5"]


def test_a_ruleset_has_books_of_its_own_that_lead_to_each_other(server):
    primer = server.http.get("/games/colonise/how-to-play?rules=preset:frontiers").text
    assert "atlas-swatch" in primer
    assert "only scenery" not in primer
    for path in ("rulebook", "paper"):
        link = re.search(f'href="({path}[^"]*)"', primer)[1]
        assert "upkeep" in server.http.get(f"/games/colonise/{link}").text.partition("<details")[0]
    assert server.http.get("/games/colonise/rulebook?rules=preset:none").status_code == 404


def test_a_draft_has_a_rulebook_though_it_names_provinces_of_another_map(server):
    rules = 'victory.pass = { holds = ["Far Gate"] }'
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:
        browser.get("/workshop/colonise/rules")
        browser.post("/workshop/colonise/rules/import", content=rules).raise_for_status()
        assert "by holding Far Gate" in browser.get("/games/colonise/rulebook?rules=draft").text


def test_a_designers_names_and_text_stay_text(server):
    rules = {
        "terrain": {"<u>": {"garrison": {"warrior": 1}}},
        "factions": {"<u>": {"text": "<u>"}},
        "bonuses": {"<u>": {"to": "defence", "add": 1, "when": {"owns": "castle"}}},
        "victory": {"<u>": {"round": 9, "text": "<u>"}},
    }
    table = server.table(rules=rules)
    for path in ("rulebook", "how-to-play", "paper"):
        assert "<u>" not in (markup := page(table, path))
        assert words(markup).count("<u>") >= 6


def test_a_kit_has_garrisons_allies_and_tracks_for_this_map(server):
    rules = {
        "game": {"max_seats": 4, "teams": 2},
        "terrain": {"ruins": {"garrison": {"archer": 8}}},
        "victory": {"dominion": {"share": 60, "turns": 2}},
    }
    board = {"borders": list(zip("abcdef", "bcdefg", strict=True)), "terrain": {"d": "ruins"}}
    table = server.table("Ann", "Bo", "Cy", "Di", rules=rules, map=board)

    assert "Garrison: 8 Archers" in words(page(table, "paper?part=board"))
    assert f"names them. 3Archer{' Archer' * 5} Markers" in words(
        page(table, "paper?part=counters")
    )
    allies = re.findall(r'Team (\d), with.*?aria-label="(\w+)"', page(table, "paper?part=realms"))
    assert allies == [("1", "Cy"), ("2", "Di"), ("1", "Ann"), ("2", "Bo")]
    assert "012345or more Claim 012You win" in words(page(table, "paper?part=victories"))


@pytest.mark.parametrize(("asked", "teams"), [("", ""), ("&teams=3", "123123"), ("&teams=5", "")])
def test_a_kit_may_be_ordered_in_teams_that_suit_its_players(server, asked, teams):
    kit = server.http.get(
        f"/games/colonise/paper?rules=preset:frontiers&players=6&part=realms{asked}"
    )
    assert "".join(re.findall(r"Team (\d), with", kit.raise_for_status().text)) == teams


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_each_book_names_everything_in_a_random_ruleset(server, seed):
    drawn = draw(seed)
    table = server.table(*drawn.seats, rules=drawn.rules, map=drawn.map)
    state = drawn.match().engine.field
    rules, lands = state.rules, {place.terrain for place in state.places}
    wanted = [*map(title, [*rules.units, *rules.buildings, *rules.problems, *rules.factions])]
    wanted += [title(name) for name in rules.terrain if name in lands]
    wanted += [sentences.victory(rules, name) for name in rules.victory]
    wanted += [sentences.faction(rules, name) for name in rules.factions]
    wanted += [sentences.condition(rules, each.only) for each in rules.units.values()]
    wanted += [sentences.condition(rules, each.only) for each in rules.buildings.values()]
    wanted += [
        sentences.bonus(rules, name)
        for name, bonus in rules.bonuses.items()
        if lands.intersection(bonus.when.get("terrain", lands))
    ]

    parts = "&part=".join(
        ["reference", *re.findall('id="part-(key|factions|victories)"', page(table, "paper?part="))]
    )
    for path in ("how-to-play", f"paper?part={parts}", "rulebook"):
        text = words(markup := page(table, path))
        assert [each for each in wanted if each not in text] == [], path
    assert broken_links(markup) == set()
