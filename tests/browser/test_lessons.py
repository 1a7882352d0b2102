"""Lessons, played by pressing whatever is gold."""

import pytest

GOLD = "main .primary, main .suggested"


def begin(player, name):
    player.page.goto(
        f"/tables/{player.page.request.post(f'/scenarios/{name}', data={}).json()['id']}"
    )
    player.settle("#briefing[open]")


def follow_the_gold(player):
    """Gives the steps that were shown, in order."""
    page, shown = player.page, {}
    gold = page.locator(GOLD).locator("visible=true")
    for _ in range(25):
        gold.first.wait_for()
        if page.locator("#scenario-verdict").count():
            return list(shown)
        assert gold.count() == 1
        assert not player.overflows()
        shown |= dict.fromkeys(page.locator("#lesson-step .number b").all_inner_texts())
        player.press(gold)
    raise AssertionError("The gold buttons did not lead to the end.")


@pytest.mark.slow
def test_the_first_lesson_is_won_on_a_phone_and_leads_to_the_second(visit):
    player = visit(width=360, height=740)
    page = player.page
    begin(player, "first-harvest")
    assert "Win by round 6" in page.inner_text("#briefing")
    assert player.serious_findings() == []
    player.press("#begin")
    player.set("pace", "Instant")

    page.reload()
    player.settle("#next")
    assert page.locator("#briefing").is_hidden()
    assert player.serious_findings() == []
    player.press("#to-briefing")
    player.press("#begin")

    assert follow_the_gold(player) == ["1", "2", "3", "4", "5"]
    assert page.get_by_role("img", name="3 of 3 stars").is_visible()
    player.press("#next-scenario")
    page.locator("#briefing[open]", has_text="New Ground").wait_for()
    assert page.locator("[data-setting=hints]").is_checked()


@pytest.mark.slow
@pytest.mark.journey
def test_the_regency_lesson_leads_from_the_court_to_the_field(player):
    begin(player, "a-word-at-court")
    player.press("#begin")
    player.set("pace", "Instant")
    assert follow_the_gold(player) == ["1", "2", "3", "4"]
    assert "Won in month 2" in player.page.inner_text("#scenario-verdict")
