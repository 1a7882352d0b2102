import re

from playwright.sync_api import expect

from crownlands.atlas.islands import island
from tests.games.colonise.positions import FACING, LINE
from tests.servers import Remote, eventually

WAR = {
    "map": LINE,
    "position": {
        "round": 9,
        "provinces": {
            "a": {"owner": "red", "army": {"units": {"warrior": 4, "archer": 3, "lord": 1}}},
            "b": {
                "owner": "blue",
                "buildings": {"castle": 2, "walls": 1},
                "army": {"units": {"warrior": 4, "marshal": 1}},
            },
            "c": {"owner": "blue"},
        },
    },
}


def test_the_forecast_follows_the_party_and_comes_true(player):
    player.sit(**WAR)
    page = player.page
    player.press(player.province("a"))
    player.press(player.button("Attack: b", exact=True))
    battle, siege = page.locator(".forecast li").all()
    expect(battle).to_contain_text(
        re.compile(r"You win\s*7.*beats\s*6\s*4 troops\+2 Marshal", re.S)
    )
    expect(siege).to_contain_text(re.compile(r"20.*beats\s*15.*yours in round 12", re.S))
    assert player.serious_findings() == []

    page.get_by_label("Warriors to send").select_option("1")
    expect(battle).to_contain_text("It costs a Warrior and an Archer.")
    player.press(player.button("Attack anyway"))
    assert player.view()["provinces"]["a"]["army"]["routed"] == {"archer": 2, "lord": 1}

    player.press(player.button("Undo move"))
    player.press(player.province("a"))
    player.press(player.province("b"))
    player.press("#confirm")
    expect(player.province("b")).to_contain_text("Siege 0/3")
    player.press(page.get_by_role("link", name="Rule C9.3"))
    expect(page.locator("#rule")).to_contain_text("a token force cannot blockade a Castle")


def test_what_cannot_be_done_says_why_and_the_shortfall_is_bought_and_undone_in_one_press(player):
    player.sit(**FACING, rules={"start": {"stone": 2}})
    page = player.page
    player.press(player.province("a"))
    player.press("#tab-build")
    expect(page.locator("[data-kind=walls]")).to_contain_text("costs 4 stone; you have 2")
    expect(page.locator("[data-kind=castle]")).to_contain_text("Upgrades need a finished Library")
    player.press(player.button("Buy 2 stone for 6 gold, then: Walls"))
    assert player.view()["provinces"]["a"]["construction"] == {"building": "walls", "turns": 2}
    player.keys("u")
    assert player.record()["moves"] == []
    player.press("#end")
    player.keys("u")
    expect(page.locator("#notice")).to_contain_text("Undo stops at the roll")


def test_twelve_provinces_are_seen_to_with_two_keys_each(player):
    *mine, theirs = island("narrow-sea").provinces[:13]
    provinces = {name: {"owner": "red"} for name in mine} | {theirs: {"owner": "blue"}}
    player.sit(position={"provinces": provinces, "realms": {"red": {"wood": 12, "stone": 0}}})
    player.set("hints", False)
    expect(player.page.locator(".plot.free")).to_have_count(12)
    expect(player.page.locator("#end")).not_to_have_class(re.compile("primary"))
    player.keys(*["n", "3"] * 12)
    assert all("construction" in player.view()["provinces"][name] for name in mine)
    expect(player.page.locator("#stock")).to_contain_text(re.compile(r"Food\s+\+12 next turn"))
    expect(player.page.locator("#end")).to_have_class(re.compile("primary"))


def test_a_province_is_reached_and_built_in_by_keyboard_alone(player):
    player.sit(**FACING)
    page = player.page
    for target in (player.province("a"), *map(page.locator, ("#tab-build", "[data-kind=mine]"))):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                break
            page.keyboard.press("Tab")
        player.keys("Enter")
    assert player.view()["provinces"]["a"]["construction"]["building"] == "mine"
    assert page.evaluate("Boolean(document.activeElement.closest('#orders'))")


def test_the_computers_turn_is_shown_move_by_move_and_can_be_skipped(player):
    player.sit("red", "blue:normal", **FACING, rules={"start": {"gold": 90, "food": 90}})
    page = player.page
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    player.press("#end")
    expect(page.locator("#prompt")).to_contain_text("blue rolled")
    eventually(lambda: player.view()["turn"] == "red")
    expect(page.locator("#end")).to_have_count(0)
    page.clock.run_for(1100)
    expect(page.locator("#prompt")).to_contain_text(re.compile("blue (began|summoned|bought)"))
    player.press("#skip")
    page.clock.resume()
    expect(page.locator("#where")).to_contain_text("Round 2 · Your turn")


def test_a_watcher_types_in_a_real_die_or_rolls(player):
    player.sit(**FACING, dice="watcher", watcher="Ada")
    page = player.page
    page.locator("#end").dblclick()
    expect(page.locator("#orders")).to_contain_text("Ada, the Watcher")
    assert player.serious_findings() == []
    player.press(player.province("c"))
    expect(page.locator("#orders h2")).to_have_text("c")
    player.press(player.button("It fell 2"))
    expect(page.locator(".roll")).to_contain_text("blue rolled 2: BanditsIt took 3 gold.")
    player.press("#end")
    player.press(player.button("Roll the die"))
    assert player.record()["dice"]["unverified"] == [2]
    expect(page.locator("#where")).to_contain_text("Round 2 · red’s turn")


