"""Writing Edicts, keeping what is typed, and keeping it secret."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.regent import Regent

INVASION = {
    "title": "Invade Poland",
    "points": {"might": 3, "poland:Pacifist": 1},
    "outcome": "territory",
    "target": "poland",
}
SCIENTISTS = {
    "title": "Train Scientists",
    "points": {"france:Inquisitive": 1},
    "outcome": "science",
}
EMBARGO = {
    "title": "Trade Embargo",
    "points": {"commerce": 1},
    "outcome": "create",
    "aspect": "Poor",
    "target": "germany",
}
PLOT = {"title": "Quince", "outcome": "story", "points": {"science": 1}, "text": "Marzipan"}


@pytest.fixture
def regent(player):
    return Regent(player)


@pytest.fixture
def table(regent, server):
    return regent.sit(server, "france", "poland", "germany")


def sealed(table, seat):
    return table.view(seat).get("edicts", {}).get(seat)


def caret(field):
    return field.evaluate("field => [field.selectionStart, field.selectionEnd]")


def test_the_three_published_edicts_are_made_in_the_page(regent, table):
    regent.lift("france")
    invasion = regent.write("I", **INVASION)
    expect(invasion).to_contain_text("1 point of Poland’s “Pacifist” and 1 Might")
    scientists = regent.write("II", **SCIENTISTS)
    expect(scientists).to_contain_text("66 rolls in 81")
    regent.seal()
    assert sealed(table, "france") == [INVASION, SCIENTISTS]

    regent.lift("france")
    regent.press("Rewrite")
    regent.press("Discard card II")
    regent.agree()
    regent.write("II", **EMBARGO)
    regent.seal()
    assert sealed(table, "france") == [INVASION, EMBARGO]


def test_cards_are_not_in_the_page_until_their_owner_lifts_the_curtain(regent, table):
    page = regent.page

    def secrets():
        typed = page.locator("input, textarea").evaluate_all("all => all.map(each => each.value)")
        held = page.content() + str(typed)
        return {word for word in ("Quince", "Marzipan", "Invade Poland") if word in held}

    regent.audit()
    regent.lift("france")
    regent.write("I", **INVASION)
    regent.write("II", **PLOT)
    everything = secrets()
    assert len(everything) == 3
    regent.press("Hide my cards")
    assert secrets() == set()
    regent.lift("france")
    regent.seal()
    regent.at("curtain")
    assert secrets() == set()

    regent.lift("france")
    assert secrets() == everything
    page.reload()
    regent.at("curtain")
    assert secrets() == set()
    for seat in ("poland", "germany"):
        regent.lift(seat)
        regent.at("hand")
        assert secrets() == set()
        regent.player.press("#pass")

    expect(page.locator("#allow")).to_be_visible()
    assert secrets() == {"Invade Poland"}
    regent.press("Allow")
    regent.roll("0 0 0 0")
    expect(page.locator("#play-area")).to_contain_text("Marzipan")


def test_an_unaffordable_card_is_explained_and_its_text_is_kept(regent, table):
    regent.lift("france")
    edict = INVASION | {"text": "They will <i>never</i> see it coming 🐎"}
    card = regent.write("I", **edict | {"points": {"might": 1}})
    reason = "Its price is 2 points; it is 1 short."
    expect(card.get_by_role("status")).to_have_text(reason)
    seal = regent.page.locator("#seal")
    expect(seal).to_be_disabled()
    seal.press("Enter")
    expect(regent.page.locator("#notice")).to_contain_text(reason)
    assert sealed(table, "france") is None

    regent.press("One more Might", card)
    expect(card.get_by_role("status")).to_have_count(0)
    regent.seal()
    assert sealed(table, "france") == [edict | {"points": {"might": 2}}]


def start_typing(regent):
    """Leaves the caret in the middle of a card's text."""
    regent.lift("france")
    field = regent.write("I", **PLOT | {"text": "By night"}).get_by_label("Text", exact=True)
    field.focus()
    regent.player.keys("Home", "ArrowRight", "ArrowRight", "ArrowRight")
    return field


def test_text_caret_and_focus_survive_the_moves_of_others(regent, table):
    field = start_typing(regent)
    table.play("poland", "declare", edicts=[])
    expect(regent.page.locator("#rivals")).to_contain_text("Sealed")
    table.play("germany", "finish")
    expect(regent.page.locator("#play-area")).to_contain_text("would end the episode")
    expect(field).to_be_focused()
    assert caret(field) == [3, 3]
    regent.page.keyboard.type("dead of ")
    regent.seal()
    assert sealed(table, "france") == [PLOT | {"text": "By dead of night"}]


def test_text_caret_and_focus_survive_a_refusal(regent, table):
    """France moves at another screen while its seal is on the way."""
    page, held = regent.page, []
    field = start_typing(regent)
    page.route("**/moves", lambda route: held.append(route), times=1)
    with page.expect_request("**/moves"):
        page.locator("#seal").click()
    field.focus()
    table.play("france", "finish")
    held.pop().continue_()
    expect(page.locator("#notice")).not_to_be_empty()
    regent.player.settle()
    regent.player.forgive("412")
    assert sealed(table, "france") is None
    expect(field).to_be_focused()
    assert (field.input_value(), caret(field)) == ("By night", [3, 3])
    regent.seal()
    assert sealed(table, "france") == [PLOT | {"text": "By night"}]


def test_a_draft_survives_a_reload(regent, table):
    edict = EMBARGO | {"title": "<حصار> & 🚢", "text": "No grain.\nNo salt."}
    regent.lift("france")
    regent.write("I", **edict)
    regent.page.reload()
    regent.lift("france")
    for label, key in (("Title", "title"), ("Text", "text"), ("Aspect", "aspect")):
        expect(regent.card("I").get_by_label(label, exact=True)).to_have_value(edict[key])
    regent.seal()
    assert sealed(table, "france") == [edict]


def test_a_story_is_typed_while_the_next_edicts_are_played(regent, table):
    for seat, title in (("france", "Quince"), ("poland", "Medlar"), ("germany", "Sloe")):
        table.play(seat, "declare", edicts=[PLOT | {"title": title}])
    regent.roll("0 0 0 0")
    regent.begin_story("Quince")
    regent.fill("The story", "By night")
    regent.player.keys("Home", "ArrowRight", "ArrowRight", "ArrowRight")
    for title in ("Medlar", "Sloe"):
        expect(regent.page.locator("#play-area:has(#roll)")).to_contain_text(title)
        table.play("dice", "roll", faces=[0, 0, 0, 0])
        expect(regent.chronicle_entry(title)).to_be_visible()
    regent.page.keyboard.type("dead of ")
    regent.press("Write it in")
    expect(regent.chronicle_entry("Quince")).to_contain_text("By dead of night")


def test_real_dice_are_typed_while_an_aspect_is_challenged(regent, table):
    table.play(
        "france", "declare", edicts=[SCIENTISTS | {"points": {"might": 1, "france:Proud": 1}}]
    )
    for seat in ("poland", "germany"):
        table.play(seat, "declare", edicts=[])
    regent.fill("Real dice", "++")
    regent.player.keys("ArrowLeft")
    for seat in ("poland", "germany"):
        table.play(seat, "object", against="france", aspect="france:Proud")
    expect(regent.page.locator("#play-area")).to_contain_text(re.compile(r"Backed by 1 point(?!s)"))
    regent.player.keys("0", "-", "Enter")
    expect(regent.contest.get_by_role("img", name="Dice: 1, 0, -1, 1")).to_be_visible()
