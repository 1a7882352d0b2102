"""The game master's pen, online and at one screen."""

from playwright.sync_api import expect

from tests.browser.friends import audit, claim, gather, hurry, post
from tests.browser.regent import EUROPE, Regent
from tests.games.nanoregent.rulesets import SAGA
from tests.games.regency.pages.tables import MARCHES

MASTERED = SAGA | {"table": {"gm": True}}
SCHOLARS = {"title": "Train Scholars", "points": {"might": 1}, "outcome": "science"}


def write_event(master, title, *rows):
    """Each row is whom it is for, the amount, and a pool's label or a new Aspect's name."""
    pen, page = Regent(master), master.page
    pen.fill("The event’s title", title)
    for n, (who, amount, what) in enumerate(rows, 1):
        pen.press("Add a consequence")
        row = page.get_by_role("group", name=f"Consequence {n}")
        pen.choose("For whom", who, row)
        pen.choose("By how much", amount, row)
        if who == "The world":
            pen.fill("The new Aspect’s name", what, row)
        else:
            pen.choose("What changes", what, row)


def test_a_game_master_on_a_phone_prepares_holds_announces_and_retells(visit):
    host, master = visit(width=1280, height=800), visit(width=360, height=740)
    seats = {"france": "host", "poland": "guest"}
    order = {
        "rules": MASTERED,
        "position": {"countries": {seat: EUROPE[seat] for seat in seats}},
        "assist": "full",
    }
    home, link = gather(host, seats, "nanoregent", **order)
    for player in (host, master):
        hurry(player)
    claim(master, link, "Gem", "The game master")
    post(host, f"{home}/players/take", place="poland")
    host.page.goto(home)
    pen = Regent(master)
    master.settle("#open-pen")
    master.press("#open-pen")
    write_event(master, "The Long Frost", ("France", "−2", "Territory"), ("The world", "+2", "Ice"))
    preview = master.page.locator("#event-preview")
    for told in ("France · Territory2 →to 0", "France · Cities1 →to 0", "The world · Ice0 →to 2"):
        expect(preview).to_contain_text(told)
    audit(master)
    pen.press("Keep for later")
    pen.press("Hold the reveal")
    master.page.reload()
    post(host, f"/api{home}/moves", by="france", do="declare", edicts=[SCHOLARS])
    post(host, f"/api{home}/moves", by="poland", do="declare", edicts=[])
    expect(host.page.locator("#banner")).to_contain_text("The game master is holding the reveal.")
    assert "Frost" not in host.page.content()
    expect(host.page.locator("#pen")).to_be_hidden()

    master.press("#open-pen")
    pen.press("Prepared (1)")
    pen.press("Edit")
    pen.fill("What happens", "The rivers stood still.")
    pen.press("Announce")
    expect(host.page.locator("#chronicle")).to_contain_text("The rivers stood still.")
    assert (host.view()["world"], host.view()["chronicle"]) == ({"Ice": 2}, [])

    master.press("#open-pen")
    pen.press("Hold the next month")
    pen.press("Story")
    pen.fill("The opening", "Three crowns, one winter.")
    pen.press("Publish the opening")
    pen.press("Go on to the reveal")
    expect(master.page.locator("#banner")).to_contain_text("Go on to the next month")
    pen.fill("The story", "It was not as they tell it.")
    pen.press("Write it in")
    expect(host.page.locator("#chronicle")).to_contain_text("It was not as they tell it.")


def test_at_one_screen_the_pen_is_behind_the_game_masters_curtain(visit):
    player = visit(width=1280, height=800)
    hurry(player)
    player.sit(game="regency", **MARCHES | {"rules": {"nanoregent": MASTERED}})
    pen = Regent(player)
    expect(player.page.locator("#pen")).to_be_hidden()
    player.press("#master")
    pen.agree()
    player.press("#open-pen")
    write_event(player, "A Comet", ("Every country", "+1", "Science"))
    pen.press("Keep for later")
    expect(player.page.locator("#pen")).to_contain_text("A Comet")
    pen.press("Hold the reveal")
    pen.press("Close the pen")
    player.press("#lower")
    assert "Comet" not in player.page.content()

    plot = {"title": "A Plot", "points": {"might": 1}, "outcome": "story"}
    for seat in ("red", "blue"):
        post(player, f"/api/tables/{player.id}/moves", by=seat, do="declare", edicts=[plot])
    expect(player.page.locator("#banner")).to_contain_text("The table waits for the game master.")
    pen.press("Go on to the reveal")
    expect(player.page.locator("#banner")).to_be_empty()
