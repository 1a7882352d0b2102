"""Every page can be drawn in every state, and offers only what the engine accepts."""

import html
import json
import re
from random import Random

import pytest

import crownlands
from crownlands.games.colonise.bots import advisor
from crownlands.games.colonise.presentation.forecast import Forecaster
from tests.games.colonise.positions import LINE
from tests.online import data
from tests.servers import table_order

ROLL = {"by": "dice", "do": "roll"}
ODD_RULES = {
    "game": {"die": 8, "round_limit": 9, "max_seats": 5},
    "start": {"iron": 4, "gold": 40},
    "battle": {"compare": "attack"},
    "buildings": {"library": False, "forge": {"cost": {}, "turns": 3, "produces": {"iron": 1}}},
    "units": {"<i>ogre": {"role": "troop", "cost": {"iron": 1}, "attack": 9}, "lord": False},
    "problems": {"rust": {"faces": [1, 8], "lose_one_in": {"iron": 1, "troops": 7}}},
}


@pytest.mark.parametrize(
    ("seats", "order"),
    [
        (("<b>red", "blue"), {"map": "gull-rock", "rules": {"start": {"gold": 60, "food": 40}}}),
        (("a", "b", "c", "d", "e"), {"map": "random:9:1", "rules": ODD_RULES}),
    ],
)
@pytest.mark.slow
def test_clicking_at_random_meets_no_error_and_no_refusal(browser, seats, order):
    # Only typed dice are entered, so that the walk is the same on every run.
    order = table_order("colonise", seats, **order, dice="watcher")
    id = browser.post("/api/tables", json=order).json()["id"]
    rng, choice, made = Random(1), "", set()
    for _ in range(450):
        frame = browser.get(f"/tables/{id}/regions", params={"choice": choice}).raise_for_status()
        regions = frame.json()["regions"]
        assert "<b>red" not in "".join(regions)
        assert "<i>ogre" not in "".join(regions).lower()
        card, controls, pins = (
            next(region for region in regions if f'id="{name}"' in region)
            for name in ("orders", "controls", "pins")
        )
        offered = map(json.loads, data("moves", controls if rng.random() < 0.08 else card))
        offers = [m for m in offered if m[0].get("do") not in (None, "resign") and m != [ROLL]]
        if offers and rng.random() < 0.7:
            moves = rng.choice(offers)
            press = {"by": moves[0]["by"], "moves": moves}
            browser.post(f"/tables/{id}/moves", json=press).raise_for_status()
            made |= {move.get("standing", move)["do"] for move in moves}
        else:
            part = rng.choice([card, card, card, controls, pins, "".join(regions)])
            choice = rng.choice(data("select", part) or data("select", pins))
    assert made >= {"found", "build", "summon", "move", "end", "send", "queue", "govern"}
    for part in ("", "/log", "/rulebook", "/how-to-play", "?replay=1&step=3"):
        assert browser.get(f"/tables/{id}{part}").status_code == 200


def test_every_step_of_a_war_is_drawn_and_each_line_links_to_its_rule(browser):
    match = crownlands.new_match("colonise", ["red", "blue", "green"], seed=3, map="gull-rock")
    bot = crownlands.bot("colonise", "normal", seed=3)
    while not match.over:
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bot.choose(match.seen_by(seat)))
    id = browser.post("/tables", json=match.record()).json()["id"]
    for step in range(0, len(match.record()["moves"]), 5):
        answer = browser.get(f"/tables/{id}/regions", params={"step": step, "replay": 1})
        assert answer.json()["step"] == step
        assert "data-moves" not in answer.text
    linked = set(re.findall(r"rulebook#(C[\d.]+)", browser.get(f"/tables/{id}/log").text))
    rules = set(re.findall(r'id="(C[\d.]+)"', browser.get(f"/tables/{id}/rulebook").text))
    assert {"C8.2", "C9.4", "C10.1", "C11.2"} <= linked <= rules
    assert browser.get(f"/api/tables/{id}/record").json() == match.record() | {"table": {}}


def test_the_rulebook_has_the_tables_own_numbers_and_marks_rulings(browser):
    rules = {"siege": {"fortified_turns": 7, "cuts_off": False}, "tax": {"gold": 4}}
    id = browser.post("/api/tables", json=table_order("colonise", (), rules=rules)).json()["id"]
    own, standard = (
        browser.get(f"{at}/rulebook").text for at in (f"/tables/{id}", "/games/colonise")
    )
    for phrase in ("at least 7 (fortified)", "4 gold of tax", "it is not <i>cut off</i>"):
        assert phrase in own
        assert phrase not in standard
    assert '<span class="source ruling">our ruling: gold needs a source</span>' in standard


def text_at(browser, provinces, province=None, **red):
    position = {"provinces": provinces, "realms": {"red": red}}
    order = table_order("colonise", (), map=LINE, position=position)
    id = browser.post("/api/tables", json=order).raise_for_status().json()["id"]
    choice = f"turn=1.0.0&province={province}&tab=army" if province else ""
    regions = browser.get(f"/tables/{id}/regions", params={"choice": choice}).json()["regions"]
    return html.unescape(re.sub("<[^>]+>", "", "".join(regions)))


def held(owner, army=None, of=None, **buildings):
    troops = {"army": {"owner": of or owner, "units": {"warrior": army}}} if army else {}
    return {"owner": owner, "buildings": buildings, **troops}


