"""The generic table, on which a game with no pages of its own is played."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import seed_servers
from tests.browser.friends import audit, claim, close_panel, gather, hurry, panel, post
from tests.web.generic.other_games import server_with_other_games

pytestmark = pytest.mark.xdist_group("generic table")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        seed_servers(patch)
        running = server_with_other_games(tmp_path_factory.mktemp("generic"))
    with running:
        yield running
    assert running.log.read_text() == ""


def choose(player, option):
    player.press(player.button(str(option), exact=True))


def bid(player, coins):
    choose(player, coins)
    player.press(player.button(f"Bid {coins}"))


def heading(player):
    return expect(player.page.locator("#action-title"))


def seat_row(player, name):
    return expect(player.page.locator(".seats tbody tr", has_text=name))


def test_auction_from_home_to_the_end_then_replay_download_import_and_rematch(player, tmp_path):
    page = player.page
    hurry(player)
    audit(player)
    page.locator("article", has_text="Auction").get_by_text("Play against the computer").click()
    for lot in range(1, 6):
        expect(page.locator("#where")).to_contain_text(f"Lot {lot}")
        bid(player, 2)
    expect(page.locator("#where")).to_contain_text("The end")
    view, first = player.view(), player.id
    assert (view["sold"], view["purses"]["Rowan"]) == (5, 2)
    audit(player)
    player.press("#log .rule-link")
    expect(page.locator("#rule")).to_contain_text("Every bid is paid")
    player.keys("Escape")
    with page.expect_download() as download:
        page.locator("#action").get_by_text("Download").click()
    download.value.save_as(record := tmp_path / "auction.json")

    page.locator("#action").get_by_text("Replay").click()
    player.settle("#seek")
    player.keys("PageDown", "PageDown")
    expect(page.locator("#where")).to_contain_text("Lot 2")

    page.goto("/")
    with page.expect_navigation():
        page.locator("#record").set_input_files(record)
    assert (player.view(), player.id != first) == (view, True)
    with page.expect_navigation():
        player.button("Rematch").click()
    heading(player).to_have_text("Your move")
    assert player.view()["sold"] == 0


def test_at_one_phone_bids_stay_behind_the_curtain(visit):
    player = visit(width=360, height=740)
    page = player.page
    player.sit("Ann", "Bo", "Cy", game="auction")
    player.press(player.button("Only Ann is looking"))
    audit(player)
    bid(player, 7)
    heading(player).to_have_text("Pass the screen to Bo")
    seat_row(player, "Ann").to_contain_text("Secret")
    audit(player)

    player.press("#undo")
    heading(player).to_have_text("Pass the screen to Ann")
    player.press(player.button("Only Ann is looking"))
    bid(player, 9)
    player.press(player.button("Only Bo is looking"))
    seat_row(player, "Ann").to_contain_text("Secret")
    expect(page.locator("#undo")).to_have_count(0)
    choose(player, 4)
    page.reload()
    heading(player).to_have_text("Pass the screen to Bo")
    player.press(player.button("Only Bo is looking"))
    player.press(player.button("Bid 4"))
    player.press(player.button("Only Cy is looking"))
    bid(player, 0)
    expect(page.locator(".news")).to_contain_text("It went to Ann for 9 coins.")


def test_a_second_press_and_a_second_tab_make_no_second_bid(player):
    hurry(player)
    player.sit("Ann", "Bo:normal", game="auction")
    choose(player, 3)
    tab = player.page.context.new_page()
    tab.goto(player.page.url)
    expect(tab.locator("#make-move")).to_have_text("Bid 3")
    player.page.bring_to_front()
    player.hasten()
    player.page.wait_for_timeout(750)
    player.page.locator("#make-move").dblclick()
    for page in (player.page, tab):
        expect(page.locator("#where")).to_contain_text("Lot 2")
        expect(page.locator("#make-move")).to_have_text("Bid 0")
    view = player.view()
    assert (view["purses"]["Ann"], "Ann" in view["bids"]) == (9, False)


def test_online_with_a_watcher_a_skip_a_rewind_and_a_timer(visit):
    host, guest = visit(), visit(width=360, height=740)
    hurry(host)
    hurry(guest)
    seats = {"Ann": "host", "blue": "guest"}
    home, link = gather(host, seats, game="auction", dice="watcher", watcher="Ann")
    claim(guest, link, "Bo")
    host.page.goto(home)
    heading(guest).to_have_text("Waiting for the Watcher")
    audit(host)
    choose(host, 5)
    host.press(host.button("Enter the roll"))
    expect(guest.page.locator(".news")).to_contain_text("The lot is worth 5.")
    bid(guest, 8)
    seat_row(host, "Bo").to_contain_text("Secret")
    seat_row(guest, "Bo").to_contain_text("8")
    guest.press("#undo")
    heading(guest).to_have_text("Your move")
    bid(host, 1)

    panel(host, "players")
    host.press(host.button("Skip", exact=True))
    host.press(host.button("Go ahead"))
    heading(host).to_have_text("The Watcher rolls")
    host.press(host.button("Rewind"))
    host.press(host.button("Go ahead"))
    guest.press(guest.button("Agree…"))
    guest.press(guest.page.locator("#sure [value=yes]"))
    heading(guest).to_have_text("Your move")
    close_panel(host)

    post(host, f"{home}/players/timer", seconds=1)
    expect(guest.page.locator("#log")).to_contain_text("Time ran out for Bo")


def test_a_huge_count_and_a_province_are_chosen_by_keyboard(player):
    page = player.page
    player.sit("Ann", game="sprawl")
    player.keys("g")
    player.button("Spend").focus()
    player.keys("Enter", "Tab", "Tab", "Tab", "Tab")
    expect(page.get_by_role("textbox", name="Gold")).to_be_focused()
    page.keyboard.type("123456789012")
    expect(page.locator("#move-form .refusal")).to_contain_text("in steps of 5")
    audit(player)
    player.keys("5", "Enter")
    heading(player).to_have_text("Pass the screen to Ann")
    assert player.record()["moves"] == [{"by": "Ann", "do": "spend", "gold": 1234567890125}]

    player.keys("g")
    choose(player, "Claim")
    page.get_by_role("combobox", name="Province").select_option("Oakfirth")
    page.get_by_role("textbox", name="Word").fill("word2999")
    page.keyboard.press("Enter")
    heading(player).to_have_text("Nobody wins")
    assert player.record()["moves"][-1]["word"] == "word2999"
    expect(page.locator("#realms .gules")).to_be_visible()


@pytest.mark.parametrize(
    ("game", "options", "move"),
    [("bare-colonise", ["Buy"], "buy"), ("bare-nanoregent", ["Declare", "Yes"], "declare")],
)
def test_our_own_games_are_playable_without_their_pages(player, game, options, move):
    hurry(player)
    player.sit("Ann", "Bo:easy", game=game)
    player.press("#make-move.primary")
    for option in options:
        choose(player, option)
    audit(player)
    with player.page.expect_response("**/moves") as sent:
        player.press("#make-move.primary")
    assert (sent.value.status, sent.value.request.post_data_json["do"]) == (200, move)
