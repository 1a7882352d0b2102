"""Regency through the page: whole games, decrees aimed on the map, and phones."""

import pytest
from playwright.sync_api import expect

import crownlands
from tests.browser import friends
from tests.browser.regent import Regent
from tests.games.regency.pages.tables import MARCHES, WITH_GM
from tests.servers import Remote

GOLD = "main .primary, main .suggested"
UNCUT = "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight + 1"


def sit(player, server, *seats, **order):
    """The answer moves for any seat, as from another screen."""
    Regent(player).hurry()
    player.sit(*seats, game="regency", **{**MARCHES, "assist": "full", **order})
    return Remote(server, player.made)


def take_first_suggestion(player):
    player.press(player.button("Envoys"))
    player.settle("#found")
    player.press("#found")
    player.settle("#pass")
    player.press(player.button("Suggest Edicts"))


def offered(player):
    pins = player.page.locator(".pin[data-set]")
    return sorted(pin.get_attribute("data-province") for pin in pins.all())


def decree(player, name, province):
    player.press(f"[data-outcome={name}]")
    player.press(player.province(province))


def test_a_game_is_played_from_home_to_its_end_with_a_decree_that_takes_a_province(player):
    page, regent = player.page, Regent(player)
    regent.hurry()
    card = page.get_by_role("article", name="Regency")
    expect(card).to_contain_text("our own joining of the two designers’ games")
    card.get_by_role("link", name="Play with friends").click()
    page.get_by_label("Who is player 2").select_option("easy")
    page.get_by_label("Provinces", exact=True).fill("8")
    page.get_by_label("Seed").fill("1")
    limit = {"name": "short.toml", "mimeType": "text/plain"}
    page.get_by_label("Ruleset file").set_input_files(
        limit | {"buffer": b"[colonise.game]\nround_limit = 3"}
    )
    expect(page.get_by_label("It ends")).to_have_value("3")
    player.press(player.button("Begin the game"))

    player.settle("#court-1")
    regent.audit()
    player.press(player.button("Envoys"))
    player.settle("#found")
    player.press("#found")
    player.settle("#pass")
    regent.audit()
    player.press("[data-outcome=annex]")
    prize = offered(player)[0]
    player.press(player.province(prize))
    expect(regent.card("I")).to_contain_text("98.8%")
    regent.audit()
    player.press("#seal")
    player.settle("#end")
    assert player.view()["provinces"][prize]["owner"] == "Rowan"
    expect(page.locator("#log")).to_contain_text(f"You annexed {prize} for 8 gold.")
    regent.audit()

    player.press("#to-advisor")
    expect(page.locator("#advice-card")).to_contain_text("Make this move")
    player.press("#follow-advice")
    while not page.locator("#verdict").count():
        player.press("#end" if page.locator("#end").count() else GOLD)
        if page.locator("#sure[open]").count():
            regent.agree()
        player.settle(f"{GOLD}, #verdict")
    match = crownlands.load(player.record())
    assert (match.over, match.state()["month"]) == (True, 3)
    expect(page.locator("#finale")).to_contain_text("after 3 months, on points")
    expect(page.locator("#who-stood-better")).to_contain_text("by month")
    regent.audit()

    page.locator("#finale footer").get_by_role("link", name="Chronicle").click()
    expect(page.locator("main")).to_contain_text(f"Rowan annexed {prize} for 8 gold.")
    expect(page.locator("main")).to_contain_text("won the game")


