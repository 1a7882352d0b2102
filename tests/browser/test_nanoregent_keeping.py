"""What only a browser can get wrong: drafts in its storage, scrolling, and forms that grow."""

from playwright.sync_api import expect

from tests.browser.regent import EUROPE, Regent

STORED = "Object.entries(localStorage).map(String).join()"
FITS = "cards => cards.scrollHeight <= cards.clientHeight"


def test_written_cards_outlast_a_pass_a_second_tab_a_skip_and_an_undo(player, server):
    regent, page = Regent(player), player.page
    table = regent.sit(server, "france", "poland")
    other = page.context.new_page()
    other.goto(page.url)
    regent.lift("france")
    regent.write("I", "Quince", "story", {"science": 1}, text="Marzipan")
    player.press("#pass")
    expect(page.locator("#sure")).to_contain_text("thrown away")
    regent.press("Cancel")
    assert table.view()["awaiting"] == ["france", "poland"]

    other.get_by_role("button", name="I am poland").press("Enter", delay=800)
    other.locator("[data-outcome=might]").first.click()
    expect(other.locator("#card-I")).to_be_visible()
    other.close()
    assert "Marzipan" in page.evaluate(STORED)

    page.request.post(f"/tables/{table.id}/players/skip", data={"place": "france"})
    expect(page.locator("#news")).to_contain_text("kept as a draft")
    expect(page.locator("#play-area")).not_to_contain_text("Quince")
    table.play("poland", "declare", edicts=[])
    regent.at("curtain")
    regent.lift("france")
    expect(page.locator("#news")).to_contain_text("never sealed it")
    expect(regent.card("I").get_by_label("Text")).to_have_value("Marzipan")
    regent.audit()
    regent.seal()
    assert "Marzipan" not in page.evaluate(STORED)

    regent.press("Menu")
    player.press("#undo")
    regent.lift("france")
    expect(page.locator("#news")).to_contain_text("taken back")
    regent.fill("Title", "Medlar", regent.card("I"))
    regent.seal()
    [edict] = table.view("france")["edicts"]["france"]
    assert (edict["title"], edict["text"]) == ("Medlar", "Marzipan")


def test_the_chronicle_returns_to_the_head_of_its_latest_month(player, server):
    regent, panel = Regent(player), player.page.locator("#chronicle")
    rich = EUROPE | {"france": {"stats": {"might": 50}}}
    rules = {"edicts": {"per_month": 10}}
    table = regent.sit(server, "france", "poland", countries=rich, rules=rules, assist="off")
    edicts = [{"title": f"Law {n}", "outcome": "story", "points": {"might": 1}} for n in range(10)]
    table.play("france", "declare", edicts=edicts)
    table.play("poland", "declare", edicts=[])

    def settle_one():
        table.play("france", "reveal")
        table.play("france", "withdraw")

    for _ in range(8):
        settle_one()
    for entry in range(1, 8):
        table.play("france", "narrate", entry=entry, text="The clerks talked of little else. " * 4)
    regent.narrate("Law 0", "It was soon forgotten.")
    expect(
        regent.chronicle_entry("Law 0").get_by_text("It was soon forgotten.")
    ).to_be_in_viewport()
    assert panel.evaluate("panel => panel.scrollTop") > 0
    settle_one()
    expect(panel).to_have_js_property("scrollTop", 0)
    expect(panel.locator("li").first).to_contain_text("Law 8")


def test_the_advisor_asks_before_it_replaces_a_typed_country(player):
    page, regent = player.page, Regent(player)
    player.sit("red", "blue:easy", game="nanoregent")
    regent.fill("The country’s name", "Ruritania")
    player.press("#to-advisor")
    player.press("#follow-advice")
    expect(page.locator("#sure")).to_contain_text("It replaces the names that you have typed.")
    player.keys("Escape")
    assert "red" not in player.view()["countries"]
    player.press("#follow-advice")
    regent.agree()
    regent.at("hand")


def test_the_first_suggested_edicts_fit_a_laptop_screen(visit):
    player = visit(width=1280, height=800)
    Regent(player).hurry()
    rules = {"aspects": {"foreign": "opponent"}}
    player.sit("Rowan", "a:normal", "b:normal", "c:normal", game="nanoregent", rules=rules)
    player.press("#found")
    player.press("#suggest")
    expect(player.page.locator("#card-II")).to_be_visible()
    for width, height in ((1280, 800), (1366, 768), (1440, 900)):
        player.page.set_viewport_size({"width": width, "height": height})
        assert player.page.locator(".cards").evaluate(FITS), (width, height)
