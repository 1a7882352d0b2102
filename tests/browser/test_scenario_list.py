"""Home's offer of a lesson, progress, and the list of scenarios."""

import json

from playwright.sync_api import expect

from crownlands.catalog import scenarios
from tests.browser.test_home import upload


def test_a_first_visit_may_decline_the_lesson_and_is_not_asked_again(visit):
    player = visit(width=360, height=740)
    page = player.page
    expect(page.locator("#offer .primary")).to_be_in_viewport(ratio=1)
    assert (player.serious_findings(), player.overflows()) == ([], False)
    player.press(player.button("No thanks"))
    page.reload()
    expect(page.locator("#offer")).to_have_count(0)
    page.get_by_role("link", name="Scenarios", exact=True).click()
    expect(page.locator("section[id] [data-scenario]")).to_have_count(len(scenarios.shipped()))
    assert (player.serious_findings(), player.overflows()) == ([], False)


def test_a_lesson_waits_on_home_and_is_gone_on_with_or_begun_again(player):
    page, lesson = player.page, scenarios.shipped()[0]
    expect(page.locator("[data-order]").first).to_be_in_viewport(ratio=1)
    player.press("#offer .primary")
    page.wait_for_url("**/tables/*")
    first = page.url
    moves = first.replace("/tables/", "/api/tables/") + "/moves"
    assert page.request.post(moves, data={"do": "end"}).ok

    page.goto("/scenarios")
    card = page.locator("#lessons li").first
    expect(card).to_contain_text("Under way")
    player.press(card.get_by_role("button"))
    player.press(page.locator("dialog [value=on]"))
    page.wait_for_url(first)
    page.goto("/scenarios")
    player.press(card.get_by_role("button"))
    player.press(player.button("Start again"))
    page.wait_for_url("**/tables/*")
    assert page.url != first

    page.goto("/")
    expect(page.locator(".saved-game h3")).to_have_text([lesson.title] * 2)
    waiting, following = (page.locator(each).first for each in (".saved-game", ".lead"))
    expect(following).to_be_in_viewport(ratio=1)
    assert waiting.bounding_box()["y"] < following.bounding_box()["y"]

    record = scenarios.record(lesson.name)
    page.locator("#record").set_input_files(upload(json.dumps(record)))
    page.wait_for_url("**/tables/*")
    assert player.record()["table"]["bots"] == record["scenario"]["bots"]


def test_a_group_plays_a_shipped_setting_from_the_form(player):
    page = player.page
    page.goto("/scenarios")
    page.locator("li", has_text="The Child Queen").get_by_role("link").click()
    expect(page.locator("[name=map]")).to_have_count(0)
    page.get_by_label("Who is player 2").select_option("person")
    page.get_by_label("Who is player 3").select_option("easy")
    player.press(player.button("Begin the game"))
    page.wait_for_url("**/tables/*")
    seats = page.request.get(page.url.replace("/tables/", "/api/tables/")).json()["seats"]
    assert [seat["bot"] for seat in seats] == [None, None, "easy"]
    # Only a table that earns progress is counted as under way.
    page.goto("/scenarios")
    expect(page.locator("li", has_text="The Child Queen")).to_contain_text("Under way")