def test_a_double_click_ends_one_turn(player):
    player.sit(**FACING)
    player.page.locator("#end").dblclick(delay=120)
    player.settle()
    assert player.view()["turn"] == "blue"


def test_a_defeated_player_watches_to_the_end(player):
    player.sit("red", "blue:normal", "green:normal", rules={"game": {"round_limit": 3}})
    player.set("pace", "Instant")
    for control in (
        "#suggest",
        "#found",
        "[data-dialog=menu]",
        "#menu-more button:enabled:has-text('Resign')",
        "#resign",
    ):
        player.press(control)
    expect(player.page.locator("#verdict")).to_have_text("Defeat")


def test_the_map_pans_and_zooms_while_pieces_keep_their_size(player):
    player.sit()
    page, piece = player.page, player.page.locator(".piece").first
    before = piece.bounding_box()
    page.mouse.move(500, 500)
    page.mouse.down()
    page.mouse.move(560, 540, steps=4)
    page.mouse.up()
    dragged = piece.bounding_box()
    assert (round(dragged["x"] - before["x"]), round(dragged["y"] - before["y"])) == (60, 40)
    expect(page.locator("#found")).to_have_count(0)
    player.keys("+", "+")
    zoomed = piece.bounding_box()
    assert zoomed["x"] != dragged["x"]
    assert round(zoomed["width"]) == round(before["width"])
    player.keys("0")
    assert piece.bounding_box() == before


def test_every_province_can_be_tapped_on_the_smallest_phone(visit):
    player = visit(width=320, height=568)
    player.sit()
    for name in island("narrow-sea").provinces:
        player.press(player.button("Show the whole island"))
        player.press(player.province(name))
        expect(player.page.locator("#orders h2")).to_have_text(name)
        player.press("#back")


def test_a_lost_request_and_then_a_lost_reply_make_one_move(player):
    player.sit(**FACING)
    page, attempts = player.page, []

    def lose(route):
        attempts.append(route.request.headers["idempotency-key"])
        if len(attempts) == 2:
            route.fetch()
        route.abort() if len(attempts) < 4 else route.continue_()

    page.route("**/moves", lose)
    player.press("#stock")
    page.locator("[data-kind=wood]").click()
    expect(page.locator("#link")).to_contain_text("pending")
    expect(page.locator("[data-kind=wood]")).to_contain_text("You have 6")
    expect(page.locator("#link")).to_be_empty()
    assert (len(attempts), len(set(attempts)), len(player.record()["moves"])) == (4, 1, 1)
    player.forgive("ERR_FAILED")


def test_a_page_shows_that_it_is_offline_and_catches_up(visit, own_server):
    player = visit(own_server)
    player.sit(**FACING)
    own_server.kill()
    expect(player.page.locator("#link")).to_contain_text("Offline")
    own_server.start()
    token = {"Authorization": f"Bearer {player.made['tokens']['red']}"}
    own_server.http.post(f"/api/tables/{player.id}/moves", json={"do": "end"}, headers=token)
    expect(player.page.locator("#where")).to_contain_text("blue’s turn")
    expect(player.page.locator("#link")).to_be_empty()
    player.forgive("net::ERR_")


def test_names_stay_text(player):
    name = '<img src=x onerror="alert(1)">'
    player.sit(name, "מלך 👑", map={"borders": [["<b>a</b>", "b"], ["b", "{c}"]]})
    for province in ("{c}", "<b>a</b>"):
        player.press(player.province(province))
        player.press("#found")
    expect(player.page.locator("#log")).to_contain_text(f"{name} founded a realm in <b>a</b>.")
    expect(player.page.locator("img[src=x]")).to_have_count(0)


def test_a_replay_keeps_its_keys_after_the_slider_and_its_place_after_a_reload(player, server):
    player.sit(**FACING)
    table, page = Remote(server, player.made), player.page
    for seat in ("red", "blue") * 4:
        table.play(seat, "end")
    page.goto(f"/tables/{player.id}?replay=1&step=0")
    player.press("#seek")
    expect(page.locator("#prompt")).to_contain_text("Move 8 of 16")
    player.keys("PageDown", "ArrowRight", "PageUp", "ArrowLeft")
    expect(page.locator("#prompt")).to_contain_text("Move 10 of 16")
    expect(page).to_have_url(re.compile("step=10$"))
    page.reload()
    expect(page.locator("#prompt")).to_contain_text("Move 10 of 16")


def test_the_last_turn_is_ended_knowingly_and_the_winner_is_named(player, server):
    position = {**FACING["position"], "turn": "blue"}
    position["provinces"] = position["provinces"] | {"b": {"owner": "blue"}}
    player.sit(map=LINE, position=position, rules={"game": {"round_limit": 1}})
    page = player.page
    player.keys("e")
    expect(page.locator("#sure")).to_contain_text("The game ends before your next turn")
    player.keys("Enter")
    assert player.view()["phase"] == "act"

    player.keys("e")
    Remote(server, player.made).play("blue", "buy", resource="wood")
    expect(page.locator("#notice")).to_contain_text("The game has moved on")
    expect(page.locator("#sure")).to_be_hidden()

    player.keys("e")
    player.press("#sure [value=yes]")
    expect(page.locator("#verdict")).to_have_text("blue wins")
