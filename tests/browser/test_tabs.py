"""Many tabs of one browser, which allows only six connections to a server."""

import pytest
from playwright.sync_api import expect

from tests.browser.friends import gather, post

TABS = 7
# Headless browsers show every tab, and 127.0.0.1 has what plain HTTP on a network lacks.
ON_A_NETWORK = """
delete Navigator.prototype.locks;
Object.defineProperty(Document.prototype, "hidden", { get: () => Boolean(window.covered) });
window.sources = [];
window.EventSource = class extends EventSource {
  constructor(url) { super(url); sources.push(this); }
};"""
COVER = "window.covered = true; document.dispatchEvent(new Event('visibilitychange'))"
OPEN = "sources.filter((source) => source.readyState !== EventSource.CLOSED).length"


@pytest.mark.journey
def test_any_number_of_tabs_share_one_connection_and_each_hears_of_its_table(player):
    context, tabs = player.page.context, {}
    context.add_init_script(ON_A_NETWORK)
    for _ in range(TABS):
        home, _ = gather(player, {"Ann": "host", "Bob": "guest"})
        tabs[home] = tab = context.new_page()
        tab.on("pageerror", lambda error: player.errors.append(str(error)))
        tab.goto(home)
        tab.wait_for_selector("#talk li")

    def all_hear(text):
        for home in tabs:
            post(player, f"{home}/players/say", text=text + home)
        for home, tab in tabs.items():
            expect(tab.locator("#talk")).to_contain_text(text + home)
        assert sum(tab.evaluate(OPEN) for tab in tabs.values()) == 1

    def leader():
        return next(home for home, tab in tabs.items() if tab.evaluate(OPEN))

    all_hear("In view")
    for tab in tabs.values():
        tab.evaluate(COVER)
    all_hear("Hidden")

    tabs.pop(leader()).close()
    all_hear("After the listening tab has closed")

    silenced = tabs.pop(leader())
    silenced.evaluate("BroadcastChannel.prototype.postMessage = () => {}")
    all_hear("After the listening tab has hung")

    deleted = tabs.pop(home := leader())
    assert player.page.request.delete(home).ok
    expect(deleted.locator("#link")).to_contain_text("no such table")
    all_hear("After the listening tab's table has gone")
