"""The form for a new table keeps what the person chose, and fits the rest to the seats."""

from playwright.sync_api import expect

from crownlands import catalog, setups


def begin(player, game):
    player.press(".launch button")
    player.page.wait_for_url("**/tables/*")
    return setups.ruleset(catalog.game(game), player.record()["rules"])


def test_the_rules_follow_the_seats_until_they_are_chosen_and_no_choice_is_lost(player):
    page = player.page
    page.goto("/games/nanoregent/new")
    in_force, checked = page.locator("#in-force p"), page.locator("[name=rules]:checked")
    expect(in_force).to_contain_text("Balanced, which suits 2 players. Each player may use only")
    page.get_by_label("Who is player 3").select_option("person")
    expect(in_force).to_contain_text("In force: Saga, which suits 3 players.")
    page.get_by_label("Who is player 3").select_option("easy")
    expect(in_force).to_contain_text("Each player may use only")

    page.get_by_label("Name of player 1").fill("Ann")
    page.locator("[data-rule='table.gm']").select_option("true")
    page.locator("[data-rule='end.months']").select_option("6")
    page.locator("[name=rules][value=gentle]").check()
    page.get_by_label("Who is player 3").select_option("nobody")
    page.locator("[name=rules][value=gentle]").click()
    chosen = "Gentle, by your choice. It ends: after 6 months. A game master: sees all"

    def as_chosen():
        expect(in_force).to_contain_text(chosen)
        expect(page.locator("#suggested")).to_have_text("Use Balanced, which suits 2 players")
        expect(page.get_by_label("Name of player 1")).to_have_value("Ann")

    as_chosen()
    page.reload()
    as_chosen()
    rules = begin(player, "nanoregent")
    assert (rules["table"]["gm"], rules["end"]["months"], rules["renew"]["relief"]) == (True, 6, 4)
    assert rules["aspects"]["foreign"] == "any"

    page.go_back()
    as_chosen()
    player.press("#suggested")
    expect(checked).to_have_value("balanced")
    expect(in_force).to_contain_text("Balanced, which suits 2 players. It ends: after 6 months.")


def test_a_file_of_house_rules_outlasts_a_reload(player):
    page = player.page
    page.goto("/games/regency/new")
    page.locator("[data-rule='colonise.game.round_limit']").select_option("12")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": b"cities.max = 3"}
    page.get_by_label("Ruleset file").set_input_files(file)
    expect(page.locator("#in-force")).to_contain_text("House rules, by your choice")
    page.reload()
    rules = begin(player, "regency")
    assert (rules["cities"]["max"], rules["colonise"]["game"]["round_limit"]) == (3, 12)


def test_a_full_table_offers_roomier_rules_and_then_eight_seats_in_teams(player):
    page = player.page
    page.goto("/games/colonise/new")
    full, teams = page.locator("#full"), page.get_by_label("Teams")
    expect(page.locator("#in-force")).to_contain_text("Balanced")
    expect(full).to_be_hidden()
    page.get_by_label("Who is player 3").select_option("person")
    expect(full).to_contain_text("These rules seat 3 at most.")
    expect(page.get_by_label("Who is player 4")).to_be_hidden()
    expect(teams).to_be_hidden()

    player.press("#roomier")
    for seat in range(4, 9):
        page.get_by_label(f"Who is player {seat}").select_option("person")
    page.get_by_label("Name of player 5").fill("<b>Ann")
    teams.select_option("4")
    expect(page.locator("#large-island input")).to_be_checked()
    first = page.locator("[data-team]").first
    expect(first).to_have_text("Team 1, with \u2068<b>Ann\u2069")
    page.reload()
    expect(first).to_contain_text("Team 1, with")

    page.locator("[name=rules][value=balanced]").check()
    expect(full).to_contain_text("These rules seat 3 at most, and you have 8.")
    player.press("#roomier")
    assert begin(player, "colonise")["game"]["teams"] == 4
    page.goto("/")
    expect(page.locator(".saved-game h3").first).to_contain_text("Rowan and <b>Ann against Halcyon")
    expect(page.locator(".saved-game .eyebrow").first).to_contain_text("Frontiers")


def test_home_offers_an_expansion_behind_the_published_game(player):
    page, game = player.page, catalog.game("colonise")
    card = page.get_by_role("article", name="Colonise")
    expect(card.get_by_role("heading")).to_have_text("Colonise")
    card.get_by_label("Frontiers").check()
    page.reload()
    expect(card.get_by_role("heading")).to_have_text("Frontiers")
    friends = card.get_by_role("link", name="Play with friends").get_attribute("href")
    player.press(card.get_by_role("button", name="Play against the computer"))
    page.wait_for_url("**/tables/*")
    assert setups.ruleset(game, player.record()["rules"]) == setups.ruleset(game, "frontiers")
    page.goto(friends)
    expect(page.locator("[name=rules]:checked")).to_have_value("frontiers")
