from playwright.sync_api import expect

WATCH_TRY_AGAIN = """() => new MutationObserver(() => {
  window.offeredTooSoon ||= !!document.querySelector("#puzzle-again:enabled:not([data-first])");
}).observe(document.body, { subtree: true, childList: true, attributes: true })"""


def march(player, origin, target):
    player.press(player.province(origin))
    player.press(f'[data-to="{target}"]')
    player.press("#confirm")


def start(player, name):
    made = player.page.request.post(f"/scenarios/{name}")
    player.page.goto(f"/tables/{made.json()['id']}")
    player.press("#begin")


def test_a_wrong_try_is_shown_its_reply_and_the_solution_then_wins(player):

    page = player.page
    start(player, "order-of-march")
    expect(page.locator("#to-advisor")).to_be_hidden()
    march(player, "Saltholm", "Wrenwold")
    expect(page.locator("#puzzle-failure")).to_have_count(0)
    player.press("text=Hint")
    expect(page.locator("#puzzle-hint-1")).to_contain_text("This begins where the turn did.")
    page.evaluate(WATCH_TRY_AGAIN)
    player.press("#end")
    expect(page.locator("#puzzle-failure")).to_contain_text(
        "That fails to: Halcyon moves 4 Archers from Vetchcombe to Wrenwold."
    )
    assert player.serious_findings() == []

    expect(page.locator("#puzzle-again")).to_be_enabled()
    assert not page.evaluate("window.offeredTooSoon")
    with page.expect_navigation():
        page.locator("#puzzle-again").click()
    player.settle()
    if page.locator("#begin").is_visible():
        player.press("#begin")
    player.press("text=Solution")
    expect(page.get_by_role("group", name="The solution")).to_contain_text(
        "Move 2 Archers from Saltholm to Wrenwold, then move 2 Warriors from Oakfirth to Wrenwold."
    )
    assert player.serious_findings() == []
    march(player, "Saltholm", "Wrenwold")
    march(player, "Oakfirth", "Wrenwold")
    player.press("#end")
    expect(page.locator("#verdict")).to_have_text("Victory")
    expect(page.locator("#review")).to_have_count(0)
