"""The table under chapters 15 to 21: what it shows, and that it offers only legal moves."""

import html
import json
import re
from random import Random
from urllib.parse import urlencode

import pytest

from crownlands.core.match import refusal
from crownlands.games.colonise.standing import table as standing
from tests.games.colonise import rulesets
from tests.games.colonise.positions import FACING
from tests.games.colonise.presentation.scenes import KNIGHTS, ROAD, WONDER, game, held, war
from tests.online import Person, data, done, words
from tests.servers import table_order

ODD = "<b>odd one"
FOUR = ("red", "blue", "green", "amber")


class Page:
    """An imported table, whose seats are all played at one screen."""

    def __init__(self, browser, match):
        self._browser = browser
        self.id = browser.post("/tables", json=match.record()).raise_for_status().json()["id"]

    def regions(self, choice="", **query):
        answer = self._browser.get(f"/tables/{self.id}/regions", params={"choice": choice, **query})
        regions = answer.raise_for_status().json()["regions"]
        return {re.search('id="(.+?)"', region)[1]: region for region in regions}

    def text(self, region, choice="", **query):
        shown = self.regions(f"turn=1.0.0&{choice}", **query)[region]
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", shown)).split())

    def play(self, *moves):
        for move in moves:
            self._browser.post(f"/api/tables/{self.id}/moves", json=move).raise_for_status()


def crawl(page, match, rng, most):
    """Follows selections at random, checks every move on offer, and gives all that was drawn."""
    waiting, done, drawn = [""], set(), []
    while waiting and len(done) < most:
        done.add(choice := waiting.pop())
        regions = page.regions(choice)
        drawn += regions.values()
        for moves in map(json.loads, data("moves", regions["orders"] + regions["race"])):
            trial = match.copy()
            for move in moves:
                if move["do"] == "orders":
                    standing.revised(trial.seen_by(move["by"]), {}, move["standing"])
                    continue
                assert refusal(trial, move) is None
                trial.play(move)
        near, far = data("select", regions["orders"]), data("select", "".join(regions.values()))
        waiting = [each for each in (*far, *waiting) if each not in done]
        rng.shuffle(waiting)
        waiting += [each for each in rng.sample(near, min(1, len(near))) if each not in done]
    return "".join(drawn)


@pytest.mark.slow
def test_every_part_is_drawn_under_random_rulesets_and_offers_only_legal_moves(browser):
    drawn = ""
    for seed in range(5, 11):
        rng, fresh, match = Random(seed), rulesets.draw(seed).match(), war(seed)
        drawn += crawl(Page(browser, fresh), fresh, rng, 4)
        page = Page(browser, match)
        drawn += crawl(page, match, rng, 16)
        drawn += "".join(page.regions(f"turn=1.0.0&panel={p}")["orders"] for p in ("realms", "buy"))
        state = match.engine.field
        for origin, _ in state.armies(state.turn)[:1]:
            for goal in state.board.neighbours[origin.name]:
                march = urlencode({"turn": "1.0.0", "province": origin.name, "to": goal})
                drawn += page.regions(march)["orders"]
        while not match.over:
            seat = match.awaiting[0]
            match.roll() if seat == "dice" else match.play({"by": seat, "do": "resign"})
        drawn += "".join(Page(browser, match).regions().values())
    parts = (
        "factions",
        "land",
        "forecast",
        "ledger",
        "scores",
        "standing",
        "team-mark",
        "fortunes",
    )
    assert [part for part in parts if not re.search(rf'class="[^"]*\b{part}\b', drawn)] == []


def test_the_published_game_shows_none_of_it(browser):
    id = browser.post("/api/tables", json=table_order("colonise", (), **FACING)).json()["id"]
    for choice in ("province=a", "province=b", "panel=buy", "panel=realms", "panel=income"):
        answer = browser.get(f"/tables/{id}/regions", params={"choice": f"turn=1.0.0&{choice}"})
        shown = "".join(answer.json()["regions"])
        assert re.search('id="race"[^>]* hidden', shown)
        assert not re.search("(?i)plains|upkeep|garrison|faction|team|ledger|to win", shown)


