"""Setting up alerts from a table, on a phone."""

from playwright.sync_api import expect

from tests.browser.friends import audit, claim, gather, panel
from tests.online import under_way
from tests.servers import Server


def test_a_player_adds_tests_silences_and_removes_an_address(visit, tmp_path, alert_services):
    mock = alert_services
    with Server(tmp_path, *mock.options) as server:
        host, guest = visit(server), visit(server, width=360, height=740)
        seats = {"red": "host", "blue": "guest"}
        home, link = gather(host, seats, timer=86400, **under_way("colonise"))
        claim(guest, link, "blue")
        page = guest.page
        page.get_by_role("link", name="Alert me", exact=True).click()
        page.get_by_role("radio", name="Slack").check()
        field = page.locator("fieldset[name=slack] input")
        field.fill("not a webhook")
        guest.button("Add it, and send a test").click()
        expect(page.locator("form .refusal")).to_contain_text("not in the form")
        guest.forgive("400")
        mock.answer_next(404)
        field.fill(mock.form("slack")["address"])
        guest.button("Add it, and send a test").click()
        expect(page.locator("#own")).to_contain_text("Slack does not know this webhook")
        guest.button("Send a test").click()
        expect(page.locator("#own")).to_contain_text("A message was sent just now")
        audit(guest)
        with page.expect_response("**/alerts/mute*"):
            page.get_by_label("Send alerts from this table").uncheck()
        page.get_by_role("link", name="Back").click()
        guest.settle()
        panel(guest, "players")
        expect(page.get_by_label("Alert me by Slack when I am away")).not_to_be_checked()
        page.get_by_role("link", name="Set up alerts").click()
        guest.button("Remove").click()
        expect(page.locator("#own li")).to_have_count(0)
        assert [home in each.text for each in mock.received] == [False]
