"""Alerts, talk, the host's controls and the end of a game, in Colonise."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.friends import (
    audit,
    choose,
    claim,
    close_panel,
    gather,
    hurry,
    panel,
    place_row,
    post,
    say,
    shown_link,
)
from tests.games.colonise.positions import FACING, LINE
from tests.servers import eventually

THREE = {
    "map": LINE,
    "position": {
        "provinces": {
            name: {"owner": seat, "buildings": {"castle": 1}}
            for name, seat in zip("abc", ("red", "blue", "green"), strict=True)
        }
    },
}
EAVESDROP = """() => {
  window.alerts = [];
  document.hasFocus = () => false;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { alerts.push("tone"); start.call(this, when); };
  window.Notification = class extends Notification {
    constructor(title, options) { super(title, options); alerts.push(title); }
  };
}"""


def turn_is(player, whose):
    expect(player.page.locator("#where")).to_contain_text(f"{whose} turn")


@pytest.fixture
def pair(visit):
    """The host is red, and to move. The guest is blue, on a phone."""
    host, guest = visit(), visit(width=320, height=640)
    home, link = gather(host, {"red": "host", "blue": "guest"}, **FACING)
    hurry(host)
    hurry(guest)
    claim(guest, link, "Bo")
    host.page.goto(home)
    return host, guest


def test_a_player_is_alerted_and_is_told_what_they_missed(pair):
    host, guest = pair
    page = guest.page
    page.context.grant_permissions(["notifications"])
    panel(guest, "players")
    expect(place_row(guest, "red")).to_contain_text(re.compile(r"The host · Here\s+To move"))
    page.get_by_label("Play a sound").check()
    page.get_by_label("Show a notification").check()
    page.wait_for_function("() => localStorage['crownlands alert notice'] === 'true'")
    page.evaluate(EAVESDROP)
    expect(page).to_have_title("Colonise · Crownlands")
    host.press("#end")
    expect(page).to_have_title("● Your turn · Colonise · Crownlands")
    assert page.evaluate("alerts") == ["tone", "tone", "Your turn"]
    close_panel(guest)
    guest.press("#end")
    expect(page).to_have_title("Colonise · Crownlands")
    turn_is(guest, "red’s")

    page.goto("/")
    panel(host, "players")
    expect(place_row(host, "Bo")).to_contain_text("Away")
    post(host, f"/api/tables/{host.id}/moves", do="build", province="a", building="farm")
    post(host, f"/api/tables/{host.id}/moves", do="end")
    page.reload()
    expect(page.locator(".saved-game .tag")).to_have_text("Your turn")
    page.locator(".saved-game h3 a").click()
    expect(page.locator("#end")).to_be_visible()
    audit(guest)
    guest.press("#end")
    turn_is(host, "Your")


def test_talk_is_public_or_private_and_the_defeated_watch_on(visit):
    host, blue, green = visit(), visit(width=390, height=844), visit()
    home, link = gather(host, {"red": "host", "blue": "guest", "green": "guest"}, **THREE)
    claim(blue, link, "Bo", "blue")
    claim(green, link, "Cy", "green")
    host.page.goto(home)
    blue.page.wait_for_selector(".map")
    blue.page.wait_for_load_state()
    say(blue, "<i>Attack at dawn</i>", to="Privately to Cy")
    expect(green.page.locator("#heard")).to_contain_text("<i>Attack at dawn</i>")
    expect(green.page.locator(".unread")).to_have_text("1")
    audit(blue)

    message = blue.page.get_by_label("Your message")
    message.fill("And then")
    message.press("Home")
    say(host, "Peace, friends")
    post(host, f"/api{home}/moves", do="resign")
    expect(blue.page.locator("#talk")).to_contain_text("Peace, friends")
    turn_is(blue, "Your")
    blue.page.keyboard.type("PS ")
    expect(message).to_have_value("PS And then")
    expect(blue.page.get_by_label("Who hears it")).to_have_value("green")
    expect(host.page.locator("#talk")).not_to_contain_text("dawn")

    expect(host.page.locator("#prompt")).to_contain_text("Your realm has fallen")
    post(blue, f"/api{home}/moves", do="end")
    post(green, f"/api{home}/moves", do="end")
    expect(host.page.locator("#where")).to_contain_text("Round 2 · Bo’s turn")
    expect(host.page.locator("#waiting")).to_have_text("Watching")


def test_a_private_draft_keeps_its_recipient_and_is_never_sent_to_another(visit):
    host, guest = visit(), visit(width=360, height=740)
    home, link = gather(host, {"red": "host", "blue": "guest", "green": "guest"}, **THREE)
    claim(guest, link, "Bo", "blue")
    page, message = host.page, host.page.get_by_label("Your message")
    page.goto(home)
    page.get_by_label("Who hears it").select_option(label="Privately to Bo")
    message.fill("Let us rob green")
    post(host, f"{home}/players/begin")
    page.wait_for_selector(".map")
    page.wait_for_load_state()
    panel(host, "talk")
    message.press("Enter")
    expect(page.locator("#talk .private")).to_contain_text("Let us rob green")

    message.fill("For Bo alone")
    post(host, f"{home}/players/offer", place="blue")
    post(guest, f"{home}/players/claim", place="blue", name="Eve")
    expect(page.locator("#log")).to_contain_text("Eve took")
    page.reload()
    panel(host, "talk")
    expect(page.locator("#to option:checked")).to_contain_text("Privately to Bo")
    message.press("Enter")
    expect(page.locator("#notice")).to_contain_text("That was not sent")
    expect(message).to_have_value("For Bo alone")
    say(host, "Welcome")
    expect(page.locator("#talk .private")).to_have_count(1)


def test_the_host_skips_rewinds_lends_a_seat_to_a_bot_and_sets_a_timer(pair):
    host, guest = pair
    log = guest.page.locator("#log")
    host.press("#end")
    host.press("#waiting")
    expect(place_row(host, "Bo")).to_contain_text("Here")
    audit(host)
    place_row(host, "Bo").get_by_role("button", name="Skip").click()
    host.button("Go ahead").click()
    expect(log).to_contain_text("The host skipped Bo.")
    turn_is(guest, "red’s")

    expect(host.page.locator("#step option")).to_have_count(2)
    host.page.locator("#step").select_option(index=0)
    host.button("Rewind").click()
    expect(host.page.locator("#sure")).to_contain_text("Bo must agree first")
    host.button("Go ahead").click()
    expect(host.page.locator("#banner")).to_contain_text("Waiting for Bo to agree")
    guest.page.reload()
    expect(guest.button("Refuse")).to_be_in_viewport(ratio=1)
    audit(guest)
    guest.press(guest.button("Agree…"))
    expect(guest.page.locator("#sure")).to_contain_text("Round 1 · Bo: end of turn")
    guest.press("#sure [value=yes]")
    turn_is(guest, "Your")
    expect(log).to_contain_text("The host rewound the game")

    choose(host, "Bo", "Let the computer play")
    expect(guest.page.locator("#banner")).to_contain_text("The computer is playing for you.")
    turn_is(host, "Your")
    guest.press(guest.page.locator("#banner").get_by_role("button", name="Take my seat back"))
    expect(log).to_contain_text("Bo is back")

    host.page.get_by_label("Time limit").select_option(label="3 minutes")
    expect(guest.page.locator("#banner")).to_contain_text(re.compile(r"red: [23]:\d\d left"))
    expect(guest.page.locator("#controls")).to_be_in_viewport(ratio=1)
    post(host, f"/tables/{host.id}/players/timer", seconds=1)
    expect(log).to_contain_text("Time ran out for red.")
    post(host, f"/tables/{host.id}/players/timer", seconds=0)

    choose(guest, "Bo", "Leave the table", sure=True)
    expect(place_row(host, "blue")).to_contain_text("Computer: normal")


def test_a_finished_game_is_shared_and_its_dice_are_checked(pair, visit):
    (host, guest), stranger = pair, visit()
    host.press("#end")
    post(guest, f"/api/tables/{guest.id}/moves", do="resign")
    guest.press(guest.button("Share the replay"))
    stranger.page.goto(shown_link(guest))
    expect(stranger.page.locator("#prompt")).to_contain_text("Move 0 of")
    stranger.page.wait_for_load_state()
    stranger.press("#forward")
    expect(stranger.page.locator("#prompt")).to_contain_text("Move 1 of")

    page = guest.page
    page.locator("#finale").get_by_role("link", name="Check the dice").click()
    expect(page.locator("#verdict")).to_have_text("The dice check out")
    expect(page.locator("#findings")).to_contain_text("found to match: 1. The hash is the one")
    audit(guest)

    honest = page.request.get(page.url).text()
    secret = page.locator("code").nth(1).inner_text()
    hash = page.locator("code").first.inner_text()
    for forged, finding in (
        (re.sub(r"(fell[^[]+\[)\d", r"\g<1>7", honest, count=1), "Roll 1 shows 7"),
        (honest.replace(secret, secret[::-1]), "The secret does not match the hash."),
        (honest.replace(hash, hash[::-1]), f"its hash was {hash}"),
    ):
        page.route(page.url, answering(forged), times=1)
        page.reload()
        expect(page.locator("#verdict")).to_have_text("The dice do not check out")
        expect(page.locator("#findings")).to_contain_text(finding)


def answering(html):
    return lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8")


def test_a_page_that_was_offline_says_so_and_catches_up(pair):
    host, guest = pair
    guest.page.context.set_offline(True)
    expect(guest.page.locator("#link")).to_have_text("Offline. Trying again…")
    host.press("#end")
    say(host, "Are you there?")
    turn_is(guest, "red’s")
    guest.page.context.set_offline(False)
    turn_is(guest, "Your")
    expect(guest.page.locator("#link")).to_be_empty()
    expect(guest.page.locator(".unread")).to_have_text("1")
    guest.forgive("ERR_INTERNET_DISCONNECTED")


def test_a_lost_request_and_then_a_lost_reply_have_one_effect(pair):
    host, guest = pair
    page, held = host.page, []
    before = host.view()

    def lose(route):
        held.append(route)
        if len(held) == 2:
            assert route.fetch().ok
        if len(held) < 3:
            route.abort()

    page.route("**/moves", lose)
    host.press("#stock")
    page.locator("#orders [data-moves]").first.click()
    expect(page.locator("#link")).to_have_text("Your move is pending. Trying again…")
    expect(guest.page.locator("#log")).to_contain_text("red bought")
    eventually(lambda: page.title() and len(held) == 3)  # Routes run only during a call.
    paid = host.view()
    expect(page.locator("#link")).to_contain_text("pending")
    held[2].continue_()
    expect(page.locator("#link")).to_be_empty()
    expect(page.locator("#log li", has_text="bought")).to_have_count(1)
    assert host.view() == paid != before
    expect(page.locator("#notice")).to_be_empty()
    host.forgive("ERR_FAILED")
