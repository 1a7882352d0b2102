"""A guest on a phone leaves defence orders, goes away, and is told what they did."""

from playwright.sync_api import expect

from tests.browser.friends import claim, gather, hurry
from tests.browser.regent import EUROPE, Regent


def test_orders_defend_a_guest_who_has_left_and_are_remembered(visit):
    france, poland = Regent(visit()), Regent(visit(width=360, height=740))
    seats = {"france": "host", "poland": "guest"}
    position = {"countries": {seat: EUROPE[seat] for seat in seats}}
    home, link = gather(france.player, seats, "nanoregent", position=position, assist="full")
    hurry(france.player)
    claim(poland.player, link, "Poland", "poland")
    line, attacked = poland.page.locator("#defence-orders"), poland.page.get_by_label("attacked")

    poland.player.press(line)
    attacked.select_option(label="Do not defend")
    poland.press("Cancel")
    expect(line).to_contain_text("Defend sensibly.")
    poland.player.press(line)
    expect(attacked).to_have_value("sensible")
    attacked.select_option(label="Defend with 4 points")
    poland.audit()
    poland.press("Save orders")
    poland.player.press("#pass")
    poland.page.goto("/")

    france.page.goto(home)
    france.write("I", "March on Warsaw", "territory", {"might": 3}, "poland")
    france.seal()
    expect(france.contest).to_contain_text("Defended with 4 points", timeout=20_000)
    expect(france.contest).not_to_contain_text("orders")
    france.press("Withdraw")

    poland.page.goto(home)
    told = "By your orders, you opposed France’s “March on Warsaw” with"
    expect(poland.page.locator("#play-area")).to_contain_text(told)
    poland.press("Continue")
    expect(poland.page.locator(".answered")).to_contain_text("It was withdrawn")
    expect(line).to_contain_text("Defend with 4 points.")
    poland.audit()
