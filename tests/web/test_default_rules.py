"""People begin on the rules that suit their table. The API and Python keep the standard ones."""

import html
import json
import re

import pytest

import crownlands
from crownlands import catalog, defaults, setups
from crownlands.core.rulesets import differences
from crownlands.core.suggestions import PlayerCounts
from crownlands.terminal.starting import PlayOptions, order_for
from tests.online import LAND, words
from tests.servers import table_order

GAMES = ("colonise", "nanoregent", "regency")
NANOREGENT = catalog.game("nanoregent")


def orders(browser, path, game):
    found = re.findall('data-(?:order|start)="({[^"]*)"', browser.get(path).text)
    return [o for o in map(json.loads, map(html.unescape, found)) if o["game"] == game]


def rules_at(browser, order):
    table = browser.post("/api/tables", json=order).raise_for_status().json()["id"]
    record = browser.get(f"/api/tables/{table}/record").json()
    return setups.ruleset(catalog.game(order["game"]), record["rules"])


def on_the_form(browser, game, seats, **filled):
    answer = browser.post(f"/games/{game}/rules", json={"seats": seats, **filled})
    return answer.raise_for_status().json()["rules"]


@pytest.mark.parametrize("name", GAMES)
def test_home_the_form_the_terminal_and_the_workshop_begin_on_the_same_rules(browser, name):
    game, (home, *levels) = catalog.game(name), orders(browser, "/", name)
    [workshop] = orders(browser, f"/workshop/{name}/rules", name)
    ways = {
        "form": on_the_form(browser, name, home["seats"]),
        "terminal": order_for(game, PlayOptions()).rules,
        "workshop": rules_at(browser, workshop),
        **{f"level {n}": level["rules"] for n, level in enumerate(levels)},
    }
    begun = rules_at(browser, home)
    assert begun != catalog.default_rules(game)
    assert {way: differences(begun, rules) for way, rules in ways.items()} == {w: {} for w in ways}


@pytest.mark.parametrize(
    ("seats", "people", "gm", "preset", "foreign"),
    [
        (2, 2, False, "balanced", "opponent"),
        (2, 1, True, "balanced", "any"),
        (3, 2, False, "saga", "opponent"),
        (3, 3, False, "saga", "any"),
        (4, 1, False, "saga", "opponent"),
        (4, 3, False, "saga", "opponent"),
        (5, 4, False, "saga", "any"),
    ],
)
def test_the_rules_suit_the_seats_and_who_can_judge(seats, people, gm, preset, foreign):
    picked = defaults.rules_for(NANOREGENT, PlayerCounts(seats, people, gm), "default")
    rules = picked.rules
    assert (picked.preset, rules["aspects"]["foreign"]) == (preset, foreign)
    assert (rules["table"]["gm"], bool(picked.notes)) == (gm, foreign == "opponent")
    regency = defaults.rules_for(catalog.game("regency"), PlayerCounts(seats, people, gm))
    assert regency.preset == "balanced"
    assert regency.rules["nanoregent"]["aspects"]["foreign"] == foreign


@pytest.mark.parametrize(
    ("chosen", "foreign"),
    [
        ("literal", "opponent"),
        ({"aspects": {"foreign": "any"}}, "any"),
        ({"Table": {"GM": True}}, "any"),
    ],
)
def test_chosen_rules_have_the_last_word_on_what_they_name(chosen, foreign):
    rules = defaults.rules_for(NANOREGENT, PlayerCounts(2, 1), chosen).rules
    assert rules["aspects"]["foreign"] == foreign
    assert rules["edicts"]["takes"]


