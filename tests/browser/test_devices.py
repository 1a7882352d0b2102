"""A player links a phone, watches there what they missed, and then cuts it off."""

from playwright.sync_api import expect

from tests.browser.friends import audit, claim, gather, post
from tests.games.colonise.positions import FACING


def test_a_phone_is_linked_watches_a_missed_turn_once_and_is_cut_off(visit):
    host, laptop, phone = visit(), visit(), visit(width=360, height=740)
    home, invitation = gather(host, {"red": "host", "blue": "guest"}, timer=86400, **FACING)
    with laptop.page.expect_response("**/looked"):
        claim(laptop, invitation, "Bo")
    laptop.page.goto("/")
    laptop.page.get_by_role("link", name="Play on another device").click()
    laptop.button("Make my private link").click()
    link = laptop.page.get_by_label("Your private link").input_value()
    post(host, f"/api{home}/moves", do="build", province="a", building="farm")
    post(host, f"/api{home}/moves", do="end")

    phone.page.get_by_role("link", name="Bring games from another device").click()
    phone.page.get_by_label("Paste the link").fill(f"https://old.test/devices#{link.split('#')[1]}")
    phone.button("Go on").click()
    expect(phone.page.get_by_role("heading", name="Link this browser?")).to_be_visible()
    audit(phone)
    phone.button("Yes, it is my link").click()
    expect(phone.page.locator(".calls")).to_contain_text("News to watch")
    expect(phone.page.locator(".calls time")).not_to_be_empty()
    audit(phone)

    phone.page.evaluate("localStorage.setItem('crownlands pace', '\"100\"')")
    phone.page.locator(".calls h3 a").click()
    expect(phone.page.locator("#catching-up")).to_be_visible()
    expect(phone.page.locator("#end")).to_be_hidden()
    with phone.page.expect_response("**/looked"):
        phone.page.locator("#catching-up button").click()
    expect(phone.page.locator("#end")).to_be_visible()
    assert 'id="end"' in laptop.page.request.get(home).text()

    laptop.page.reload()
    laptop.page.get_by_role("button", name="Cut off", exact=True).click()
    laptop.button("Go ahead").click()
    expect(phone.page.locator("#link")).to_contain_text("Ask its host")
    phone.forgive("401")
