"""One online month of the open rules, with each person at a screen of their own."""

from playwright.sync_api import expect

from tests.browser.friends import claim, gather, hurry
from tests.browser.regent import EUROPE, Regent
from tests.games.nanoregent.rulesets import SAGA


def stage(regent):
    return regent.page.locator("#play-area")


def test_a_month_with_an_event_a_sabotage_a_gift_and_a_pledge_that_turns_an_invasion(visit):
    screens = visit(), visit(), visit(width=360, height=740), visit()
    master, france, poland, germany = everyone = [*map(Regent, screens)]
    order = {"position": {"countries": EUROPE}, "dice": "watcher", "assist": "full"}
    rules = SAGA | {"table": {"gm": True}}
    seats = dict.fromkeys(EUROPE, "guest")
    home, link = gather(master.player, seats, "nanoregent", rules=rules, **order)
    for screen in screens:
        hurry(screen)
    for seat, guest in zip(EUROPE, screens[1:], strict=True):
        claim(guest, link, seat.title(), seat)
    master.page.goto(home)

    master.press("The game master’s pen")
    master.fill("The event’s title", "The Rivers Freeze")
    master.press("Add a consequence")
    master.page.get_by_label("For whom").select_option(label="The world")
    master.fill("The new Aspect’s name", "Ice")
    master.press("Announce")
    for regent in everyone:
        regent.at("event")
        expect(stage(regent)).to_contain_text("The Rivers Freeze")
        expect(regent.page.locator(".changes")).to_have_text("The world+1 Ice")
        regent.press("Continue")

    france.page.reload()
    france.at("hand")
    france.write("I", "March on Warsaw", "territory", {"might": 3}, "poland")
    france.player.press("#world button")
    france.seal()
    germany.player.press('[data-outcome="custom:gift"]')
    germany.choose("Target", "poland", germany.card("I"))
    germany.press("Pledge")
    germany.choose("Pledge to", "poland")
    letter = germany.page.get_by_role("article", name="Pledge")
    germany.allocate(letter, {"territory": 2, "cities": 1})
    germany.seal()
    poland.player.press('[data-outcome="custom:sabotage"]')
    poland.choose("Target", "france", poland.card("I"))
    poland.seal()

    expect(poland.contest).to_contain_text("Takes their chance from 100% to 42%")
    expect(poland.contest).to_contain_text("Your friend burns 1 Might")
    expect(stage(france)).to_contain_text("Waiting for Poland")
    assert "pledged" not in france.page.content().lower()
    poland.audit()
    poland.player.press("#call-1")
    poland.press("Oppose")
    expect(france.contest).to_contain_text("Germany honoured a pledge")
    france.press("Press on")
    master.roll("0 0 0 0 0 0 0 0")

    expect(france.page.locator("#play-area .changes")).to_contain_text("−1 Might")
    france.press("Allow")
    master.roll("0 0 0 0")

    expect(stage(poland)).to_contain_text("A gift for you")
    poland.audit()
    poland.press("Accept")
    master.roll("0 0 0 0")
    expect(poland.contest).to_contain_text("You gained 1 Resource")

    view = master.player.view()
    results = [(entry["result"], entry["margin"]) for entry in view["chronicle"]]
    assert results[0] == ("failure", -1)
    assert [result for result, _ in results[1:]] == ["success", "success"]
    kept, sabotaged = view["countries"]["poland"], view["countries"]["france"]
    # The march burned one Might, and the sabotage took another.
    assert (kept["territory"], kept["resources"], sabotaged["stats"]["might"]) == (2, 3, 1)
    assert (view["month"], view["events"][0]["title"]) == (2, "The Rivers Freeze")


def test_the_suggested_defence_is_in_sight_above_the_answers_on_a_phone(visit, server):
    regent = Regent(visit(width=360, height=740))
    countries = EUROPE | {"spain": EUROPE["germany"] | {"name": "Spain"}}
    table = regent.sit(server, *countries, countries=countries, rules=SAGA)
    march = {"title": "March", "outcome": "territory", "target": "poland", "points": {"might": 3}}
    table.play(
        "france", "declare", edicts=[march | {"text": "The levies gather at the ford. " * 4}]
    )
    table.play("poland", "declare", edicts=[])
    for friend in ("germany", "spain"):
        table.play(friend, "declare", edicts=[], pledges=[{"to": "poland", "points": {"might": 2}}])
    regent.at("contest")
    regent.player.press("#lift")
    expect(regent.page.locator(".friend")).to_have_count(2)
    gold, bar = (regent.page.locator(each).bounding_box() for each in (".suggested", ".answers"))
    assert 0 < gold["y"] <= bar["y"] - gold["height"]
