"""Invitations, and the links that move a seat."""

import base64
from types import SimpleNamespace

import pytest
import zxingcpp
from playwright.sync_api import expect

from scripts.browser import installed
from tests.browser.friends import audit, choose, claim, gather, panel, place_row, say, shown_link
from tests.browser.player import Player
from tests.games.colonise.positions import FACING
from tests.servers import Server

GREYS = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt());
  const image = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, image.width, image.height);
  return [image.height, image.width, data.filter((_, index) => index % 4 === 1).join()];
}"""


def scan(picture):
    """What a camera would read."""
    png = base64.b64encode(picture.screenshot()).decode()
    *shape, greys = picture.page.evaluate(GREYS, png)
    return zxingcpp.read_barcode(
        memoryview(bytes(map(int, greys.split(",")))).cast("B", shape)
    ).text


def found(player):
    player.press(player.button("Suggest a place"))
    player.press("#found")


@pytest.fixture
def home_network(monkeypatch):
    monkeypatch.setenv("CROWNLANDS_NETWORK_ADDRESS", "127.0.0.2")


def test_a_friend_on_the_network_scans_the_code_and_plays(home_network, own_server, visit):
    host, guest = visit(own_server), visit(own_server, width=320, height=640)
    host.page.get_by_role("link", name="Play with friends").first.click()
    expect(host.page.get_by_label("On their own devices")).to_be_checked()
    host.button("Invite your friends").click()
    expect(host.page.locator("#inviting")).to_contain_text("only this computer can reach")
    host.button("Let people on my network join").click()
    link = scan(host.page.get_by_role("img", name="The link as a QR code"))
    assert link == host.page.get_by_label("The invitation").input_value()
    assert link.startswith(f"http://127.0.0.2:{own_server.port}/join/")
    audit(host)

    guest.page.goto(link)
    guest.page.wait_for_selector("#talk li")
    expect(place_row(guest, "Rowan")).to_contain_text("The host · Here")
    audit(guest)
    guest.page.get_by_label("Your name").fill("<b>Bo")
    with guest.page.expect_navigation():
        guest.page.keyboard.press("Enter")
    assert "#" not in guest.page.url
    expect(host.page.locator("#where")).to_contain_text("<b>Bo’s turn")
    found(guest)
    found(host)
    expect(guest.page.locator("#where")).to_contain_text("Round 1 · Rowan’s turn")


def test_all_but_notifications_works_over_plain_http(chromium, tmp_path):
    origin = SimpleNamespace(url="http://friends.test")
    with (
        Server(tmp_path, "--public-url", origin.url) as server,
        chromium.browser_type.launch(
            executable_path=installed(),
            args=[
                f"--host-resolver-rules=MAP friends.test 127.0.0.1:{server.port}, MAP * ~NOTFOUND",
                "--no-proxy-server",
            ],
        ) as browser,
    ):
        host, guest = Player(browser, origin), Player(browser, origin, 390, 844)
        assert guest.page.evaluate("isSecureContext") is False
        host.page.get_by_role("link", name="Play with friends").first.click()
        host.page.wait_for_load_state()
        host.button("Invite your friends").click()
        expect(host.page.locator("#talk li")).to_have_count(1)
        host.button("Copy").click()
        host.page.get_by_label("Your message").press("Control+v")
        link = host.page.get_by_label("Your message").input_value()
        assert link.startswith("http://friends.test/join/")

        claim(guest, link, "Bo")
        expect(guest.page).to_have_title("● Your turn · Colonise · Crownlands")
        found(guest)
        say(guest, "Your move")
        expect(host.page).to_have_title("● Your turn · (1) Colonise · Crownlands")
        panel(guest, "players")
        guest.page.get_by_label("Play a sound").check()
        expect(guest.page.get_by_label("Show a notification")).to_be_disabled()
        expect(guest.page.locator("#no-notices")).to_be_visible()
        assert host.errors + guest.errors == []


def test_a_seat_moves_to_another_device_and_the_host_reissues_it(visit):
    host, phone, tablet = visit(), visit(width=390, height=844), visit()
    home, link = gather(host, {"red": "guest", "blue": "host"}, **FACING)
    claim(phone, link, "Bo")
    choose(phone, "Bo", "Share this place alone")
    private = shown_link(phone)
    tablet.page.goto(private)
    expect(tablet.page.locator("#end")).to_be_visible()

    host.page.goto(home)
    choose(host, "Bo", "Issue a new link", sure=True)
    fresh = shown_link(host)
    expect(tablet.page.locator("#link")).to_contain_text("Ask its host")
    expect(phone.page.locator("#where")).to_contain_text("Bo’s turn")
    tablet.page.goto(private)
    expect(tablet.page.locator("#door")).to_contain_text("This link no longer works")
    tablet.page.goto(fresh)
    expect(tablet.page.locator("#since")).to_contain_text("The host issued a new link")
    tablet.button("Go on").click()
    tablet.press("#end")
    expect(host.page.locator("#where")).to_contain_text("Your turn")
    tablet.forgive("401")


def test_friends_can_be_brought_to_one_screen(player):
    page = player.page
    page.goto("/games/nanoregent/new?online=1")
    page.get_by_label("Here with me").check()
    expect(page.get_by_label("Who is player 2")).to_have_value("person")
    player.button("Begin the game").click()
    expect(page.locator("#play-area")).to_have_attribute("data-stage", "setup")
