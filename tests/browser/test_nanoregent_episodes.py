"""Whole months and episodes, played through the page."""

import re

import pytest
from playwright.sync_api import expect

import crownlands
from crownlands.core.records.dice import new_secret
from tests.browser.regent import Regent

STORY = "The <b>fens</b> fell in a night 🌙"
ONWARD = "#allow, #press, #roll, #continue"


def sit_through_the_bots(regent, until):
    """Allows the bots' Edicts and rolls them the worst dice, until a selector matches."""
    page = regent.page
    while True:
        page.wait_for_selector(f"#lift, #allow, #faces, {until}")
        if page.locator(until).count():
            return
        if page.locator("#faces").count():
            opposed = "enter 8 real dice" in regent.contest.text_content()
            regent.roll("----++++" if opposed else "----")
        else:
            regent.player.press("#lift, #allow")


def test_two_people_and_two_bots_play_an_episode_and_begin_the_next(player):
    """So that it holds for any bots, whatever they could spoil is done before their first
    reveal, and the Edict that follows theirs uses only Stats, which no rival can take."""
    regent, page = Regent(player), player.page
    regent.hurry()
    page.get_by_role("article", name="NanoRegent").get_by_text("Play with friends").click()
    seats = {"Ann": "person", "Bo": "person", "Cog": "normal", "Dial": "normal"}
    for place, (name, who) in enumerate(seats.items(), 1):
        regent.choose(f"Who is player {place}", who)
        regent.fill(f"Name of player {place}", name)
    regent.fill("The Watcher’s name", "Ann")
    page.locator("[name=rules][value=default]").check()
    regent.audit()
    regent.press("Begin the game")

    regent.at("setup")
    expect(page.locator("#rivals").get_by_text("Still founding")).to_have_count(1)
    regent.audit()
    regent.found(
        "Annland",
        ["Fen-Born", "Early Risers"],
        {"Might": 3, "Commerce": 2, "Science": 2, "Diplomacy": 1},
        {"Territory": 2, "Cities": 2, "Resources": 1},
    )
    expect(page.locator("#play-area h2")).to_contain_text("Bo")
    regent.found(
        "Boravia",
        ["Bell-Ringers", "Tall Hats"],
        {"Might": 1, "Commerce": 3, "Science": 2, "Diplomacy": 2},
        {"Territory": 3, "Cities": 0, "Resources": 2},
    )

    expect(page.locator("#rivals").get_by_text("Sealed")).to_have_count(2)
    regent.lift("Ann")
    regent.write("I", "Seize the Fens", "territory", {"might": 3}, "Bo")
    regent.write("II", "Steal the Bells", "story", {"commerce": 1}, "Bo")
    regent.audit()
    regent.seal()
    regent.lift("Bo")
    regent.write("I", "Raise Bellhaven", "cities", {"resources": 2, "might": 1, "science": 1})
    regent.seal()

    regent.press("I am Bo: answer")
    regent.allocate(regent.contest, {"diplomacy": 2})
    expect(regent.contest).to_contain_text("4,850 rolls in 6,561")
    regent.audit()
    regent.press("Oppose")
    expect(page.locator("#press")).to_be_visible()
    expect(regent.contest).to_contain_text("4,850 rolls in 6,561")
    regent.press("Press on")
    regent.roll("+ + 0 -  0 0 0 +")
    invasion = regent.chronicle_entry("Seize the Fens")
    expect(invasion).to_contain_text("succeeded by 1 against Boravia’s defence")
    expect(invasion).to_contain_text("Annland gained 1 Territory. Boravia lost 1 Territory.")
    expect(invasion).to_contain_text("Annland burned 2 Might. Boravia burned 1 Diplomacy.")
    invasion.locator("summary").click()
    expect(invasion.get_by_role("img", name="Dice: 1, 1, 0, -1")).to_be_visible()
    expect(invasion.get_by_role("img", name="Dice: 0, 0, 0, 1")).to_be_visible()

    expect(page.locator("#play-area")).to_contain_text("Raise Bellhaven")
    regent.roll("0 0 0 0")
    expect(regent.chronicle_entry("Raise Bellhaven")).to_contain_text("Boravia gained 1 City.")
    expect(invasion.get_by_role("img", name="Dice: 0, 0, 0, 1")).to_be_visible()

    sit_through_the_bots(regent, until="#play-area:has-text('Steal the Bells') #allow")
    regent.oppose({"commerce": 3})
    regent.press("Withdraw")
    expect(regent.chronicle_entry("Steal the Bells")).to_contain_text(
        "was withdrawn in the face of Boravia’s defence"
    )
    sit_through_the_bots(regent, until="body:has(#where:has-text('Month 2')) #lift-1")

    expect(page.locator("#rivals").get_by_text("Sealed")).to_have_count(2)
    regent.lift("Bo")
    regent.fill("The free Aspect", "Fen-Fevered")
    regent.choose("Who gets it", "Ann")
    regent.press("Claim")
    expect(page.locator("#chronicle")).to_contain_text("“Fen-Fevered”")
    regent.press("Hide my cards")
    regent.narrate("Seize the Fens", STORY)
    expect(invasion).to_contain_text(STORY)

    regent.end()
    regent.audit()
    ended, first = player.view(), player.id
    assert crownlands.load(player.record()).view("spectator") == ended
    assert ended["countries"]["Ann"]["aspects"]["Fen-Fevered"] == 1
    assert {entry["by"] for entry in ended["chronicle"]} > {"Ann", "Bo"}

    page.get_by_role("link", name="Next episode").click()
    regent.choose("Who is player 4", "nobody")
    regent.choose("Who is player 5", "person")
    regent.fill("Name of player 5", "Eve")
    regent.press("Begin the episode")
    regent.at("setup")
    regent.press("Found this country")
    expect(page.locator("#where")).to_contain_text("Episode 2 · Month 2")
    expect(invasion).to_contain_text(STORY)
    countries = player.view()["countries"]
    assert (player.id != first, set(countries)) == (True, {"Ann", "Bo", "Cog", "Eve"})
    assert [countries[seat] for seat in ("Ann", "Bo")] == [
        ended["countries"][seat] for seat in ("Ann", "Bo")
    ]

    regent.press("Menu")
    page.get_by_role("link", name="Campaign").click()
    expect(page.get_by_role("heading", level=2)).to_have_text(["Episode 1", "Episode 2"])
    regent.audit()
    page.get_by_role("link", name="Its chronicle").first.click()
    expect(page.get_by_role("main")).to_contain_text(STORY)
    regent.audit()


