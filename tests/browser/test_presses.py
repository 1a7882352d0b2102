"""Presses that come late, twice or too fast. The page's clock stands still, and tests move it."""

from playwright.sync_api import expect

from tests.browser.regent import Regent
from tests.games.colonise.positions import FACING, LINE
from tests.servers import Remote, eventually

ARMED = {
    "map": LINE,
    "position": {
        "provinces": {
            "a": {"owner": "red", "army": {"units": {"warrior": 2}}},
            "c": {"owner": "blue"},
        }
    },
}


def stop_time(player):
    """From here a press comes as long after the last as the test has waited."""
    page = player.page
    page.clock.install()
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    player.hasten()


def wait(player, milliseconds):
    player.page.clock.run_for(milliseconds)
    player.settle()


def right_end(player, selector):
    box = player.page.locator(selector).bounding_box()
    return box["x"] + box["width"] - 20, box["y"] + box["height"] / 2


def turns_ended(player):
    return [move["by"] for move in player.record()["moves"] if move["do"] == "end"]


def test_a_late_skip_does_not_end_the_turn(player):
    player.sit("red", "blue:normal", **FACING)
    stop_time(player)
    page = player.page
    for turn in (1, 2):
        wait(player, 800)
        player.keys("e")
        eventually(lambda turn=turn: player.view()["round"] > turn)
        while not page.locator("#skip").count():
            wait(player, 50)
        spot = right_end(player, "#skip")
        while not page.locator("#end").count():
            wait(player, 100)
        wait(player, 150)
        page.mouse.click(*spot) if turn == 1 else player.keys("e")
        player.settle()
        expect(page.locator("#notice")).to_contain_text("“End turn” was not pressed")
        assert turns_ended(player).count("red") == turn


def test_a_slow_double_tap_on_a_march_does_not_end_the_turn(visit):
    player = visit(width=360, height=640)
    player.sit(**ARMED)
    stop_time(player)
    player.press(player.province("a"))
    player.press("#way-1")
    spot = right_end(player, "#confirm")
    player.page.touchscreen.tap(*spot)
    player.settle("#end")
    beneath = "at => document.elementFromPoint(...at).closest('button')?.id"
    assert player.page.evaluate(beneath, spot) == "end"
    for _ in range(3):
        wait(player, 490)
        player.tap_at(*spot)
    assert [move["do"] for move in player.record()["moves"]] == ["move"]
    wait(player, 800)
    player.tap_at(*spot)
    assert turns_ended(player) == ["red"]


def test_someone_who_keeps_pressing_is_not_locked_out(player):
    player.sit(**FACING)
    stop_time(player)
    for _ in range(7):
        player.keys("e")
        assert turns_ended(player) == ["red"]
        wait(player, 350)
    player.keys("e")
    assert turns_ended(player) == ["red", "blue"]


def test_a_repeated_key_ends_one_turn_but_quick_play_is_not_held_up(player):
    player.sit(**FACING)
    stop_time(player)
    player.keys("n", "b", "3", "u", "b", "3", "e", "e")
    assert player.view()["provinces"]["a"]["construction"]
    assert turns_ended(player) == ["red"]

    wait(player, 800)
    while "primary" not in player.page.locator("#end").get_attribute("class"):
        player.keys("g")
    player.keys("g")
    assert turns_ended(player) == ["red"]

    wait(player, 800)
    player.page.locator("#end").focus()
    for _ in range(3):
        player.page.keyboard.down("Enter")
        wait(player, 800)
    assert turns_ended(player) == ["red", "blue"]


def test_a_button_that_looks_the_same_for_the_next_player_is_another_button(player, server):
    player.sit(**FACING)
    stop_time(player)
    Remote(server, player.made).play("red", "end")
    while (
        "blue" not in player.page.locator("#where").inner_text()
        or not player.page.locator("#end").count()
    ):
        wait(player, 100)
    player.press("#end")
    assert turns_ended(player) == ["red"]


def test_a_second_g_on_seal_does_not_lift_the_next_players_curtain(player, server):
    regent = Regent(player)
    regent.sit(server, "france", "poland")
    stop_time(player)
    wait(player, 800)
    regent.lift("france")
    regent.write("I", "Roads", "territory", {"might": 2})
    player.page.locator("#play-area").focus()
    wait(player, 800)
    player.keys("g", "g")
    expect(player.button("I am poland")).to_be_visible()
    wait(player, 800)
    player.keys("g")
    expect(regent.card("I")).to_be_visible()
