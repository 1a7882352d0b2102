"""Fixed deadlines, from the new-table form to a month that stays open."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.friends import audit, claim, close_panel, gather, panel
from tests.online import under_way


def living_in(zone, player):
    devtools = player.page.context.new_cdp_session(player.page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
    return player


@pytest.mark.slow
def test_the_host_sets_deadlines_and_each_player_reads_them_in_their_own_zone(visit):
    host = living_in("Asia/Tokyo", visit(width=1280, height=800))
    guest = living_in("Pacific/Honolulu", visit(width=360, height=740))
    page = host.page

    page.goto("/games/nanoregent/new?online=1")
    expect(page.get_by_label("Time zone")).to_be_hidden()
    page.get_by_label("Time limit").select_option("fixed")
    expect(page.get_by_label("Go on early")).to_be_in_viewport()
    page.get_by_label("Wednesday").check()
    page.reload()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    host.button("Invite your friends").click()
    expect(page.locator("#starting")).to_contain_text(
        "Wednesdays and Sundays at 20:00 (Asia/Tokyo)"
    )
    expect(page.locator("#starting time")).to_contain_text(re.compile(r"(Wed|Sun).* 8:00\sPM"))

    seats = {"red": "host", "blue": "guest"}
    home, link = gather(host, seats, "nanoregent", **under_way("nanoregent"))
    claim(guest, link, "Bo")
    page.goto(home)
    panel(host, "players")
    page.get_by_label("Time limit").select_option("fixed")
    page.get_by_label("Time of day").fill("09:30")
    page.get_by_label("Go on early").uncheck()
    audit(host)
    host.button("Save").click()
    expect(page.locator("#running")).to_contain_text("A month stays open until then.")
    expect(page.locator("#banner time")).to_contain_text(re.compile(r"Sun.* 9:30\sAM"))
    expect(guest.page.locator("#banner time")).to_contain_text(re.compile(r"Sat.* 2:30\sPM"))
    expect(guest.page.locator("#banner")).to_contain_text(re.compile(r"\d (days|min) left"))
    close_panel(host)

    guest.page.evaluate("scrollTo(0, 400)")
    for player in (host, guest):
        story = {"title": "A feast", "outcome": "science", "points": {"science": 1}}
        path = f"/api{home}/moves"
        assert player.page.request.post(path, data={"do": "declare", "edicts": [story]}).ok
    for player in (host, guest):
        expect(player.page.get_by_text("Waiting for the deadline.")).to_be_in_viewport()
        expect(player.page.locator("#rewrite")).to_be_visible()
    audit(guest)
