"""The pages offer Colonise's `balanced` first, while the API and Python keep the standard rules."""

import html
import json
import re

import pytest

import crownlands
from crownlands import catalog, setups
from tests.servers import table_order

COLONISE = catalog.game("colonise")


def table_of(browser, order):
    return browser.post("/api/tables", json=order).raise_for_status().json()["id"]


def rules_at(browser, table):
    return setups.ruleset(COLONISE, browser.get(f"/api/tables/{table}/record").json()["rules"])


@pytest.mark.parametrize(
    ("game", "offered"),
    [
        ("colonise", ["balanced", "default"]),
        ("nanoregent", ["default", "balanced"]),
        ("regency", ["default", "balanced"]),
    ],
)
def test_the_form_chooses_the_preset_that_it_puts_first(browser, game, offered):
    radios = re.findall(
        r'name="rules" value="(\w+)"([^>]*)', browser.get(f"/games/{game}/new").text
    )
    assert [name for name, _ in radios[:2]] == offered
    assert [name for name, rest in radios if rest.endswith(" checked")] == offered[:1]


def test_every_one_click_game_uses_it_and_keeps_its_own_rules(browser):
    found = re.findall('data-(?:order|start)="([^"]*)"', browser.get("/").text)
    orders = [json.loads(html.unescape(each)) for each in found]
    colonise = [order for order in orders if order["game"] == "colonise"]
    assert len(colonise) == 4
    for order in colonise:
        assert rules_at(browser, table_of(browser, order)) == setups.ruleset(COLONISE, "balanced")
    months = {order["rules"]["end"]["months"] for order in orders if order["game"] == "nanoregent"}
    assert months == {12}


def test_the_api_and_python_keep_the_standard_rules(browser):
    table = table_of(browser, table_order("colonise", ("red", "blue")))
    assert rules_at(browser, table) == catalog.default_rules(COLONISE)
    record = crownlands.new_match("colonise", ["red", "blue"]).record()
    assert setups.ruleset(COLONISE, record["rules"]) == catalog.default_rules(COLONISE)


@pytest.mark.parametrize("book", ["how-to-play", "rulebook"])
def test_the_books_on_home_have_the_numbers_of_the_game_that_home_starts(browser, book):
    text = browser.get(f"/games/colonise/{book}").text
    assert "The Balanced rules for new tables" in text
    assert "15, instead of 5" in text
    assert "15 defence" in text
