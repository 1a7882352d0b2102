"""Where defence orders are shown, what Seal sends, and what a player is told afterwards."""

import json

import pytest

from tests.games.nanoregent.pages.test_curtain import COURT, control, lifts, one_screen, shown
from tests.games.nanoregent.pages.test_pages import card
from tests.online import Person, data, done, words

THREE = {"countries": dict.fromkeys(("red", "blue", "green"), COURT)}


def page(person, choice="", **drafts):
    return "".join(done(person.post("/regions", choice=choice, drafts=drafts))["regions"])


def steps(markup, id):
    return json.loads(data("moves", control(markup, id))[0])


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_at_one_screen_they_are_in_the_menu_until_given_and_then_behind_the_curtain(server, game):
    screen = one_screen(server, game)
    red, blue = (lifts(shown(screen))[seat] for seat in ("red", "blue"))
    assert 'id="to-defence-orders"' in page(screen, red)
    assert "If you are away" not in page(screen, red)
    assert [step["do"] for step in steps(page(screen, red), "pass")] == ["declare"]
    others = [page(screen, choice) for choice in ("orders=red", f"{blue}&orders=red")]

    form = page(screen, f"{red}&orders=red", **{"orders 1 red": {"defend": "4"}})
    done(screen.post("/orders", **steps(form, "orders-save")[0]))

    assert "If you are away: Defend with 4 points." in words(page(screen, red))
    for before, choice in zip(others, ("orders=red", f"{blue}&orders=red"), strict=True):
        assert "with 4 points" not in page(screen, choice)
        assert "defence-form" not in before


def test_online_one_press_seals_them_and_a_draft_offers_only_what_the_form_does(server):
    rules = {"edicts": {"pledges": 1}}
    host = Person(server).host(
        "nanoregent", "red", "blue:guest", "green:easy", position=THREE, rules=rules
    )
    host.seats("blue")
    sealing = steps(page(host), "pass")
    assert sealing[1] == {"by": "red", "do": "orders", "defence": {"defend": "sensible"}}
    done(host.post("/moves", by="red", moves=sealing))

    draft = {"defend": "-3", "against.blue": "12", "friends.green": "never", "against.x": "all"}
    form = page(host, "orders=red", **{"orders 1 red": draft | {"withdraw": "25"}})
    [edit] = steps(form, "orders-save")
    exceptions = {"against": {"blue": 12}, "friends": {"green": "never"}}
    assert edit["defence"] == {"defend": "sensible", "withdraw": 25, **exceptions}
    done(host.post("/orders", **edit))
    assert "Withdraw below a 25% chance. Exceptions for blue and green." in words(page(host))


def test_a_skipped_defender_is_told_that_the_default_answered_and_nobody_else_is(server):
    position = {"countries": dict.fromkeys(("red", "blue"), COURT | {"territory": 2})}
    host = Person(server).host("nanoregent", position=position)
    guest = host.seats("blue")
    guest.play("declare", edicts=[])
    host.play("declare", edicts=[card("Raid", "territory", {"might": 4}, target="blue")])
    host.play("reveal")
    done(host.act("skip", place="blue"))
    assert "By the default defence, you opposed red’s “Raid” with" in words(page(guest))
    assert "default" not in words(page(host))