def test_a_taken_land_is_renamed_and_changes_hands_in_the_saved_page(player, server, tmp_path):
    regent, page = Regent(player), player.page
    table = regent.sit(server, "france", "poland", rules={"end": {"months": 14}})
    march = {"title": "March", "outcome": "territory", "points": {"might": 3}, "target": "poland"}
    table.play("france", "declare", edicts=[march])
    table.play("poland", "declare", edicts=[])
    table.play("poland", "allow")
    table.play("dice", "roll", faces=[1] * 4)
    for seat in ("france", "poland") * 13:
        if income := table.view()["countries"][seat].get("income"):
            table.play(seat, "renew", stats=["might"] * income)
        table.play(seat, "declare", edicts=[])

    page.goto(f"/tables/{table.id}/pages/lands")
    page.get_by_role("group", name="France").get_by_label("Land").last.fill("<b>Won</b>")
    regent.audit()
    page.get_by_role("button", name="Save the names").click()
    expect(page.locator("svg text").filter(has_text="<b>Won</b>").first).to_be_attached()
    page.get_by_role("link", name="Chronicle").click()
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save as a page").click()
    saving.value.save_as(saved := tmp_path / "chronicle.html")

    asked = []
    page.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    page.goto(saved.as_uri())
    label = page.locator("svg g:not([hidden]) > text").filter(has_text="<b>Won</b>")
    holder = page.locator(".holdings > :not([hidden])").filter(has_text="<b>Won</b>")
    expect(holder).to_contain_text("France")
    where = label.locator("..").get_attribute("transform")
    page.get_by_role("slider").fill("1")
    page.get_by_role("button", name="The month before").click()
    expect(holder).to_contain_text("Poland")
    expect(label.locator("..")).to_have_attribute("transform", where)
    page.get_by_role("heading", name="Month 3").evaluate(
        "h => scrollTo(0, h.offsetTop - 0.29 * innerHeight)"
    )
    expect(page.locator("output")).to_have_text("Month 3")
    assert set(asked) <= {"file", "data"}


def test_a_month_is_played_by_touch_on_the_smallest_phone(visit, server):
    player = visit(width=320, height=568)
    regent, page = Regent(player), player.page
    regent.sit(server, "france", "poland", assist="forced")
    regent.lift("france")
    regent.write("I", "Train Scientists", "science", {"france:Inquisitive": 1})
    regent.write("II", "Invade Poland", "territory", {"might": 2}, "poland")
    expect(page.locator("#seal")).to_be_in_viewport(ratio=0.95)
    player.press("#sheet [data-pool=might]")
    expect(regent.card("II")).to_contain_text("Backed by 3 points")
    regent.audit()
    regent.seal()
    regent.lift("poland")
    player.press("#pass")

    expect(page.locator("#play-area")).to_contain_text("Choose an Edict to reveal")
    regent.lift("france")
    regent.press("Reveal this one", page.get_by_role("article").filter(has_text="Invade Poland"))
    regent.press("Use every free Stat point")
    expect(regent.contest).to_contain_text("Defend with 8 points")
    regent.audit()
    regent.press("Oppose")
    regent.press("Press on")
    for face in (1, 0, 0, 0, 0, 0, 0, -1):
        regent.press(f"Add a die showing {face}")
    assert not player.overflows()
    regent.press("Use these dice")
    expect(regent.chronicle_entry("Invade Poland")).to_contain_text(
        "failed by 3 against Poland’s defence"
    )

    expect(page.locator("#play-area")).to_contain_text("Train Scientists")
    regent.roll("+ + - 0")
    expect(regent.contest).to_contain_text("France gained 1 Science.")
    expect(regent.contest.get_by_role("img", name="Dice: 1, 1, -1, 0")).to_be_visible()
    expect(regent.contest.locator(".sum strong")).to_have_text(["2", "0"])
    expect(page.locator("#continue")).to_be_in_viewport(ratio=0.95)
    regent.audit()
    regent.press("Continue")
    expect(page.locator("#where")).to_contain_text("Month 2")
    stats = player.view()["countries"]["france"]["stats"]
    assert (stats["might"], stats["science"]) == (1, 3)


