import json

import pytest
from playwright.sync_api import expect

from tests.games.colonise.positions import FACING
from tests.online import under_way

KNIGHTS = """
[start]
iron = 2

[units.knight]
role = "troop"
cost = { iron = 2 }
attack = 6

[buildings.forge]
cost = { stone = 1 }
turns = 1
produces = { iron = 3 }

[problems.rust]
faces = [6]
lose_one_in = { iron = 2 }
"""


def upload(text, name="file", encoding="utf-8"):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}


@pytest.mark.journey
def test_a_game_is_resumed_downloaded_deleted_and_imported(player):
    page = player.page
    player.sit(**FACING)
    player.press(player.province("a"))
    player.keys("b")
    player.press("[data-kind=farm]")
    before = player.view()
    page.goto("/")
    expect(page.locator(".saved-game")).to_contain_text("red began a Farm in a.")
    assert player.serious_findings() == []
    page.get_by_role("link", name="red against blue", exact=True).click()
    page.wait_for_url("**/tables/*")
    assert player.view() == before

    page.goto("/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    player.press(player.button("Delete red against blue"))
    player.press(player.button("Delete it"))
    expect(page.locator(".saved-game")).to_have_count(0)

    page.wait_for_load_state()
    page.locator("#record").set_input_files(download.value.path())
    page.locator("#importing select").last.select_option("normal")
    player.press(player.button("Import and play"))
    expect(page.locator("#where")).to_contain_text("Your turn")
    assert player.view() == before


def test_an_import_offers_the_same_players_and_two_presses_make_one_table(player):
    page, table = (
        player.page,
        {"dice": "watcher", "bots": {"blue": "hard"}, "names": {"red": "Zoë"}},
    )
    record = {"format": 1, "game": "colonise", "seats": ["red", "blue"], **FACING, "table": table}
    page.locator("#record").set_input_files(upload(json.dumps(record)))
    expect(page.get_by_label("Zoë")).to_have_value("")
    expect(page.locator("#importing select").last).to_have_value("hard")
    player.press(player.button("Import and play"))
    page.wait_for_url("**/tables/*")
    assert player.record()["table"] == table

    page.goto("/")
    page.route("**/tables/*", lambda route: route.fulfill(status=204))
    play = page.locator("[data-order]").first.element_handle()
    for _ in range(2):
        with page.expect_response("**/tables/*"):
            play.evaluate("button => button.click()")
    page.goto("/")
    expect(page.locator(".saved-game")).to_have_count(2)
    expect(page.locator(".saved-game h3").last).to_have_text("Zoë against blue (hard bot)")


def test_saved_games_come_first_on_a_phone_and_a_campaign_is_deleted_knowingly(visit):
    player = visit(width=360, height=740)
    page, http = player.page, player.page.request
    order = {"game": "nanoregent", "seats": [{"name": "red"}, {"name": "blue"}]}
    record = {
        "format": 1,
        "game": "nanoregent",
        "seats": ["red", "blue"],
        **under_way("nanoregent"),
    }
    votes = [{"by": seat, "do": "finish"} for seat in record["seats"]]
    first = http.post("/tables", data=record | {"moves": votes}).json()["id"]
    http.post(f"/tables/{first}/next", data=order)
    http.post("/tables", data=record | {"table": {"branch": "month 3"}})
    page.reload()
    expect(page.locator(".saved-game").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".badges:visible")).to_have_text(["What if, from month 3", "Episode 2"])
    assert (player.serious_findings(), player.overflows()) == ([], False)

    page.get_by_role("link", name="Show all 3 games").click()
    player.press(page.locator(".saved-game", has_text="Episode 1").get_by_title("Delete"))
    expect(page.locator("dialog[open]")).to_contain_text("All 2 episodes")
    player.press(player.button("Delete all"))
    expect(page.locator(".badges")).to_have_text(["What if, from month 3"])


def test_the_dice_page_claims_nothing_for_typed_rolls(player):
    moves = [{"by": "red", "do": "end"}, {"by": "dice", "do": "roll", "faces": [4]}]
    moves.append({"by": "blue", "do": "resign"})
    record = {"format": 1, "game": "colonise", "seats": ["red", "blue"], **FACING, "moves": moves}
    player.page.goto(
        f"/tables/{player.page.request.post('/tables', data=record).json()['id']}/dice"
    )
    expect(player.page.locator("#findings")).to_contain_text("Nothing could be checked")
    expect(player.page.locator("#proof")).not_to_contain_text("altered")


def test_a_broken_record_is_explained(player):
    player.page.locator("#record").set_input_files(upload('{"format": 1, "game": "colo'))
    expect(player.page.locator("#notice")).to_contain_text("as if cut off")
    player.forgive("400")


def test_house_rules_and_a_map_from_files_are_played_with_no_code(player):
    page = player.page
    page.goto("/games/colonise/new")
    page.get_by_label("Map file").set_input_files(upload(json.dumps(FACING["map"])))
    page.get_by_label("Ruleset file").set_input_files(upload(KNIGHTS.replace("attack", "atack")))
    page.get_by_label("The Watcher’s name").fill("Rowan")
    player.press(player.button("Begin the game"))
    expect(page.locator("#problem")).to_contain_text("unknown key 'atack'. Did you mean 'attack'?")

    page.get_by_label("Ruleset file").set_input_files(upload(KNIGHTS, encoding="utf-16"))
    player.press(player.button("Begin the game"))
    page.wait_for_url("**/tables/*")
    player.forgive("400")  # The form also previews the file, and that refusal may come last.
    for name in "ca":
        player.press(player.province(name))
        player.press("#found")
    player.press(player.button("It fell 4"))
    player.press(player.province("a"))
    player.keys("b")
    player.press(player.button("Forge 1 stone 3 iron a turn"))
    player.keys("s")
    player.press(player.button("Knight 2 iron A troop, attack 6"))
    expect(page.locator("#stock")).to_contain_text("+3 next turn")
    for control in ("#end", "#face-6"):
        player.press(control)
    expect(page.locator("#log")).to_contain_text("The Rust cost Halcyon 1 iron.")
    expect(page.locator("#log")).to_contain_text("Rowan summoned a Knight in a.")


def test_a_file_of_house_rules_with_an_endless_loop_is_warned_of_and_can_be_played(player):
    page, warning = player.page, player.page.locator("#loops")
    page.goto("/games/colonise/new")
    page.get_by_label("Ruleset file").set_input_files(upload("prices.wood.gold = 0"))
    expect(warning).to_have_text("An endless loop: wood is free, so it can be bought for ever.")
    page.locator("[name=rules][value=literal]").check()
    expect(warning).to_be_hidden()
    page.locator("[name=rules][value=':file']").check()
    expect(warning).to_be_visible()
    player.press(player.button("Begin the game"))
    page.wait_for_url("**/tables/*")


@pytest.mark.parametrize("size", [(1440, 900), (320, 568)])
def test_the_pages_around_the_table_are_accessible_and_fit(visit, size):
    player = visit(width=size[0], height=size[1])
    for path in ("", "games/colonise/new", "games/colonise/how-to-play", "games/colonise/rulebook"):
        player.page.goto(f"/{path}")
        assert (path, player.serious_findings(), player.overflows()) == (path, [], False)
