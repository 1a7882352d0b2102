"""Colonise's further mechanics at a real table: factions, fast armies, teams and victories."""

from playwright.sync_api import expect

EIGHT = ("Rowan", "Halcyon", "Linden", "Gareth", "Corvin", "Maud", "Tancred", "Wren")
RING = [[f"P{n}", f"P{(n + 1) % 11}"] for n in range(11)]


def test_a_founder_chooses_a_faction_and_may_take_it_back(player):
    factions = {"nomads": {"start": {"food": 5}}, "masons": {"start": {"stone": 7}}}
    player.sit(rules={"factions": factions}, map="gull-rock")
    page = player.page
    expect(page.locator("[data-faction=masons]")).to_contain_text("start with 7 more stone")
    for control in ("[data-faction=masons]", "#suggest", "#found"):
        player.press(control)
    assert player.view()["factions"] == {"blue": "masons"}
    expect(page.locator("[data-faction=masons]")).to_have_attribute("aria-disabled", "true")
    assert player.serious_findings() == []
    player.press("#undo")
    for control in ("[data-faction=nomads]", "#suggest", "#found"):
        player.press(control)
    assert player.view()["factions"] == {"blue": "nomads"}


def test_on_a_phone_the_goal_of_a_long_march_stays_above_its_card(visit):
    rules = {
        "units": {"knight": {"role": "troop", "cost": {}, "speed": 2}},
        "victory": {"glory": {"holds": ["Mossmouth"], "turns": 4}},
    }
    provinces = {
        "Coldport": {"owner": "Rowan", "army": {"units": {"knight": 6, "settler": 1}}},
        "Mossmouth": {"owner": "Halcyon"},
    }
    position = {"provinces": provinces, "garrisons": {"Ravenby": {"warrior": 3}}}
    player = visit(width=360, height=740)
    player.sit(*EIGHT[:2], rules=rules, map="narrow-sea", position=position)
    player.press("#next")
    player.press("#tab-army")
    player.press(player.page.locator(".ways button", has_text="Ravenby"))
    goal = player.page.get_by_role("button", name="Ravenby, unclaimed").bounding_box()
    assert 0 < goal["y"] + goal["height"] / 2 < player.page.locator("#race").bounding_box()["y"]


def test_on_a_phone_a_fast_army_stops_one_team_of_eight_and_its_own_wins(visit):
    rules = {
        "game": {"max_seats": 8, "teams": 2},
        "units": {"knight": {"role": "troop", "cost": {}, "attack": 3, "speed": 2}},
        "victory": {"dominion": {"share": 45}},
        "problems": {"plague": False},
    }
    provinces = {f"P{n}": {"owner": seat} for n, seat in enumerate(EIGHT)}
    provinces["P0"]["army"] = {"units": {"knight": 2}}
    provinces["P9"] = {"owner": "Halcyon"}
    player = visit(width=360, height=740)
    order = {"rules": rules, "map": {"borders": RING}, "position": {"provinces": provinces}}
    player.sit(*EIGHT, **order)
    page = player.page
    expect(page.locator(".alert")).to_contain_text("Halcyon’s team wins by Dominion next turn")
    for seat in page.locator(".scores .realm").all():
        expect(seat).to_be_in_viewport(ratio=1)
    assert (player.overflows(), player.serious_findings()) == (False, [])
    player.press("#next")
    player.press(page.locator(".ways button", has_text="P9"))
    expect(page.locator("#orders")).to_contain_text("This keeps Halcyon from winning by Dominion")
    expect(page.locator("#confirm")).to_be_in_viewport(ratio=1)
    player.press("#confirm")
    assert player.record()["moves"][-1]["via"] == ["P10"]
    expect(page.locator(".alert")).to_contain_text("Rowan’s team wins by Dominion next turn")
    for seat in EIGHT:
        page.request.post(f"/api/tables/{player.id}/moves", data={"by": seat, "do": "end"})
    page.reload()
    expect(page.locator("#verdict")).to_have_text("Team 1 wins")
    expect(page.locator("#finale header")).to_contain_text("by Dominion")
    assert not player.overflows()
