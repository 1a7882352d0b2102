"""Regency's table, books and kit under Colonise's optional mechanics."""

import re
from random import Random

import pytest

import crownlands
from tests.games.colonise import rulesets
from tests.games.nanoregent.pages.test_pages import data, page, regions_of
from tests.games.regency.engine.scenes import SETUP
from tests.games.regency.pages.test_pages import changed, opened, targets, words, writing

SHRINE = {"colonise": {"victory": {"shrine": {"holds": ["c"], "turns": 2}}}}


def test_the_court_is_warned_of_a_victory_and_a_card_says_that_it_would_stop_it(server):
    table = opened(server, rules=SHRINE, position=changed() | {"claims": {"blue": {"shrine": 1}}})
    for role in ("red", "spectator"):
        assert "blue wins by holding c next turn" in words(regions_of(table, role))
    incite = {"outcome": "incite", "target": "blue", "province": "c", "p.diplomacy": "3"}
    told = words(writing(table, incite))
    assert "You would be set to win by holding c in 2 turns" in told
    assert "blue would be kept from winning by holding c" in told


def test_the_ways_to_win_open_over_the_cards_and_lead_back_to_the_court(server):
    table = opened(server, rules=SHRINE)
    button = re.search(r'<button id="show-realms"[^>]*>', regions_of(table, "red"))[0]
    markup = regions_of(table, "red", choice=data("select", button)[0])
    assert "Ways to win" in markup
    assert 'id="to-court"' in markup
    assert not data("outcome", markup)


def test_a_levy_tells_its_upkeep_and_the_desertion_that_it_would_cause(server):
    rules = {"colonise": {"units": {"warrior": {"upkeep": {"wood": 1}}}}}
    levy = {"outcome": "levy", "province": "b", "p.might": "3"}
    told = words(writing(opened(server, rules=rules), levy))
    assert "with upkeep of 3 wood. You would be 2 wood short of upkeep, so troops would" in told


def test_a_guarded_province_is_not_offered_to_annex_and_says_why(server):
    table = opened(server, position=changed() | {"garrisons": {"d": {"warrior": 2}}})
    markup = writing(table, {"outcome": "annex"})
    assert targets(markup) == []
    assert "Not d: a garrison guards d." in markup
    assert "no other realm’s units and no garrison" in words(page(table, "red", "/rulebook"))


def test_founding_asks_for_a_faction(server):
    table = opened(server, rules={"colonise": {"factions": {"clans": {}}}}, position=None)
    for seat in ("red", "blue"):
        table.play(seat, **SETUP)
    markup = regions_of(table, "blue")
    assert "Choose a faction" in markup
    assert 'id="found"' not in markup


def test_the_books_tell_of_the_mechanics_only_where_they_are_in_use(server):
    def books(query=""):
        paths = (f"/games/regency/{book}{query}" for book in ("how-to-play", "rulebook"))
        return [server.http.get(path).text for path in paths]

    (primer, rulebook), (plain_primer, plain_rulebook) = books("?rules=preset:frontiers"), books()
    assert "only scenery" in plain_primer
    for lesson in ("Other ways to win", "units and of any garrison"):
        assert (lesson in primer, lesson in plain_primer) == (True, False)
    for ruling in ("Buildings and bonuses give nothing", "ends the game at once", "to a garrison"):
        assert (ruling in rulebook, ruling in plain_rulebook) == (True, False)
    assert set(re.findall('href="#([^"]+)"', rulebook)) <= set(re.findall(' id="(.+?)"', rulebook))


@pytest.mark.slow
def test_every_page_can_be_drawn_all_through_a_game_under_random_rules(server):
    seed = 5
    seats, field, board = rulesets.draw(seed, 2, teams=False, round_limit=2)
    setup = {"rules": {"colonise": field}, "map": board}
    table = opened(server, *seats, position=None, **setup)
    match, rng = crownlands.new_match("regency", seats, seed=seed, **setup), Random(seed)
    bots = {seat: crownlands.bot("regency", "normal", seed=seed) for seat in seats}
    book = set(re.findall(r' id="([^"]+)"', page(table, "red", "/rulebook")))
    while not match.over:
        seat = match.awaiting[0]
        markup = regions_of(table, seat)
        assert set(re.findall('rulebook#([^"]+)"', markup)) <= book
        if offered := data("select", markup):
            regions_of(table, seat, choice=rng.choice(offered))
        if seat == "dice":
            match.roll()
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
        table.play(seat, **match.record()["moves"][-1])
    assert "after 2 months" in words(regions_of(table, "red"))
    for part in ("/how-to-play", "/log", "/pages/chronicle", "/pages/chronicle.md"):
        assert "Regency" in page(table, "red", part)
