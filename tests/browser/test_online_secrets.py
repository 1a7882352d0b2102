"""NanoRegent at several screens: sealed cards, officials, and a server that comes and goes."""

import pytest
from playwright.sync_api import expect

from tests.browser.friends import audit, claim, gather, hurry, post, say
from tests.browser.regent import EUROPE, Regent
from tests.games.nanoregent.rulesets import SAGA

SEATS = {"france": "guest", "poland": "host"}
PAIR = {"position": {"countries": {seat: EUROPE[seat] for seat in SEATS}}, "assist": "full"}
MASTERED = {"table": {"gm": True}}


@pytest.mark.journey
def test_a_draft_and_a_sealed_card_outlive_moves_reloads_and_restarts(own_server, visit):
    host, guest = visit(own_server), visit(own_server)
    home, link = gather(host, SEATS, "nanoregent", **PAIR)
    hurry(guest)
    claim(guest, link, "Bo")
    regent, page = Regent(guest), guest.page
    title = regent.write("I", "the Fens", "territory", {"might": 2}, "poland").get_by_label("Title")
    title.press("Home")
    host.page.goto(home)
    say(host, "Hurry up")
    post(host, f"/api{home}/moves", do="declare", edicts=[])
    expect(page.locator("#rivals")).to_contain_text("Sealed")
    page.keyboard.type("Seize ")
    guest.settle()
    expect(title).to_have_value("Seize the Fens")
    page.reload()
    expect(title).to_have_value("Seize the Fens")
    guest.settle()
    assert "Fens" not in host.page.content()

    own_server.kill()
    expect(page.locator("#link")).to_have_text("Offline. Trying again…")
    page.locator("#seal").click()
    expect(page.locator("#link")).to_have_text("Your move is pending. Trying again…")
    own_server.start()
    expect(host.page.locator("#allow")).to_be_attached()
    page.reload()
    expect(page.locator("#play-area")).to_contain_text("Seize the Fens")
    expect(page.locator("#play-area")).to_contain_text("Waiting for Poland")
    expect(page.locator("#sheet")).to_contain_text("Your country")
    for player in (host, guest):
        player.forgive("net::ERR_")


def test_the_game_master_and_the_watcher_are_guests_and_follow_the_campaign(visit):
    host, master, watcher = visit(), visit(width=320, height=640), visit(width=390, height=844)
    seats = {"france": "host", "poland": "guest"}
    home, link = gather(host, seats, "nanoregent", rules=MASTERED, dice="watcher", **PAIR)
    hurry(master)
    hurry(watcher)
    claim(master, link, "Gem", "The game master")
    claim(watcher, link, "Wat", "The Watcher")
    post(host, f"{home}/players/take", place="poland")
    edict = {"title": "Train Scholars", "points": {"might": 1}, "outcome": "science"}
    post(host, f"/api{home}/moves", by="france", do="declare", edicts=[edict])
    expect(master.page.locator("#play-area")).to_contain_text("Train Scholars")
    expect(master.page.locator("#play-area")).to_contain_text("As game master, you see every card.")
    expect(watcher.page.locator("#play-area .lone")).to_have_text("France")
    expect(watcher.page.locator("#play-area")).to_contain_text("As Watcher, you roll the dice.")
    assert "Scholars" not in watcher.page.content()
    audit(master)

    post(host, f"/api{home}/moves", by="poland", do="declare", edicts=[])
    expect(watcher.page).to_have_title("● Your turn · NanoRegent · Crownlands")
    post(watcher, f"/api{home}/moves", do="roll", faces=[-1] * 4)
    expect(Regent(master).chronicle_entry("Train Scholars")).to_be_attached()
    watcher.press(watcher.button("Correct the roll"))
    watcher.press("#sure [value=yes]")
    expect(master.page.locator("#heard")).to_contain_text("took back the roll of −1 −1 −1 −1")
    watcher.press("#roll")
    expect(Regent(master).chronicle_entry("Train Scholars")).to_be_attached()

    post(master, f"/api{home}/moves", do="finish", agree=True)
    order = {"game": "nanoregent", "seats": [{"name": seat} for seat in seats]}
    sequel = post(host, f"{home}/next", **order)["id"]
    watcher.page.locator("#banner").get_by_role("link", name="Go to it").click()
    expect(watcher.page.locator("#where")).to_contain_text("Episode 2")
    watcher.page.goto(f"/tables/{sequel}/pages/campaign")
    watcher.page.get_by_role("link", name="Open the table").first.click()
    expect(watcher.page.locator("body")).to_have_attribute("data-table", home.split("/")[-1])


def test_a_pledge_reaches_its_friends_screen_only_once_all_have_sealed(visit):
    host, guest = visit(), visit(width=390, height=844)
    seats = {"france": "host", "poland": "guest", "germany": "host"}
    order = PAIR | {"position": {"countries": EUROPE}, "rules": SAGA}
    home, link = gather(host, seats, "nanoregent", **order)
    for player in (host, guest):
        hurry(player)
    claim(guest, link, "Bo")
    host.page.goto(home)
    pledges = [{"to": "poland", "points": {"might": 2}}]
    post(host, f"/api{home}/moves", by="germany", do="declare", edicts=[], pledges=pledges)
    post(guest, f"/api{home}/moves", do="declare", edicts=[])
    desk = guest.page.locator("#play-area")
    expect(desk).to_contain_text("Waiting for France")
    expect(desk).not_to_contain_text("Germany")

    edict = {"title": "War", "points": {"might": 3}, "outcome": "territory", "target": "poland"}
    post(host, f"/api{home}/moves", by="france", do="declare", edicts=[edict])
    expect(Regent(guest).contest).to_contain_text("Germany")
    expect(Regent(host).contest).to_contain_text("Poland may oppose")
    expect(Regent(host).contest).not_to_contain_text("Germany")


def test_dice_that_wait_for_objections_fall_while_the_host_is_away(visit):
    host, guest = visit(), visit(width=390, height=844)
    home, link = gather(host, SEATS, "nanoregent", rules=MASTERED, **PAIR)
    post(host, f"{home}/players/take", place="gm")
    hurry(guest)
    guest.page.clock.install()
    claim(guest, link, "Bo")
    edict = {"title": "Boast", "points": {"might": 1, "france:Proud": 1}, "outcome": "science"}
    post(guest, f"/api{home}/moves", do="declare", edicts=[edict])
    post(host, f"/api{home}/moves", by="poland", do="declare", edicts=[])
    expect(guest.page.locator(".fuse")).to_be_visible()
    expect(guest.page.locator("#roll")).to_be_hidden()
    guest.page.clock.fast_forward(9000)
    expect(Regent(guest).chronicle_entry("Boast")).to_be_attached()