def test_a_decree_is_aimed_opposed_and_played_out_on_the_map_at_one_screen(player, server):
    page, regent = player.page, Regent(player)
    sit(player, server, "red", "blue", dice="watcher")
    regent.lift("red")
    player.press("[data-outcome=incite]")
    assert offered(player) == ["c"]
    player.press(player.province("e"))
    expect(page.locator("#notice")).to_contain_text("Not e: there are units in e.")
    player.press(player.province("c"))
    regent.allocate(regent.card("I"), {"red:Proud": 2})
    expect(player.province("c").locator(".decreed")).to_have_text("Incite")
    regent.seal()
    expect(page.locator(".decreed")).to_have_count(0)

    regent.lift("blue")
    player.press("#pass")
    player.settle("#oppose")
    expect(player.province("c").locator(".decreed.revealed")).to_have_text("Incite")
    regent.oppose({"might": 1})
    regent.audit()
    regent.press("Press on")
    regent.roll("+ 0 0 0 0 0 0 0")
    expect(player.province("c").locator(".decreed")).to_have_text("Risen")
    expect(regent.contest).to_contain_text("red captured c from blue.")
    player.press("#tell")
    regent.fill("The story", "The bells rang all night.")
    regent.press("Write it in")
    expect(page.locator("#log")).to_contain_text("The bells rang all night.")

    regent.press("It fell 4")
    player.press(player.province("a"))
    player.keys("b")
    player.press("[data-kind=farm]")
    player.press("#undo")
    assert "construction" not in player.view()["provinces"]["a"]
    player.keys("Escape")
    for rule, text in (("R3.11", "You capture it"), ("C3.1", "A problem"), ("R4.1", "free Aspect")):
        player.press(page.get_by_role("link", name=f"Rule {rule}"))
        expect(page.locator("#rule")).to_contain_text(text)
        player.keys("Escape")


def test_a_game_master_sees_every_seal_and_plays_a_seat_in_both_halves(player, server):
    page, regent = player.page, Regent(player)
    seats = [{"name": "red"}, {"name": "blue", "gm": True}]
    order = {"game": "regency", "seats": seats, "rules": WITH_GM, "assist": "full", **MARCHES}
    regent.hurry()
    page.goto(f"/tables/{page.request.post('/api/tables', data=order).json()['id']}")
    regent.lift("red")
    decree(player, "annex", "d")
    regent.seal()
    regent.lift("the game master")
    expect(player.province("d").locator(".decreed.sealed")).to_have_text("Annex")
    regent.press("Give 1 Science")
    assert player.view()["countries"]["blue"]["stats"]["science"] == 1
    regent.audit()
    player.press("#pass")
    player.settle("#end")
    player.press("#end")
    expect(page.locator("#where")).to_contain_text("blue’s turn")
    player.press("#end")
    expect(page.locator("#where")).to_contain_text("Month 2")


def test_a_guest_online_sees_only_a_letter_until_the_decree_is_revealed(visit):
    host, guest = visit(), visit(width=390, height=844)
    seats = {"red": "host", "blue": "guest"}
    home, link = friends.gather(host, seats, "regency", assist="full", **MARCHES)
    for each in (host, guest):
        friends.hurry(each)
    friends.claim(guest, link, "Bea")
    host.page.goto(home)
    decree(host, "incite", "c")
    host.press("#seal")
    expect(guest.page.locator("#rulers")).to_contain_text("Sealed")
    expect(guest.page.locator(".decreed")).to_have_count(0)
    guest.press("#pass")
    guest.settle("#allow")
    expect(guest.province("c").locator(".decreed")).to_be_in_viewport()
    guest.press("#allow")
    expect(host.page.locator("#log")).to_contain_text("You captured c from Bea.")


def test_a_small_phone_keeps_the_map_and_the_next_step_in_view(visit, server):
    player = visit(width=320, height=640)
    page, regent = player.page, Regent(player)
    blue = sit(player, server, "red", "blue", dice="watcher")

    def in_view(*selectors):
        top = page.locator(".side").bounding_box()["y"]
        assert top - page.locator(".map").bounding_box()["y"] > 180
        for selector in selectors:
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)
        assert not player.overflows()

    raid = {"title": "Raid", "outcome": "ambush", "points": {"might": 3}}
    blue.play("blue", "declare", edicts=[raid | {"target": "red", "province": "b"}])
    regent.lift("red")
    in_view("#pass")
    player.press("[data-outcome=sap]")
    in_view(".edict .refusal")
    expect(page.locator(".edict .refusal")).to_contain_text("It has no valid target")
    player.press(player.button("Discard card I"))
    decree(player, "annex", "d")
    in_view("#seal", ".decreed", ".chance")
    assert player.serious_findings() == []
    regent.seal()
    player.settle("#roll")
    in_view("#roll", ".decreed")
    player.press("#roll")
    player.settle("#allow")
    in_view("#allow", "#oppose", ".decreed")
    assert player.serious_findings() == []