def test_a_designers_names_stay_text(browser):
    rules = {
        "terrain": {ODD: {"garrison": {"warrior": 1}}},
        "factions": {ODD: {"text": ODD}},
        "bonuses": {ODD: {"to": "strength", "add": 1, "when": {"terrain": ODD}}},
        "victory": {ODD: {"share": 10, "turns": 3}},
    }
    provinces = {"a": held("red", warrior=3), "c": held("blue")}
    position = {"garrisons": {"b": {"warrior": 1}}, "factions": {"red": ODD}}
    page = Page(browser, game(rules, provinces, terrain={"b": ODD}, **position))
    for choice in ("province=b", "province=a&to=b", "panel=realms"):
        assert "<b>odd" not in "".join(page.regions(f"turn=1.0.0&{choice}").values()).lower()
        assert ODD in page.text("orders", choice).lower()


def test_a_card_says_what_its_land_gives_and_why_a_building_is_forbidden(browser):
    timber = {"to": "income", "resource": "wood", "add": 1, "when": {"terrain": "forest"}}
    rules = {
        "bonuses": {"timber": timber, "sawmills": timber | {"when": {"building": "woodcutter"}}},
        "buildings": {"farm": {"only": {"terrain": "plains"}}, "mine": {"limit": 1}},
    }
    provinces = {"a": held("red"), "b": held("red") | {"buildings": {"mine": 1}}, "e": held("blue")}
    page = Page(browser, game(rules, provinces, terrain={"a": "forest", "c": "forest"}))
    card = page.text("orders", "province=a&tab=build")
    assert "Forest Gives 1 gold, 1 wood a turn" in card
    assert "1 wood a turn · +1 wood (Sawmills)" in card
    assert re.search("Farm .* That needs plains; a is forest. Mine .* only 1 Mine", card)
    assert "Forest Would give 1 gold, 1 wood a turn" in page.text("orders", "province=c")
    assert "Tax +2 gold Mine +1 stone Timber +1 wood" in page.text("orders", "panel=buy")


def test_a_fast_army_may_choose_the_way_that_it_retreats_by(browser):
    provinces = {"a": held("red", knight=2, warrior=1), "d": held("blue", warrior=5)}
    borders = [["a", "b"], ["a", "c"], ["b", "d"], ["c", "d"]]
    page = Page(browser, game(KNIGHTS, provinces, borders=borders))
    assert data("to", page.regions("turn=1.0.0&province=a&tab=army")["pins"]) == ["b", "c", "d"]
    for back in "bc":
        choice = f"province=a&to=d&back={back}"
        ((move,),) = map(json.loads, data("moves", page.regions(f"turn=1.0.0&{choice}")["orders"]))
        assert (move["via"], move["units"]) == ([back], {"knight": 2})
        assert f"Those who turn back stop in {back}." in page.text("orders", choice)
    assert "Too slow to go so far: a Warrior." in page.text("orders", "province=a&to=d")
    page.play(move)
    assert 'class="march"' in page.regions(step=1, replay=1)["arrow"]


@pytest.mark.parametrize(("compare", "figures"), [("troops", "3"), ("attack", "3 6")])
def test_a_garrison_shows_its_attack_only_where_battles_compare_it(browser, compare, figures):
    provinces, garrisons = {"a": held("red"), "e": held("blue")}, {"c": {"warrior": 3}}
    page = Page(browser, game({"battle": {"compare": compare}}, provinces, garrisons=garrisons))
    assert " ".join(re.findall(r"\d+", page.text("pins"))) == figures


def test_a_rewind_takes_back_a_desertion_and_a_claim_for_everyone(server):
    rules = WONDER | {"game": {"teams": 2}, "units": {"warrior": {"upkeep": {"food": 1}}}}
    rules["problems"] = dict.fromkeys(("plague", "bandits", "storm"), False)
    provinces = {
        "a": held("red"),
        "c": held("green"),
        "e": held("blue", warrior=4) | {"buildings": {"wonder": 1}},
    }
    order = {"rules": rules, "map": {"borders": ROAD}, "position": {"provinces": provinces}}
    host = Person(server).host("colonise", "red", "blue:guest", "green", **order)
    guest = host.seats("blue")
    people = host, guest, host.admits("spectator")

    def seen():
        regions = [done(each.get("/regions"))["regions"] for each in people]
        races = [words(next(r for r in each if 'id="race"' in r)) for each in regions]
        return guest.view(), races

    before = seen()
    host.play("end", by="red")
    after = view, races = seen()
    assert view["claims"] == {"blue": {"glory": 1}}
    assert view["provinces"]["e"]["army"]["units"] == {"warrior": 3}
    assert [race.split(" by Glory next turn")[0] for race in races] == [
        "blue wins",
        "You win",
        "blue wins",
    ]
    host.rewind(1)
    guest.answer("agree")
    assert seen() == before
    host.play("end", by="red")
    assert seen() == after


