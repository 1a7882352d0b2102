"""Where the rule editor meets the map editor."""

import html
import re

import pytest

from crownlands import catalog
from crownlands.core.maps.board import Board
from crownlands.lab.rules.cautions import cautions
from crownlands.lab.rules.validation import in_force
from tests.workshop.designer import Tab, words

WOODCRAFT = {"bonuses": {"woodcraft": {"to": "strength", "add": 1, "when": {"terrain": "forest"}}}}
MISSPELT = {"borders": [["Ash", "Elm"], ["Elm", "Oak"]], "terrain": {"Elm": "Forest"}}
BOTH_GAMES = pytest.mark.parametrize("game", ["colonise", "regency"])


def under(game, rules):
    return {"colonise": rules} if game == "regency" else rules


def paint_a_barrow(designer):
    """Adds the terrain to the rules, and gives the Map tab that has it on Penstead."""
    table = "colonise.terrain" if designer.game == "regency" else "terrain"
    designer.edit("add", table, "Barrow", "terrain").raise_for_status()
    tab = Tab(designer, "map")
    tab.press("edit", do="paint", provinces=["Penstead"], terrain="barrow")
    return tab


def links(tab):
    found = re.findall(r'href="([^"]*(?:playtests|new|paper)\?[^"]*)"', tab.text)
    return ["map=draft" in html.unescape(each) for each in found]


def can_play(tab):
    return " disabled" not in re.search(r'<button id="play"[^>]*>', tab.text)[0]


@BOTH_GAMES
def test_a_renamed_terrain_follows_onto_the_map_in_progress_but_not_a_saved_one(arrive, game):
    designer = arrive(game)
    tab = paint_a_barrow(designer)
    tab.press("save", name="Downs")
    path = "colonise.terrain.barrow" if game == "regency" else "terrain.barrow"
    designer.edit("rename", path, "Old Tomb").raise_for_status()

    before = tab.design["terrain"]
    after = {name: kind.replace("barrow", "old_tomb") for name, kind in before.items()}
    assert Tab(designer, "map").design["terrain"] == after != before
    saved = designer.http.get(f"{designer.home}/map/export", params={"saved": "Downs"})
    assert saved.json()["terrain"] == before
    assert "set aside" not in Tab(designer, "rules").text


def test_every_way_to_play_the_rules_uses_the_painted_map_unless_they_refuse_it(designer):
    paint_a_barrow(designer)
    tab = Tab(designer, "rules")
    assert links(tab) == [True] * 3

    tab.insist("open", name="preset:frontiers")
    assert "set aside. The map has 'barrow', and the rules have no such" in words(tab.text)
    assert "never apply" not in tab.text
    assert "1 caution" in tab.text
    assert (links(tab), can_play(tab)) == ([False] * 3, True)
    assert not can_play(Tab(designer, "map"))


def test_rules_that_name_a_province_are_playtested_on_an_island_that_has_it(designer):
    designer.post("rules/import", victory={"seat": {"holds": ["Penstead"]}}).raise_for_status()
    assert re.search(r"playtests\?[^>]*map=narrow-sea", Tab(designer, "rules").text)

    tab = Tab(designer, "map")
    tab.press("edit", do="rename", province="Penstead", name="Kingsgrave")
    said = "The rules name 'Penstead', and the map has no such Province."
    assert said in words(tab.text)
    tab = Tab(designer, "rules")
    assert said in words(tab.text)
    assert re.search(r"playtests\?[^>]*map=narrow-sea", tab.text)


def test_rules_are_compared_with_others_that_lack_a_terrain_of_the_map(designer):
    Tab(designer, "rules").insist("open", name="preset:frontiers")
    paint_a_barrow(designer)
    address = designer.start(map="draft", compare="standard", against="preset:frontiers", games=1)
    assert len(designer.figures(address)["variants"]) == 2
    assert "with plains for 'barrow' under Frontiers" in words(designer.state(address))


@BOTH_GAMES
def test_a_misspelt_terrain_is_cautioned_only_under_rules_that_use_terrain(arrive, game):
    said = "The map has 'Forest', and the rules have no such terrain. Did you mean 'forest'?"
    played, board = catalog.game(game), Board.read(MISSPELT)
    assert said in cautions(played, in_force(played, under(game, WOODCRAFT)), [board])
    assert cautions(played, in_force(played, None), [board]) == []

    designer = arrive(game)
    designer.post("rules/import", **under(game, WOODCRAFT)).raise_for_status()
    designer.post("map/import", **MISSPELT).raise_for_status()
    assert said in words(Tab(designer, "rules").text)
    assert said in words(Tab(designer, "map").text)


@BOTH_GAMES
def test_an_icon_that_does_not_exist_is_cautioned(arrive, game):
    units = {"archer": {"icon": "crosbow"}, "warrior": {"icon": "anchor"}, "lord": {"icon": "stag"}}
    rules, played = under(game, {"units": units}), catalog.game(game)
    said = "There is no icon 'crosbow', so Archer gets another."
    assert cautions(played, in_force(played, rules)) == [said]

    designer = arrive(game)
    designer.post("rules/import", **rules).raise_for_status()
    assert said in words(Tab(designer, "rules").text)
