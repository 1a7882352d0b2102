"""The map editor, by mouse, touch and keys."""

import re

import pytest
from playwright.sync_api import expect

from crownlands import catalog

MAP = "/workshop/colonise/map"
ISLAND = catalog.board()


def draft(player):
    return player.page.request.get(f"{MAP}/export").json()


def test_by_mouse_a_map_is_changed_saved_and_played(player):
    page = player.page
    page.goto(MAP)
    player.press(player.button("Add a Province"))
    player.press(player.button("Cancel"))
    still = player.province("Penstead").bounding_box()
    player.press(player.button("Add a Province"))
    player.press(player.button("Add a Province beside").first)
    assert player.province("Penstead").bounding_box()["x"] == pytest.approx(still["x"], abs=2)
    page.get_by_label("The Province’s name").fill("Newland")
    player.press(player.button("Rename"))
    player.press(player.button("Open a border", exact=True))
    player.press(player.button("Open a border to Penstead"))
    expect(page.locator("#province")).to_contain_text("Penstead")
    assert player.serious_findings() == []
    page.get_by_label("The map’s name").fill("Mine")
    player.press(player.button("Save", exact=True))

    page.goto("/games/colonise/new")
    page.get_by_label("Mine").check()
    player.press(player.button("Begin the game"))
    expect(player.province("Newland")).to_be_attached()
    assert ["Newland", "Penstead"] in player.record()["map"]["borders"]


def test_by_keys_a_province_is_removed_and_brought_back(player):
    page = player.page
    page.goto(MAP)
    player.province("Penstead").focus()
    player.keys("ArrowRight", "Enter")
    name = page.locator("#province h2").inner_text()
    assert ISLAND.geometry.centres[name][0] > ISLAND.geometry.centres["Penstead"][0]
    player.keys("Delete")
    assert name not in draft(player)["geometry"]["land"]
    player.keys("Control+z")
    assert draft(player) == {"format": 1, **ISLAND.dump()}
    player.keys("Control+Shift+z")
    expect(player.province(name)).to_have_count(0)


def test_by_touch_a_border_is_closed_and_the_map_goes_to_a_bot_playtest(visit):
    player = visit(width=390, height=844)
    page, other = player.page, ISLAND.neighbours["Penstead"][0]
    page.goto(MAP)
    player.press(player.province("Penstead"))
    player.press(player.button(f"Close the border with {other}"))
    expect(page.locator("#kept")).to_have_text("18 Provinces, 32 borders")
    assert (player.serious_findings(), player.overflows()) == ([], False)
    player.button("2 players").click()
    expect(page).to_have_url(re.compile("/workshop/playtests/"))
    page.request.post(f"{page.url}/cancel")
    expect(page.locator("main")).to_contain_text("The map in progress")


def middle(player, province):
    box = player.province(province).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.journey
def test_by_mouse_a_drag_paints_what_it_passes_and_one_undo_takes_it_back(player):
    page = player.page
    page.goto(MAP)
    player.press(player.button("Paint terrain"))
    player.press(player.button("Mountains", exact=True))
    still = middle(player, "Fallowness")
    page.mouse.move(*still)
    page.mouse.down()
    page.mouse.move(*middle(player, "Galegarth"))
    page.mouse.up()
    player.settle()
    passed = ("Fallowness", "Penstead", "Galegarth")
    assert draft(player)["terrain"] == dict.fromkeys(passed, "mountains")
    assert middle(player, "Fallowness") == pytest.approx(still, abs=1)
    player.press(player.button("Undo"))
    assert "terrain" not in draft(player)
    expect(player.button("Mountains", exact=True)).to_have_attribute("aria-pressed", "true")


def test_by_keys_no_stroke_is_lost_while_the_server_is_slow(player):
    page, held = player.page, []
    page.goto(MAP)
    player.press(player.button("Paint terrain"))
    page.route("**/map/edit*", lambda route: held.append(route), times=1)
    for province, key in (("Penstead", "2"), ("Dunhope", "5"), ("Oakfirth", "3")):
        player.province(province).focus()
        page.keyboard.press(key)
        page.keyboard.press("Enter")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    player.settle()
    painted = {"Penstead": "forest", "Dunhope": "marsh", "Oakfirth": "hills"}
    assert draft(player)["terrain"] == painted
    expect(player.province("Oakfirth")).to_be_focused()
    player.keys("Escape")
    expect(page.locator("#brushes")).to_be_hidden()


def test_by_touch_terrain_is_scattered_then_painted_over(visit):
    player = visit(width=360, height=740)
    player.page.goto(MAP)
    player.press(player.button("Paint terrain"))
    player.press(player.button("Scatter"))
    player.press(player.button("Ruins", exact=True))
    player.press(player.province("Penstead"))
    terrain = draft(player)["terrain"]
    assert (len(terrain), terrain["Penstead"]) == (18, "ruins")
    assert (player.serious_findings(), player.overflows()) == ([], False)


def test_one_finger_paints_and_two_move_the_map(visit):
    player = visit(width=360, height=740)
    player.page.goto(MAP)
    player.press(player.button("Paint terrain"))
    devtools = player.page.context.new_cdp_session(player.page)

    def drag(*fingers):
        for kind, spots in zip(
            ("touchStart", "touchMove"), zip(*fingers, strict=True), strict=True
        ):
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(spots)]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        player.settle()

    drag([middle(player, "Penstead"), middle(player, "Galegarth")])
    still = middle(player, "Penstead")
    starts = (middle(player, name) for name in ("Coldport", "Dunhope"))
    drag(*([(x, y), (x, y + 40)] for x, y in starts))
    assert draft(player)["terrain"] == {"Penstead": "forest", "Galegarth": "forest"}
    assert middle(player, "Penstead")[1] > still[1] + 20


def test_a_spreadsheet_is_shown_with_its_notes_before_the_editor_or_a_table_takes_it(player):
    page = player.page
    sheet = b"Our world\nfrom;to\nAsh;Elm\nElm;Oak\n"
    file = {"name": "borders.csv", "mimeType": "text/csv", "buffer": sheet}
    page.goto(MAP)
    page.locator("#file").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("Passed over line 1 ('Our world')")
    assert player.serious_findings() == []
    player.press(player.button("Import it"))
    expect(player.province("Elm")).to_be_attached()

    page.goto("/games/colonise/new")
    page.get_by_label("Map file").set_input_files(file)
    expect(page.locator("#own-map")).to_contain_text("3 Provinces, 2 borders")
    player.press(player.button("Begin the game"))
    expect(player.province("Oak")).to_be_attached()
