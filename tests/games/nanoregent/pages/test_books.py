"""The rulebook and How to play tell of the open rules that a ruleset uses, and of no others."""

import re

import pytest

from tests.games.colonise.pages.test_books import broken_links, page, words
from tests.games.nanoregent.rulesets import draw

ADDED = re.compile(r'id="N(1[4-8])\.\d"')


def test_the_standard_rules_have_none_of_them(server):
    table = server.table(game="nanoregent")
    for path in ("rulebook", "how-to-play"):
        text = words(page(table, path)).lower()
        assert [word for word in ("pledge", "sabotage", "timeline") if word in text] == []


@pytest.mark.parametrize(("game", "last"), [("nanoregent", 2), ("regency", 3)])
def test_a_designer_can_read_them_all(server, game, last):
    book = server.http.get(f"/games/{game}/rulebook?whole=1").text

    assert ADDED.findall(book) == ["14"] * 6 + ["15"] * 5 + ["16"] * 3 + ["17"] * 6 + ["18"] * last
    assert broken_links(book) == set()


@pytest.mark.parametrize("seed", range(4))
def test_open_rules_are_told_with_their_own_numbers(server, seed):
    rules = draw(seed)
    table = server.table(game="nanoregent", rules=rules)
    book, lessons = page(table, "rulebook"), words(page(table, "how-to-play"))

    assert ("17" in ADDED.findall(book)) == bool(rules["timeline"] or rules["table"])
    assert f"A change costs {rules['price'].get('stat', 1)} for a Stat" in words(book)
    assert f"up to {rules['edicts']['changes']} change" in lessons
    assert broken_links(book) == set()
