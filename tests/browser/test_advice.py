"""The advisor, the choice of level and the turning points, as a player meets them."""

import re

from playwright.sync_api import expect

from tests.web.test_advice import played_out


def heed(player):
    player.press("#to-advisor")
    player.press(player.button("Make this move"))


def test_on_a_phone_the_advisor_gives_a_reason_and_makes_its_move(visit):
    player = visit(width=390, height=844)
    page = player.page
    player.sit("blue:easy", "red")
    expect(player.button("Advice")).to_be_in_viewport(ratio=1)
    player.press(player.button("Advice"))
    expect(page.locator("#advice-card")).to_contain_text("within two borders")
    province = page.locator("#advice-card h3").inner_text().removeprefix("Found your realm in ")
    assert (player.serious_findings(), player.overflows()) == ([], False)
    player.press(player.button("Make this move"))
    assert player.view()["provinces"][province]["owner"] == "red"
    expect(page.locator("#advice-card")).to_be_empty()


def test_at_one_screen_the_others_look_away_and_the_cards_stay_hidden(player):
    page = player.page
    player.sit("red", "blue", game="nanoregent")
    heed(player)
    heed(player)
    player.keys("h")
    player.press(player.button("Only blue is looking"))
    expect(page.locator("#advice-card")).to_contain_text("For blue")
    player.press(player.button("Make this move"))
    assert player.view()["awaiting"] == ["red"]
    expect(page.locator("#play-area")).to_have_attribute("data-stage", "curtain")
    expect(page.locator("#advice-card")).to_be_empty()


def test_home_starts_at_easy_and_remembers_another_level(player):
    page = player.page
    game = page.get_by_role("article", name="NanoRegent")
    expect(game.get_by_role("radio", name="Easy")).to_be_checked()
    game.get_by_role("radio", name="Normal").check()
    page.reload()
    player.press(game.get_by_role("button", name="Play against the computer"))
    player.press(player.button("Players and talk"))
    for style in ("rusher", "builder", "turtle"):
        expect(page.locator("#seats .note", has_text=f"Computer: {style}")).to_have_count(1)

    player.press(player.button("More for Halcyon"))
    page.get_by_label("Which computer plays for Halcyon").select_option("easy")
    expect(page.locator("#place-1")).to_contain_text("Tends its own country")
    player.press(player.button("Change the computer"))
    expect(page.locator("#place-1 .note").first).to_have_text("Computer: easy")


def test_the_form_describes_a_bot_and_can_leave_the_advisor_out(player):
    page = player.page
    page.goto("/games/colonise/new")
    page.get_by_label("Who is player 2").select_option("turtle")
    expect(page.get_by_text("Fortifies its borders")).to_be_visible()
    page.get_by_label("An advisor").uncheck()
    player.press(player.button("Begin the game"))
    expect(page.locator("#where")).to_be_visible()
    expect(page.locator("#to-advisor")).to_be_hidden()


def test_a_turning_point_opens_the_replay_at_its_move(player):
    page = player.page
    match = played_out(
        "colonise", ["red", "blue"], map="gull-rock", rules={"game": {"round_limit": 14}}
    )
    page.goto(f"/tables/{page.request.post('/tables', data=match.record()).json()['id']}")
    link = page.get_by_role("list", name="Turning points").get_by_role("link").first
    told = link.locator(".grow").inner_text().splitlines()[0]
    assert player.serious_findings() == []
    link.click()
    expect(page).to_have_url(re.compile("replay=1"))
    expect(page.locator("#log")).to_contain_text(told)
