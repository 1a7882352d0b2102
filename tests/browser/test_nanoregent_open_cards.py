"""Writing a deed, a design and a pledge, on a phone and by keyboard."""

from playwright.sync_api import expect

from tests.browser.regent import Regent
from tests.games.nanoregent.rulesets import SAGA


def test_a_deed_a_design_and_a_pledge_outlive_a_reload_and_a_rewrite(visit, server):
    regent = Regent(player := visit(width=360, height=740))
    table = regent.sit(server, "france", "poland", "germany", rules=SAGA)
    regent.lift("france")
    regent.audit()
    player.press("#add-pledge")
    player.press('[data-outcome="custom:sabotage"]')
    expect(regent.card("I")).to_be_in_viewport(ratio=0.3)
    player.press("#pledge-1-open")
    regent.press("Tear it up")
    regent.choose("Target", "poland", regent.card("I"))
    regent.page.get_by_label("Strike at").focus()
    player.keys("ArrowUp", "ArrowUp")
    expect(regent.card("I")).to_contain_text("Poland’s Science would fall from 2 to 1")

    player.press('[data-outcome="custom"]')
    for change in ("france might 1", "france resources -1"):
        patch = regent.page.locator(f'[data-change="{change}"]').get_attribute("value")
        regent.choose("Add a change", patch)
    regent.allocate(regent.card("II"), {"science": 1})
    regent.page.locator("#add-pledge").focus()
    player.keys("Enter", "Tab", "ArrowDown")
    expect(regent.page.get_by_role("article", name="Pledge")).to_contain_text("Pledge to Germany")
    expect(regent.page.get_by_text("free to defend with")).to_be_in_viewport()
    regent.audit()

    with regent.page.context.new_page() as tab:
        tab.goto(regent.page.url)
        tab.get_by_role("button", name="I am france").click()
        expect(tab.locator("#play-body")).to_contain_text("Your Resources −1")
        expect(tab.locator("#play-body")).to_contain_text("Pledge to Germany")

    regent.page.reload()
    regent.lift("france")
    regent.seal()
    sealed = table.view("france")
    assert [len(edict["changes"]) for edict in sealed["edicts"]["france"]] == [1, 2]
    assert sealed["pledges"] == {"france": [{"to": "germany", "points": {"might": 2}}]}
    assert "Pledge to" not in regent.page.content()

    regent.lift("france")
    regent.press("Rewrite")
    expect(regent.card("I")).to_contain_text("Strike at Science")
    regent.seal()
    assert table.view("france") == sealed
