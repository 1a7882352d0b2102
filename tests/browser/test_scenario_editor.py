"""A scenario is written without JSON, travels as one file, and begins a table."""

import json

from playwright.sync_api import expect


def add(page, scope, what, name):
    scope.get_by_label(f"Name a new {what}", exact=True).fill(name)
    scope.get_by_role("button", name=f"Add {what}", exact=True).click()
    expect(scope).to_contain_text(name)
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def test_a_setting_is_written_exported_imported_on_a_phone_and_played(visit, tmp_path):
    author = visit(width=1280, height=800)
    page = author.page
    page.goto("/games/nanoregent/new")
    page.locator("#to-settings").click()
    page.wait_for_url("**/scenarios")
    page.get_by_label("Title").fill("The Long <b>Winter")
    page.get_by_label("What the players are told").fill("The passes are shut.\n\nGrain is dear.")
    countries, timeline = page.locator("#countries"), page.locator("section:has-text('no secret')")
    for name in ("Carrowmere", "Verrow", "Ombria"):
        add(page, countries, "country", name)
    first = countries.locator(".entry").first
    first.get_by_label("Ruler", exact=True).fill("Queen Isolde")
    first.get_by_label("Might").fill("7")
    add(page, first, "Aspect", "Seafaring")
    add(page, page.locator("#world"), "Aspect of the world", "Deep Snow")
    add(page, timeline, "event", "The Thaw")
    timeline.get_by_role("button", name="Add a consequence").click()
    timeline.get_by_label("For, consequence 1").select_option(label="Carrowmere")
    first.get_by_label("Name", exact=True).fill("Fenland")
    expect(timeline).to_contain_text("An event in month 2, when Fenland will lose 1 Might.")
    author.press("#save")
    expect(page.locator("#save")).to_have_text("Saved")
    assert author.serious_findings() == []
    with page.expect_download() as download:
        page.locator("#export").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    friend = visit(width=360, height=740)
    page = friend.page
    page.goto("/workshop/nanoregent/scenarios")
    page.locator("#file").set_input_files(file)
    expect(page.get_by_label("Title").first).to_have_value("The Long <b>Winter")
    page.locator("#countries summary").first.click()
    page.get_by_text("The Thaw").first.click()
    assert not friend.overflows()
    page.locator("#to-table").click()
    page.wait_for_url("**/new?*")
    page.get_by_label("Name of player 1").fill("Ann")
    page.get_by_label("Who is player 2").select_option("nobody")
    expect(page.locator("[data-seat]").nth(1).get_by_text("Left out")).to_be_visible()
    page.get_by_label("Who is player 4").select_option("easy")
    page.reload()
    expect(page.locator("#in-force")).to_contain_text("The setting’s rules.")
    assert not friend.overflows()
    friend.press(".launch button")
    page.wait_for_url("**/tables/*")
    friend.settle("#play-area")
    view = friend.view()
    assert [*view["countries"]][:2] == ["Ruler of Fenland", "Ruler of Ombria"]
    assert view["world"] == {"Deep Snow": 1}
    assert view["countries"]["Ruler of Fenland"]["stats"]["might"] == 7


def shires():
    """Six squares in two rows, as GeoJSON."""
    names = ("Ashby", "Brook", "Crag", "Dale", "Eyot", "Fen")
    features = []
    for number, name in enumerate(names):
        x, y = number % 3, 50 + number // 3
        ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
        shape = {"type": "Polygon", "coordinates": [ring]}
        features.append({"type": "Feature", "properties": {"name": name}, "geometry": shape})
    return {"type": "FeatureCollection", "features": features}


def test_a_scenario_is_built_on_an_imported_map_and_won_in_another_browser(visit, tmp_path):
    author = visit(width=1280, height=800)
    page = author.page
    (geojson := tmp_path / "shires.geojson").write_text(json.dumps(shires()))
    page.goto("/workshop/colonise/map")
    page.locator("#file").set_input_files(geojson)
    page.locator("#importing-map button.primary").click()
    expect(author.province("Eyot")).to_be_visible()
    page.get_by_role("link", name="Scenarios").click()
    page.get_by_label("Title").fill("The <b>Eyot")
    page.get_by_label("What the players are told").fill("Take the island in the river.")
    page.get_by_label("What a winner is told").fill("The river is yours.")
    page.locator("#at-map").select_option("draft")

    def pin(name):
        return page.locator(f'.pin[data-province="{name}"]')

    for owner, names in (("nobody", "Ashby Fen"), ("Rowan", "Dale"), ("Halcyon", "Crag")):
        page.locator("#brush").select_option(label=f"give it to {owner}")
        for name in names.split():
            author.press(pin(name))
        if owner == "nobody":
            expect(page.locator("#differences")).to_contain_text("two seats must own a Province")
    page.locator("#brush").select_option("edit")
    author.press(pin("Dale"))
    page.locator("#province").get_by_label("Settler").fill("1")
    author.press(pin("Eyot"))
    page.locator("#province").get_by_label("Whose they are").select_option(label="Rowan")
    page.locator("#province").get_by_label("Settler").fill("1")
    author.press("#make-prize")
    goal = page.locator("#goals .entry")
    expect(goal).to_contain_text("The first player wins by holding Eyot.")
    author.press("#step-back")
    expect(goal).to_have_count(0)
    author.press("#step-on")
    expect(goal).to_have_count(1)
    page.reload()
    expect(pin("Eyot")).to_have_attribute("aria-label", "Eyot, unclaimed; Rowan has a Settler")
    assert author.serious_findings() == []
    with page.expect_download() as download:
        page.locator("#export").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    friend = visit(width=1280, height=800)
    page = friend.page
    page.locator("#record").set_input_files(file)
    page.wait_for_url("**/tables/*")
    expect(page.locator("dialog[open]")).to_contain_text("Take the island in the river.")
    friend.press("#begin")
    friend.press(pin("Eyot"))
    friend.press(friend.button("Settle").first)
    friend.keys("e")
    expect(page.get_by_text("The river is yours.").first).to_be_visible()
    assert (friend.view()["winners"], friend.view()["victory"]) == (["Rowan"], "hold_the_land")