@pytest.mark.journey
def test_the_game_master_strikes_adjusts_narrates_and_ends(player, server):
    regent, page = Regent(player), player.page
    table = regent.sit(server, "france", "poland", rules={"table": {"gm": True}})
    edict = {"title": "Map the Stars", "outcome": "science"}
    table.play("france", "declare", edicts=[edict | {"points": {"might": 1, "poland:Devout": 3}}])
    regent.press("Game master")
    expect(page.locator("#sure")).to_contain_text("every sealed card")
    expect(page.locator("body")).not_to_contain_text("Map the Stars")
    regent.agree()
    expect(page.locator("#play-area")).to_contain_text("Map the Stars")

    regent.press("Open Poland")
    regent.press("Open France")
    regent.press("Give 1 Might")
    regent.press("Take 1 Resources")
    regent.fill("A new Aspect", "Flooded")
    player.keys("Enter")
    expect(page.locator("#sheet")).to_contain_text("Flooded")
    expect(page.get_by_label("A new Aspect")).to_have_value("")
    france = table.view()["countries"]["france"]
    assert (france["stats"]["might"], france["resources"]) == (4, 1)
    assert france["aspects"] == {"Inquisitive": 2, "Proud": 3, "Flooded": 1}
    regent.audit()

    table.play("poland", "declare", edicts=[])
    expect(page.locator("#play-area")).to_contain_text("Backed by 4 points")
    regent.press("Strike it")
    expect(page.locator("#play-area")).to_contain_text(re.compile(r"Backed by 1 point(?!s)"))
    assert table.view()["current"]["points"] == {"might": 1}
    table.play("poland", "allow")
    regent.roll("- - - -")
    expect(regent.chronicle_entry("Map the Stars")).to_contain_text("failed by 3")
    regent.press("Continue")

    edict = {"title": "Sail West", "outcome": "story", "points": {"commerce": 1}}
    table.play("france", "declare", edicts=[edict])
    table.play("poland", "declare", edicts=[])
    regent.roll("- - - 0")
    expect(regent.chronicle_entry("Sail West")).to_contain_text("Tell the story, game master")
    regent.narrate("Sail West", "No sail came home.")
    expect(regent.chronicle_entry("Sail West")).to_contain_text("No sail came home.")

    regent.end()
    moves = table.record()["moves"]
    rulings = [move["do"] for move in moves if move["by"] == "gm"]
    assert rulings == ["adjust", "adjust", "adjust", "object", "narrate", "finish"]
    assert [move["by"] for move in moves if move["do"] == "finish"] == ["gm"]


def test_a_newcomer_plays_a_month_against_the_computer_with_the_tables_dice(player):
    regent, page = Regent(player), player.page
    regent.hurry()
    regent.press("Play against the computer", page.get_by_role("article", name="NanoRegent"))
    regent.press("Found this country")
    expect(page.locator("#where")).to_contain_text("Month 1 of 12")
    expect(page.locator("#rivals").get_by_text("Sealed")).to_have_count(3)
    regent.write("I", "Count the Stars", "story", {"science": 1})
    regent.seal()
    while player.view()["month"] == 1:
        player.settle(f"{ONWARD}, [data-stage=hand]")
        # The month's last Edict gives way by itself, as the bots go on to the next month.
        if player.view()["month"] == 1 and page.locator(ONWARD).count():
            player.press(ONWARD)
    player.settle("[data-stage=hand]")

    regent.audit()
    dice = regent.chronicle_entry("Count the Stars").get_by_role(
        "img", name="Dice:", include_hidden=True
    )
    shown = dice.get_attribute("aria-label")
    page.reload()
    expect(dice).to_have_attribute("aria-label", shown)

    regent.end()
    record = player.record()
    assert record["dice"]["secret"] == new_secret(seed=1).hex()
    moves = record["moves"]
    reveal = [(move["by"], move["do"]) for move in moves].index((record["seats"][0], "reveal"))
    faces = next(move["faces"] for move in moves[reveal:] if move["do"] == "roll")
    assert shown == f"Dice: {', '.join(map(str, faces))}"