def test_land_cannot_be_bought_with_every_rivals_aspects_at_homes_table(browser):
    order = orders(browser, "/", "nanoregent")[0]
    seats = [seat["name"] for seat in order["seats"]]
    position = {"countries": dict.fromkeys(seats, LAND | {"aspects": {"Proud": 3}})}
    made = browser.post("/api/tables", json=order | {"position": position}).json()
    points = {f"{rival}:Proud": 1 for rival in seats[1:]}
    move = {
        "do": "declare",
        "edicts": [{"title": "Ours", "outcome": "territory", "points": points}],
    }
    token = {"Authorization": f"Bearer {made['tokens'][seats[0]]}"}
    answer = browser.post(f"/api/tables/{made['id']}/moves", json=move, headers=token)
    assert "neither your own Aspect nor your opponent’s" in answer.json()["detail"]


def test_the_next_episode_keeps_what_was_chosen_and_fits_the_rest_to_its_players(browser):
    order = table_order("nanoregent", ("red", "blue", "green"))
    values = {"end.months": 1, "renew.relief": 4}
    order["rules"] = on_the_form(browser, "nanoregent", order["seats"], values=values)
    order["position"] = {"countries": dict.fromkeys(("red", "blue", "green"), LAND)}
    made = browser.post("/api/tables", json=order).json()
    for seat in ("red", "blue", "green"):
        token = {"Authorization": f"Bearer {made['tokens'][seat]}"}
        move = {"do": "declare", "edicts": []}
        browser.post(f"/api/tables/{made['id']}/moves", json=move, headers=token)
    form = browser.get(f"/tables/{made['id']}/next").text
    offers = re.findall(r'value="(\w+)" data-changes="[^"]*" data-carried="([^"]*)"', form)
    carried = {name: json.loads(html.unescape(each)) for name, each in offers}
    assert (carried["unchanged"], carried["literal"]) == (values, {"end.months": 1})

    def changes(seats):
        rules = on_the_form(browser, "nanoregent", seats, carried=carried["unchanged"])
        return differences(order["rules"], rules)

    assert changes([{"name": "red"}, *({"name": n, "invite": True} for n in "ab")]) == {}
    duel = defaults.rules_for(NANOREGENT, PlayerCounts(2, 2), values=values).rules
    assert changes(order["seats"][:2]) == differences(order["rules"], duel)
    assert duel["edicts"]["takes"] == []

    id = browser.post(f"/tables/{made['id']}/next", json=order).json()["id"]
    assert browser.get(f"/tables/{made['id']}/next").headers["location"] == f"/tables/{id}"


@pytest.mark.parametrize("game", GAMES)
def test_the_api_and_python_keep_the_standard_rules(browser, game):
    standard = catalog.default_rules(catalog.game(game))
    assert rules_at(browser, table_order(game, ("red", "blue"))) == standard
    record = crownlands.new_match(game, ["red", "blue"]).record()
    assert setups.ruleset(catalog.game(game), record["rules"]) == standard


@pytest.mark.parametrize("book", ["how-to-play", "rulebook"])
def test_the_books_have_the_numbers_of_homes_game_and_end_with_what_differs(browser, book):
    text, _, differing = browser.get(f"/games/colonise/{book}").text.partition("<details")
    assert "15 defence" in words(text)
    assert "instead of 5" not in text
    assert "15, instead of 5" in differing


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"seats": [{"name": "Ann"}, {"name": "ann"}]}, "'Ann' and 'ann'"),
        ({"map": {"borders": [["Ash", "Elm"], ["elm", "Oak"], ["Oak", "Ash"]]}}, "'Elm' and 'elm'"),
    ],
)
def test_a_new_table_names_its_look_alikes(browser, order, cause):
    answer = browser.post("/api/tables", json=table_order("regency", ()) | order)
    assert cause in answer.json()["detail"]


def test_a_country_cannot_be_founded_under_a_rivals_name(server):
    table, match = server.table(game="nanoregent"), crownlands.new_match("nanoregent")
    move = crownlands.bot("nanoregent", "easy", seed=1).choose(match.seen_by("red"))
    fields = {key: move[key] for key in ("stats", "holdings", "aspects")}
    table.play("red", "setup", **fields, name="France")
    assert "is called 'France'" in table.send("blue", "setup", **fields, name="FRANCE").text
    table.play("blue", "setup", **fields, name="Spain")
