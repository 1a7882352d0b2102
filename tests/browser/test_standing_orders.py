from itertools import pairwise

import pytest
from playwright.sync_api import expect

ROAD = {
    "map": {"borders": [list(pair) for pair in pairwise("abcde")] + [["b", "f"]]},
    "rules": {"problems": {"plague": False, "bandits": False, "storm": False}},
    "position": {
        "round": 3,
        "realms": {"red": {"gold": 30, "food": 9}},
        "provinces": {
            "a": {"owner": "red", "buildings": {"castle": 1}, "army": {"units": {"warrior": 3}}},
            "d": {"owner": "blue"},
            "e": {"owner": "blue", "buildings": {"castle": 1}},
        },
    },
}


@pytest.mark.slow
def test_orders_are_given_shown_carried_out_and_undone_and_stop_before_a_fight(visit):
    player = visit(width=360, height=740)
    player.sit(**ROAD)
    page, press = player.page, player.press
    strip, ways = page.locator("#agenda"), page.locator(".journey")

    def choose(name):
        player.province(name).focus()
        player.keys("Enter")

    def provinces():
        return player.view()["provinces"]

    expect(strip).to_have_count(0)
    choose("a")
    choose("d")
    expect(ways.locator(".halt")).to_have_text(["1", "2", "3"])
    assert player.serious_findings() == []
    press("#send")
    expect(strip).to_contain_text("At End turn: 1 march")
    expect(page.locator(".piece.idle")).to_have_count(0)
    assert player.record()["moves"] == []
    press("#carry-out")
    assert provinces()["b"]["army"]["units"] == {"warrior": 3}
    player.keys("u")
    assert player.record()["moves"] == []

    choose("a")
    player.keys("b")
    press("[data-kind=farm]")
    player.keys("b")
    press(player.button("Queue Mine"))
    expect(player.button("Take Mine out of the queue")).to_be_visible()
    player.keys("s")
    press("[data-kind=settler]")
    choose("f")
    press("#send")
    choose("a")
    player.keys("s")
    press("#rally")
    choose("c")
    expect(page.locator("#rally")).to_have_text("c")
    player.keys("Escape", "o")
    press("#govern-all")
    page.get_by_label("Gold to keep back").select_option(label="20 gold")
    expect(page.locator(".given")).to_contain_text("keep back 20 gold")
    assert player.serious_findings() == []
    assert not player.overflows()
    expect(ways).to_have_count(3)

    press("#end")
    expect(page.locator("#where")).to_contain_text("blue’s turn")
    expect(ways).to_have_count(0)
    expect(strip).to_have_count(0)
    press("#end")
    expect(strip).to_contain_text("Spends 1 wood")
    player.keys("e", "e")
    assert provinces()["a"]["buildings"] == {"castle": 1, "farm": 1, "mine": 1}
    expect(strip).to_contain_text("Only you can order the attack on d")
    press("#end")
    expect(page.locator("#prompt")).to_contain_text("It is still your turn")
    assert "army" not in provinces()["d"]
    assert player.serious_findings() == []
    press(strip.get_by_role("button", name="Besiege"))
    assert provinces()["d"]["army"]["owner"] == "red"
    player.keys("e", "e", "c")
    assert provinces()["f"]["owner"] == "red"