def test_on_a_phone_the_capital_stays_above_a_card_that_rises(visit):
    player = visit(width=390, height=844)
    Regent(player).hurry()
    player.sit("red", "blue:easy", game="regency", assist="full")
    take_first_suggestion(player)
    player.page.wait_for_function(
        """() => {
          const box = (selector) => document.querySelector(selector).getBoundingClientRect();
          return box('.pin[aria-label*="held by red"] > *').bottom < box(".side").top;
        }"""
    )


def test_the_first_suggested_edict_and_the_header_fit_a_small_laptop(player):
    page = player.page
    Regent(player).hurry()
    player.sit("Rowan", "Halcyon:normal", game="regency", assist="full")
    take_first_suggestion(player)
    for width, height in ((1280, 720), (1366, 768), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".card-list").evaluate(UNCUT), (width, height)
        assert page.locator("#where").evaluate(UNCUT), (width, height)


def test_the_pages_around_the_table_fit_a_small_phone(visit):
    player = visit(width=320, height=640)
    for path in ("rulebook", "new", "how-to-play"):
        player.page.goto(f"/games/regency/{path}")
        assert (path, player.overflows()) == (path, False)
    assert player.serious_findings() == []


def test_strike_it_and_its_countdown_are_in_view_on_a_phone_and_a_laptop(visit, server):
    player = visit(width=360, height=740)
    page, table = player.page, sit(player, server, "red", "blue", rules=WITH_GM)
    # Left unanswered, the end of the countdown changes nothing, however slow this test is.
    page.route("**/roll", lambda _: None)
    claim = {"title": "Claim", "outcome": "annex", "points": {"diplomacy": 3, "red:Proud": 2}}
    table.play("red", "declare", edicts=[claim | {"province": "d"}])
    table.play("blue", "declare", edicts=[])
    for width, height in ((360, 740), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        for control in (player.button("Strike it"), page.locator(".fuse"), page.locator("#roll")):
            expect(control).to_be_in_viewport(ratio=1)
        assert page.locator("#where").evaluate(UNCUT)


def test_a_fallen_curtain_leaves_no_trace_of_where_a_decree_was_aimed(visit, server):
    player = visit(width=360, height=740)
    page, regent = player.page, Regent(player)
    sit(player, server, "red", "blue")

    def view_after_aiming_at(province):
        regent.lift("red")
        page.get_by_label("Province", exact=True).select_option(label=province)
        player.settle()
        page.locator('[data-province="f"]').dispatch_event("click")
        expect(page.locator("#notice")).to_contain_text("Levy needs")
        player.press("#lower")
        assert page.locator("#notice").inner_text() == ""
        return page.locator(".world").first.evaluate("world => getComputedStyle(world).transform")

    regent.lift("red")
    player.press("[data-outcome=levy]")
    player.press("#lower")
    before = page.locator(".world").first.evaluate("world => getComputedStyle(world).transform")
    assert view_after_aiming_at("b") == before

    regent.lift("red")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    assert page.locator("body").inner_html() == ""
    with page.expect_navigation():
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    regent.at("curtain")


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (360, 740)])
def test_a_faction_is_founded_and_a_decree_wins_by_a_victory(visit, width, height):
    player = visit(width=width, height=height)
    page, regent = player.page, Regent(player)
    regent.hurry()
    field = {"factions": {"clans": {}, "guilds": {}}, "victory": {"crown": {"share": 30}}}
    order = {"rules": {"colonise": field}, "map": MARCHES["map"], "assist": "full"}
    player.sit("red", "blue:easy", game="regency", **order)
    player.press(player.button("Envoys"))
    player.settle(".factions")
    for control in (".factions button", "#suggest", "#orders .primary"):
        player.press(control)
    player.settle("#pass")
    regent.audit()
    if player.touch:
        player.press("#show-log")
    player.press("#show-realms")
    expect(page.locator("#orders")).to_contain_text("1 of 2 Provinces")
    player.press("#to-court")
    player.press("[data-outcome=annex]")
    player.press(player.province(offered(player)[0]))
    expect(regent.card("I")).to_contain_text("You would be set to win by Crown this month")
    player.press("#seal")
    player.settle("#verdict")
    expect(page.locator("#finale")).to_contain_text("after 1 month, by Crown")
    assert (player.view()["winners"], len(player.view()["factions"])) == (["red"], 2)
