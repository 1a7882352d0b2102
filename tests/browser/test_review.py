"""The review of a finished game, as a player meets it."""

from playwright.sync_api import expect

import crownlands

OPEN_LAND = {
    "map": {"borders": [["a", "b"], ["b", "c"]]},
    "position": {
        "provinces": {
            "a": {"owner": "red", "army": {"owner": "red", "units": {"settler": 1}}},
            "c": {"owner": "blue", "buildings": {"castle": 1}},
        }
    },
}


def test_on_a_phone_the_ending_leads_to_a_review_and_on_to_another_try(visit):
    rules = {"game": {"round_limit": 2}}
    match = crownlands.new_match("colonise", ["red", "blue"], seed=1, rules=rules, **OPEN_LAND)
    while not match.over:
        [role] = match.awaiting
        match.roll() if role == "dice" else match.play({"by": role, "do": "end"})
    player = visit(width=360, height=740)
    page = player.page
    record = match.record() | {"table": {"bots": {"blue": "easy"}}}
    ended = f"/tables/{page.request.post('/tables', data=record).json()['id']}"
    page.goto(ended)

    player.press("#review")
    turn = page.locator(".costly").first
    expect(turn).to_contain_text("You ended the turn with nothing done.")
    expect(turn.locator(".map.placed .hards .march").first).to_be_attached()
    assert (player.serious_findings(), player.overflows()) == ([], False)
    player.press(turn.get_by_role("button", name="Try again from here"))

    expect(player.button("End turn")).to_be_visible()
    assert ended not in page.url
