import re

from playwright.sync_api import expect

import crownlands


def add(player, sort, name):
    """Adds an entry, and gives its card."""
    player.page.get_by_label(f"Name a new {sort}").fill(name)
    player.press(player.button(f"Add {sort}"))
    return player.page.locator(".entry", has=player.page.locator("summary b", has_text=name))


def choose(player, card, blank, *choices):
    """Opens a blank of the card's sentence, and presses some of its choices."""
    player.press(card.get_by_role("button", name=blank, exact=True))
    for choice in choices:
        player.press(card.locator(".tray").get_by_text(choice, exact=True))
    return card.locator(".tray")


def test_a_terrain_a_bonus_and_a_victory_are_made_and_the_game_is_won_by_it(player):
    page = player.page
    page.get_by_role("link", name="Open the Workshop").click()
    add(player, "terrain", "Gold Field").get_by_label("drawn like").select_option("Hills")
    player.settle()

    bonus, nuggets = add(player, "bonus", "Nuggets"), "gives 20 more gold a turn."
    choose(player, bonus, "strength", "a Province’s income")
    choose(player, bonus, "wood", "Gold")
    choose(player, bonus, "1 more").get_by_role("spinbutton").fill("20")
    choose(player, bonus, "Add: Terrain", "Gold Field")
    expect(bonus.locator(".sentence")).to_have_text(f"Each Province in the gold field {nuggets}")

    victory, riches = add(player, "victory", "Riches"), "A realm wins by having 45 gold."
    choose(player, victory, "Add: Stock").get_by_label("gold").fill("45")
    choose(player, victory, "60% of the Provinces").get_by_role("spinbutton").fill("")
    expect(victory.locator(".sentence")).to_have_text(riches)
    assert player.serious_findings() == []

    page.get_by_role("link", name="Map", exact=True).click()
    player.press(player.button("Paint terrain"))
    player.press(player.button("Clear"))
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.locator("#differences")).to_contain_text("Nuggets can never apply: no Province")
    page.get_by_role("link", name="change the map").click()
    player.press(player.button("Paint terrain"))
    player.press(player.button("Gold Field", exact=True))
    player.press(player.province("Penstead"))
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.locator("#differences")).not_to_contain_text("never apply")

    # The last seat founds first, and the computer would take the gold.
    player.press(page.get_by_label("Last seat founds first"))
    player.button("Play", exact=True).click()
    player.settle("#where")
    player.set("pace", "Instant")
    assert player.record()["map"]["terrain"] == {"Penstead": "gold_field"}
    player.press(player.province("Penstead"))
    player.press("#found")
    for _ in range(8):
        player.settle("#end, #verdict")
        if page.locator("#verdict").count():
            break
        player.press("#end")
    match = crownlands.load(player.record())
    assert (match.winners, match.state()["victory"]) == (["Rowan"], "riches")
    expect(page.get_by_text(re.compile("Riches")).first).to_be_visible()
    rulebook = page.request.get(f"/tables/{player.id}/rulebook").text()
    assert nuggets in rulebook
    assert riches in rulebook


def test_a_sentence_is_edited_by_keyboard_alone(player):
    page = player.page
    page.goto("/workshop/regency/rules")
    page.get_by_label("Name a new bonus").fill("Ambush")
    player.keys("Enter")
    sentence = page.locator(".entry[open] .sentence")
    expect(sentence.get_by_role("button", name="gain 1")).to_be_focused()
    player.keys("Enter", "-", "2", "Enter")
    expect(sentence.get_by_role("button", name="lose 2")).to_be_focused()
    player.keys("Tab", "Enter", "ArrowDown", "Escape")
    expect(sentence).to_have_text("Armies lose 2 attack in a siege.")
    player.keys("Tab", "Enter", "Tab", "Space", "Escape")
    expect(sentence).to_have_text("Armies with an Archer lose 2 attack in a siege.")
    expect(sentence.get_by_role("button", name="an Archer")).to_be_focused()
    expect(page.locator(".tray")).to_have_count(0)


def test_on_a_phone_a_faction_picks_its_icon_and_is_renamed_and_removed(visit):
    player = visit(width=360, height=740)
    page, odd = player.page, "<b>Ye Most Unpronounceable, Longest Folk"
    page.goto("/workshop/colonise/rules")
    faction = add(player, "faction", "Elves")
    player.press(faction.get_by_role("button", name="Elves, icon"))
    player.press(faction.get_by_label("Elves, icon: Stag"))
    bonus = add(player, "bonus", "Grace")
    choose(player, bonus, "Add: Faction", "Elves")
    faction.get_by_label("Another name").fill(odd)
    player.press(player.button("Rename Elves"))
    expect(bonus.locator(".sentence")).to_have_text(f"Armies of the {odd} gain 1 strength.")
    expect(player.button("icon: Stag")).to_be_visible()
    assert (player.serious_findings(), player.overflows()) == ([], False)

    player.press(player.button(f"Remove {odd}"))
    expect(page.get_by_role("dialog")).to_contain_text("is named in “Grace, faction”")
    player.press("#agreeing")
    expect(bonus.locator(".refusal")).to_contain_text("There is no faction")
    player.press(bonus.locator(".tray").get_by_role("checkbox"))
    expect(bonus.locator(".sentence")).to_have_text("Armies gain 1 strength.")
    expect(player.button("Play", exact=True)).to_be_enabled()
