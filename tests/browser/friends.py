"""A host and guests at an online table, each in a browser of their own."""

from playwright.sync_api import expect


def post(player, path, **body):
    answer = player.page.request.post(path, data=body)
    assert answer.ok, answer.text()
    return answer.json()


def gather(host, seats, game="colonise", **order):
    """`seats` says who plays each: "host", "guest" or a bot. Gives the table's path and link."""
    kinds = {"host": {}, "guest": {"invite": True}}
    seats = [{"name": name, **kinds.get(who, {"bot": who})} for name, who in seats.items()]
    home = f"/tables/{post(host, '/api/tables', game=game, seats=seats, **order)['id']}"
    return home, post(host, f"{home}/links", kind="invitation")["url"]


def hurry(player):
    player.page.evaluate("localStorage.setItem('crownlands pace', '\"0\"')")


def claim(guest, link, name, seat=""):
    guest.page.goto(link)
    guest.page.wait_for_selector("#talk li")
    guest.page.get_by_label("Your name").fill(name)
    with guest.page.expect_navigation():
        guest.button(f"Sit here: {seat}").first.click()


def panel(player, tab):
    if player.page.locator("#players").is_hidden():
        player.press("#to-players")
    player.page.locator(f"#players [data-panel={tab}]").click()


def close_panel(player):
    player.button("Close the panel").click()


def place_row(player, title):
    return player.page.locator("#seats > li", has=player.page.get_by_text(title, exact=True))


def choose(player, title, action, *, sure=False):
    """One of the things that can be done about a seat."""
    panel(player, "players")
    more = player.button(f"More for {title}")
    if more.get_attribute("aria-expanded") == "false":
        more.click()
    place_row(player, title).get_by_role("button", name=action).click()
    if sure:
        player.button("Go ahead").click()


def shown_link(player):
    link = player.page.locator("#link-card[open] input").input_value()
    player.page.keyboard.press("Escape")
    return link


def say(player, text, to="To everyone"):
    panel(player, "talk")
    player.page.get_by_label("Who hears it").select_option(label=to)
    player.page.get_by_label("Your message").fill(text)
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#talk")).to_contain_text(text)


def audit(player):
    assert (player.serious_findings(), player.overflows()) == ([], False)
