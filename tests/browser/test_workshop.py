import re

import pytest
from playwright.sync_api import expect

import crownlands
from tests.servers import Server
from tests.workshop.designer import hurry_playtests


@pytest.fixture
def eager_server(tmp_path, monkeypatch):
    hurry_playtests(monkeypatch)
    with Server(tmp_path) as running:
        yield running
    assert running.log.read_text() == ""


def field(player, label):
    return player.page.get_by_label(label, exact=True)


def test_a_unit_is_added_playtested_watched_and_summoned(eager_server, visit):
    player = visit(eager_server)
    page = player.page
    page.get_by_role("link", name="Open the Workshop").click()
    page.get_by_label("Name a new troop").fill("Knight")
    player.press(player.button("Add troop"))
    field(player, "Knight, cost: food").fill("")
    field(player, "Knight, attack").fill("")
    field(player, "Knight, attack").press_sequentially("-12")
    expect(field(player, "Knight, attack")).to_have_accessible_description(re.compile("at least 0"))
    expect(player.button("Playtest")).to_be_disabled()
    page.keyboard.press("Home")
    page.keyboard.press("Delete")
    player.settle()
    page.reload()
    knight = "Knight: new (role: troop; cost: 4 gold; attack: 12)."
    expect(page.locator("#differences")).to_contain_text(knight)

    page.get_by_role("link", name="Playtest", exact=True).click()
    page.get_by_role("spinbutton", name="Games").fill("2")
    page.get_by_label("How these rules play").check()
    assert player.serious_findings() == []
    player.button("Run the playtest").click()
    report = page.frame_locator("#report")
    expect(report.locator("main")).to_contain_text("Knight", timeout=90_000)
    report.get_by_role("link", name="Watch game").first.click()
    player.settle("#seek")
    player.press(player.button("Next round"))
    assert player.record()["rules"]["units"]["knight"]["attack"] == 12

    watched, step = player.id, page.locator("#seek").input_value()
    page.get_by_role("link", name="What if…").click()
    player.button("Play on from here").click()
    player.settle("#where")
    assert player.id != watched
    assert len(player.record()["moves"]) == int(step) + 1

    page.goto("/workshop")
    field(player, "Name these rules").fill("Chivalry")
    player.press(player.button("Save"))
    page.get_by_role("link", name="Set up a table").click()
    expect(page.get_by_role("radio", name="Chivalry")).to_be_checked()
    page.get_by_label("Gull Rock").check()
    player.button("Begin the game").click()
    player.settle("#where")
    for _ in range(2):
        match = crownlands.load(player.record())
        home = match.seen_by(*match.awaiting).ask({"do": "found"}).options[0]
        player.press(player.province(home))
        player.press("#found")
    player.press(player.province(home))
    player.keys("s")
    player.press("[data-kind=knight]")
    expect(page.locator("#log")).to_contain_text("Knight")
    assert player.record()["moves"][-1]["unit"] == "knight"


def test_rules_are_changed_reset_imported_and_played_on_a_phone(visit):
    player = visit(width=390, height=844)
    page = player.page
    page.goto("/workshop/nanoregent/rules")
    expect(page.locator("#changes h2")).to_have_text("Saga")
    player.press(player.button("Standard rules"))
    player.press(field(player, "Shifts may cross"))
    player.press(field(player, "Gains taken from the target: Territory"))
    expect(page.locator("#differences li")).to_have_text(
        [
            "Shifts may cross: no, instead of yes.",
            "Gains taken from the target: Resources, instead of Territory and Resources.",
        ]
    )
    assert (player.serious_findings(), player.overflows()) == ([], False)
    player.press(player.button("Reset Shifts may cross"))
    expect(field(player, "Shifts may cross")).to_be_checked()

    file = {"name": "slow.toml", "mimeType": "text/plain", "buffer": b"renew.interval = 3"}
    page.locator("#file").set_input_files(file)
    player.press(player.button("Import anyway"))
    expect(field(player, "Months between a City’s payments")).to_have_value("3")
    player.button("Play", exact=True).tap()
    page.wait_for_url("**/tables/*")
    assert player.record()["rules"]["renew"]["interval"] == 3


def test_two_tabs_keep_their_own_rules_and_each_loss_is_asked_about(player):
    page = player.page
    page.goto("/workshop/colonise/rules")
    page.get_by_label("Name a new troop").fill("UFO")
    player.press(player.button("Add troop"))
    player.press(player.button("Undo the change to UFO"))
    player.press(player.button("Keep it"))

    other = page.context.new_page()
    other.goto("/workshop/colonise/rules")
    other.get_by_role("button", name="Literal").click()
    other.get_by_role("button", name="Open anyway").click()
    other.get_by_label("Name these rules").fill("Mine")
    other.get_by_role("button", name="Save").click()
    expect(other.locator("#changes h2")).to_have_text("Mine")
    other.close()

    field(player, "Name these rules").fill("Mine")
    player.press(player.button("Save"))
    expect(page.locator("#confirming")).to_contain_text("“Mine”. It will be replaced")
    player.press(player.button("Replace it"))
    expect(page.locator("#changes h2")).to_have_text("Mine")
    page.reload()
    expect(page.locator("#differences")).to_contain_text("UFO: new")

    page.goto("/workshop/colonise/playtests?rules=preset:balanced")
    page.get_by_label("What one value does").check()
    variable = page.get_by_label("Value to vary")
    expect(variable).not_to_contain_text("UFO")
    page.locator("[name=rules]").select_option("saved:Mine")
    variable.select_option(label="UFO, attack")
    page.get_by_label("Settings, parted").fill("1, 9")
    page.get_by_role("link", name="Map", exact=True).click()
    page.go_back()
    expect(page.get_by_label("Settings, parted")).to_be_visible()
    expect(page.get_by_label("Settings, parted")).to_have_value("1, 9")
    expect(variable.locator(":checked")).to_have_text("UFO, attack")

    page.goto("/workshop/nanoregent/playtests")
    page.locator("[name=players]").select_option("2")
    expect(page.locator("[name=rules]")).to_have_value("preset:balanced")

    page.goto("/workshop/colonise/map")
    player.press(player.province("Penstead"))
    player.press(player.button("Remove"))
    player.press(player.button("Generate", exact=True))
    player.press(player.button("Keep it"))
    expect(page.locator("#kept")).to_contain_text("17 Provinces")
    player.button("Play on this map").click()
    page.wait_for_url("**/tables/*")
    assert "UFO" in player.record()["rules"]["units"]
