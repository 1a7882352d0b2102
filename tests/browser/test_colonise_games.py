"""Whole games, played through the page."""

import json

from playwright.sync_api import expect

import crownlands
from tests.servers import crownlands as run

GOLD = "main .primary, main .suggested"


def order_from_the_map(player, move):
    page = player.page
    if move["do"] == "end":
        return player.press("#end")
    if move["do"] == "buy":
        player.press("#stock")
        for _ in range(move.get("count", 1)):
            player.press(f'[data-kind="{move["resource"]}"]')
        return player.keys("Escape")
    if page.locator("#back").count():
        player.keys("Escape")
    player.keys("0")
    player.press(player.province(move.get("province") or move["from"]))
    tab = {"build": "b", "upgrade": "b", "summon": "s", "move": "a", "settle": "a"}.get(move["do"])
    if tab:
        player.keys(tab)
    if move["do"] in ("found", "settle"):
        return player.press(f"#{move['do']}")
    if move["do"] != "move":
        for _ in range(move.get("count", 1)):
            player.press(f'[data-kind="{move.get("building") or move["unit"]}"]')
        return None
    player.press(f'.marker[data-to="{move["to"]}"]')
    for choice in page.locator(".party select").all():
        kind = choice.get_attribute("name").removeprefix("u.")
        most = choice.locator("option").first.get_attribute("value")
        wanted = str(move["units"].get(kind, 0)) if "units" in move else most
        if choice.input_value() != wanted:
            choice.select_option(wanted)
            player.settle()
    return player.press("#withdraw" if move.get("withdraw") else "#confirm")


def test_a_whole_game_is_played_from_the_map_to_the_victory_screen(player, tmp_path):
    page = player.page
    page.get_by_role("link", name="Play with friends").first.click()
    page.get_by_label("Who is player 2").select_option("random")
    page.get_by_label("Provinces", exact=True).fill("8")
    page.get_by_label("Seed").fill("1")
    player.press(player.button("Begin the game"))
    player.set("pace", "Instant")
    adviser, audited = crownlands.bot("colonise", "normal", seed=1), set()
    while True:
        player.settle("#suggest, #end, #verdict")
        match = crownlands.load(player.record())
        if match.over:
            break
        move = adviser.choose(match.seen_by("Rowan"))
        order_from_the_map(player, move)
        if move["do"] not in ("end", "found"):
            match.play(move)
            assert player.view() == match.state()
        if move["do"] not in audited:
            audited.add(move["do"])
            assert player.serious_findings() == []
    assert audited >= {"found", "build", "summon", "move", "settle", "end"}
    expect(page.locator("#verdict")).to_have_text("Victory")
    expect(page.locator(".chart polyline")).to_have_count(4)
    assert player.serious_findings() == []

    (tmp_path / "game.json").write_text(json.dumps(player.record()))
    assert run("verify", tmp_path / "game.json").returncode == 0

    finished = page.url
    page.locator(".finale").get_by_role("link", name="Replay", exact=True).click()
    expect(page.locator("#prompt")).to_contain_text("Move 0 of")
    player.keys("ArrowRight", "PageDown", "PageDown")
    expect(page.locator("#where")).to_contain_text("Round 2")
    assert player.serious_findings() == []
    player.keys("p")
    expect(page.locator("#where")).not_to_contain_text("Round 2 ")

    page.goto(finished)
    player.press("#rematch")
    expect(page.locator("#suggest")).to_be_visible()
    assert page.url != finished


def test_a_newcomer_taps_gold_from_home_to_the_end_on_the_smallest_phone(visit):
    player = visit(width=320, height=568)
    page = player.page
    assert not player.overflows()
    player.press(player.button("Play against the computer").first)
    player.set("pace", "Instant")
    audited, turns = set(), 0
    while not page.locator("#verdict").count():
        control = page.locator(GOLD).first
        kind = control.get_attribute("id").partition("-")[0]
        expect(control).to_be_in_viewport(ratio=0.95)
        if kind not in audited:
            audited.add(kind)
            assert (player.serious_findings(), player.overflows()) == ([], False)
        turns += kind == "end"
        if turns > 6:
            player.press(player.button("Menu"))
            player.press(player.button("Resign"))
            player.press("#resign")
        elif kind != "rematch":
            player.press(control)
        player.settle(GOLD)
    assert audited >= {"suggest", "found", "next", "advised", "way", "confirm", "end"}
    expect(page.locator("#rematch")).to_be_in_viewport()
