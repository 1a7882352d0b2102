"""Updating a region in place, whatever a game's templates put around a field."""

from playwright.sync_api import expect

FORM = "<div><p><input id='word'></p></div>"
BANNER = "<div><b>News</b></div>"
UPDATE = (
    "async html => (await import('/static/common/morph.js')).update(`<div id='part'>${html}</div>`)"
)


def test_a_field_keeps_its_text_caret_and_focus_as_unnamed_neighbours_come_and_go(player):
    page = player.page
    page.set_content(f"<div id='part'>{FORM}</div>")
    page.locator("#word").fill("ad")
    page.keyboard.press("ArrowLeft")
    for html, news, letter in ((BANNER + FORM, "News", "b"), (FORM, "", "c")):
        page.evaluate(UPDATE, html)
        expect(page.locator("#part")).to_have_text(news)
        page.keyboard.type(letter)
    expect(page.locator("#word")).to_have_value("abcd")


def test_a_field_keeps_its_focus_when_named_neighbours_change_places(player):
    page, parts = player.page, {name: f"<p id='{name}'>{name}</p>" for name in "xy"}
    parts["f"] = "<p id='f'>f<input id='word'></p>"
    page.set_content(f"<div id='part'>{parts['x']}{parts['y']}{parts['f']}</div>")
    page.locator("#word").focus()
    for order in ("fxy", "yfx", "xyf"):
        page.evaluate(UPDATE, "".join(map(parts.get, order)))
        expect(page.locator("#part")).to_have_text(order)
        page.keyboard.type(order)
    expect(page.locator("#word")).to_have_value("fxyyfxxyf")