@pytest.mark.parametrize(
    ("besiegers", "verdict"),
    [
        (3, "You lose a in 3 turns, unless you beat their army first."),
        (2, "too weak, and give up in round 1. They fall back to b, losing a Warrior."),
    ],
)
def test_a_rivals_siege_is_told_from_inside_the_walls(browser, besiegers, verdict):
    text = text_at(browser, {"a": held("red", besiegers, "blue", castle=1), "c": held("blue")}, "a")
    assert "blue’s siege" in text
    assert verdict in text
    assert f"It takes {besiegers + 1} troops in one army to break the siege." in text


@pytest.mark.parametrize(
    ("target", "gist"),
    [
        (held("blue", 1), "Attack and win"),
        (held("blue", 2), "Attack: a stand-off"),
        (held("blue", 3), "Attack and lose"),
        (held("blue", 1, castle=1), "Win, but no siege"),
        (held("blue", castle=1), "Too weak to besiege"),
    ],
)
def test_each_way_out_says_how_it_would_end(browser, target, gist):
    assert gist in text_at(browser, {"a": held("red", 2), "b": target}, "a")


def test_hints_warn_of_an_army_at_the_gates_and_spend_spare_gold_on_troops(browser):
    provinces = {"a": held("red", castle=1), "b": held("blue", 4)}
    text = text_at(browser, provinces, "a", gold=60, food=0)
    assert "A rival could attack there next turn with strength 4" in text
    assert "It stands in b, and would beat your best army 4 to 0." in text_at(
        browser, provinces, "a", **dict.fromkeys(("gold", "food", "wood", "stone"), 0)
    )
    assert re.search(r"Summon \d+ \w+\s*Costs .*; first buys .*food.* for \d+ gold", text)


def test_a_right_to_left_name_keeps_clear_of_the_number_after_it(browser):
    position = {"provinces": {"a": held("red"), "c": held("מלך")}}
    order = table_order("colonise", ("red", "מלך"), map=LINE, position=position, dice="watcher")
    id = browser.post("/api/tables", json=order).json()["id"]
    for move in ({"by": "red", "do": "end"}, {"by": "dice", "do": "roll", "faces": [2]}):
        browser.post(f"/api/tables/{id}/moves", json=move).raise_for_status()
    assert "\u2068מלך\u2069" in browser.get(f"/tables/{id}/log").text


def follow_hints(match, seat):
    for _ in range(200):
        hint = next(iter(advisor.hints(Forecaster(match.engine.field, {})).values()), None)
        if hint is None:
            return match.play({"by": seat, "do": "end"})
        for move in hint.moves:
            match.play(move)
    raise AssertionError("The hints never run out.")


def test_following_the_hints_is_legal_and_can_beat_the_computer():
    def wins(seed):
        match = crownlands.new_match("colonise", ["red", "blue"], seed=seed)
        bot = crownlands.bot("colonise", "normal", seed=seed)
        while not match.over and match.state()["round"] < 60:
            seat = match.awaiting[0]
            if seat == "dice":
                match.roll()
            elif seat == "red" and match.state()["phase"] == "act":
                follow_hints(match, seat)
            else:
                match.play(bot.choose(match.seen_by(seat)))
        return match.state()["winners"] == ["red"]

    assert any(wins(seed) for seed in range(12))


@pytest.mark.parametrize(
    ("seats", "verdict"),
    [
        (("red", "green:normal", "blue:normal"), "Defeat"),
        (("red", "green", "blue:normal"), "blue wins"),
        (("red", "green", "blue"), "blue wins"),
    ],
)
def test_the_end_screen_names_the_winner_unless_one_player_reads_it(browser, seats, verdict):
    position = {"provinces": {"a": held("red"), "c": held("blue")}}
    order = table_order("colonise", seats, map=LINE, position=position)
    id = browser.post("/api/tables", json=order).json()["id"]
    browser.post(f"/api/tables/{id}/moves", json={"by": "red", "do": "resign"}).raise_for_status()
    heading = re.search('<h2 id="verdict".*?</h2>', browser.get(f"/tables/{id}").text)[0]
    assert re.sub("<[^>]+>", "", heading) == verdict


def test_a_lost_sortie_warns_of_the_siege_and_the_heroes_left_behind(browser):
    besiegers = {"owner": "red", "units": {"archer": 1, "lord": 1, "marshal": 1}}
    provinces = {"a": held("red"), "b": held("blue") | {"army": besiegers}, "c": held("blue", 2)}
    text = text_at(browser, provinces, "b&to=c&u.archer=1")
    assert "It costs the whole party: an Archer." in text
    assert "This gives up your siege of b, and a Lord and a Marshal will be lost." in text


def test_a_siege_halts_the_countdown_of_a_building(browser):
    site = held("red", 3, "blue") | {"construction": {"building": "farm", "turns": 1}}
    order = table_order(
        "colonise",
        (),
        map=LINE,
        position={"provinces": {"a": site, "c": held("blue")}, "turn": "blue"},
    )
    id = browser.post("/api/tables", json=order).json()["id"]
    browser.post(f"/api/tables/{id}/moves", json={"by": "blue", "do": "buy", "resource": "wood"})
    shown = browser.get(
        f"/tables/{id}/regions", params={"choice": "turn=1.1.0&province=a", "step": 0}
    )
    assert "Ready 1 turn after the siege" in shown.text
