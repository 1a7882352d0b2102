"""Every page can be drawn in every state, and offers only what the engine accepts."""

import html
import json
import re
from random import Random

import httpx
import pytest

import crownlands
from tests.servers import table_order

ODD_RULES = {
    "game": {"die": 8, "round_limit": 9, "max_seats": 5},
    "start": {"iron": 4, "gold": 40},
    "battle": {"compare": "attack"},
    "buildings": {"library": False, "forge": {"cost": {}, "turns": 3, "produces": {"iron": 1}}},
    "units": {"<i>ogre": {"role": "troop", "cost": {"iron": 1}, "attack": 9}, "lord": False},
    "problems": {"rust": {"faces": [1, 8], "lose_one_in": {"iron": 1, "troops": 7}}},
}


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        client.get("/")
        yield client


def data(name, text):
    return [html.unescape(value) for value in re.findall(f'data-{name}="([^"]*)"', text)]


@pytest.mark.parametrize(
    ("seats", "order"),
    [
        (("<b>red", "blue"), {"map": "gull-rock", "rules": {"start": {"gold": 60, "food": 40}}}),
        (("a", "b", "c", "d", "e"), {"map": "random:9:1", "rules": ODD_RULES, "dice": "watcher"}),
    ],
)
def test_clicking_at_random_meets_no_error_and_no_refusal(browser, seats, order):
    id = browser.post("/api/tables", json=table_order("colonise", seats, **order)).json()["id"]
    rng, choice, made = Random(1), "", set()
    for _ in range(450):
        frame = browser.get(f"/tables/{id}/regions", params={"choice": choice}).raise_for_status()
        text = "".join(frame.json()["regions"])
        assert "<b>red" not in text
        assert "<i>ogre" not in text.lower()
        card = text[text.index('id="orders"') : text.index('id="log"')]
        moves = data("moves", card) if "resign" not in choice else []
        if rng.random() < 0.06 or not (moves or data("select", card)):
            moves, card = (
                data("moves", text)[-1:] * (rng.random() < 0.3),
                text[text.index('id="controls"') :],
            )
        if moves and rng.random() < 0.6:
            for move in json.loads(rng.choice(moves)):
                if move["do"] != "resign":
                    browser.post(f"/api/tables/{id}/moves", json=move).raise_for_status()
                    made.add(move["do"])
        else:
            choice = rng.choice(data("select", card)[1:] or data("select", text))
    assert made >= {"found", "build", "summon", "end"}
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
    assert browser.get(f"/api/tables/{id}/record").json() == match.record()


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
