"""A setting is written without JSON, travels as one file, and begins a table."""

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
    first.locator("summary").first.click()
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
