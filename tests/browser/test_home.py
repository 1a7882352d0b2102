import json

import pytest
from playwright.sync_api import expect

from tests.colonise.positions import FACING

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


def test_a_game_is_resumed_downloaded_deleted_and_imported(player):
    page = player.page
    player.sit(**FACING)
    player.press(player.province("a"))
    player.keys("b")
    player.press("[data-kind=farm]")
    before = player.view()
    page.goto("/")
    expect(page.locator(".tile")).to_contain_text("red began a Farm in a.")
    assert player.serious_findings() == []
    page.get_by_role("link", name="red and blue", exact=True).click()
    assert player.view() == before

    page.goto("/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    player.press(player.button("Delete red and blue"))
    player.press(player.button("Delete it"))
    expect(page.locator(".tile")).to_have_count(0)

    page.wait_for_load_state()
    page.locator("#record").set_input_files(download.value.path())
    page.locator("#importing select").last.select_option("normal")
    player.press(player.button("Import and play"))
    expect(page.locator("#where")).to_contain_text("Your turn")
    assert player.view() == before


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
    player.forgive("400")

    page.get_by_label("Ruleset file").set_input_files(upload(KNIGHTS, encoding="utf-16"))
    player.press(player.button("Begin the game"))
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