def test_one_press_buys_what_would_keep_troops_from_deserting(browser):
    rules = {"units": {"warrior": {"upkeep": {"food": 1}}}}
    page = Page(browser, game(rules, {"a": held("red", warrior=4), "e": held("blue")}))
    assert page.text("race").startswith("1 of red ’s troops deserts next turn.")
    assert "a Warrior in a will desert. Buy 2 food for 6 gold" in page.text("race")
    assert "−1" in page.text("pins")
    assert "+0 −4 upkeep" in page.text("stock")
    page.play(*json.loads(data("moves", page.regions()["race"])[0]))
    assert page.text("race") == ""


def test_a_hint_to_buy_has_its_gold_button_on_every_tab(browser):
    rules = {"units": {"warrior": {"upkeep": {"food": 1}}}}
    position = {"a": held("red", warrior=4), "e": held("blue")}
    page = Page(browser, game(rules, position))
    assert page.text("prompt").startswith("Buy 2 food")
    for tab in ("army", "build", "summon"):
        drawn = "".join(page.regions(f"turn=1.0.0&province=a&tab={tab}").values())
        [button] = re.findall('<button id="advised"[^>]*>', drawn)
        assert [move["do"] for move in json.loads(data("moves", button)[0])] == ["buy"]


def test_no_purchase_is_offered_that_would_leave_other_upkeep_unpaid(browser):
    rules = {"units": {"warrior": {"upkeep": {"food": 1, "gold": 2}}}}
    page = Page(browser, game(rules, {"a": held("red", warrior=4), "e": held("blue")}))
    assert page.text("race").endswith("will desert.")


@pytest.mark.parametrize(("gold", "offered"), [(5, True), (6, False)])
def test_no_purchase_is_offered_that_would_forfeit_a_victory(browser, gold, offered):
    rules = {"units": {"warrior": {"upkeep": {"food": 1}}}}
    rules["victory"] = {"hoard": {"stock": {"gold": gold}, "turns": 2}}
    page = Page(browser, game(rules, {"a": held("red", warrior=4), "e": held("blue")}))
    assert ("Buy 2 food for 6 gold" in page.text("race")) == offered


def test_a_team_is_warned_of_and_crowned_together(browser):
    rules = {"game": {"teams": 2}, "victory": {"dominion": {"share": 60}}}
    provinces = dict(zip("abcde", map(held, (*FOUR, "blue")), strict=True))
    match = game(rules, provinces, FOUR)
    page = Page(browser, match)
    assert "Ways to win" in page.regions("turn=an earlier one&panel=realms")["orders"]
    race = page.text("race")
    assert "blue’s team wins by Dominion next turn. To stop it, besiege 1 of their" in race
    assert race.endswith("red green blue amber Dominion 2/3 in 1 turn")
    match.play({"by": "red", "do": "end"})
    match.play({"by": "dice", "do": "roll", "faces": [6]})
    finale = Page(browser, match).text("finale", "panel=realms")
    assert re.match("Team 2 wins .*blue and amber rule .* by Dominion", finale)


@pytest.mark.parametrize(("face", "told"), [(6, "It brought 4 food."), (2, "but took 3 gold.")])
def test_good_fortune_reads_as_good_news(browser, face, told):
    rules = WONDER | {"problems": {"harvest": {"faces": [2, 6], "gain": {"food": 4}}}}
    match = game(rules, {"a": held("red"), "e": held("blue")}, phase="roll")
    match.play({"by": "dice", "do": "roll", "faces": [face]})
    page = Page(browser, match)
    assert told in page.text("log")
    assert ("roll welcome" in page.regions()["log"]) == (face == 6)
