"""A user's bot is in the menus of the games that it plays."""

import pytest

from crownlands import catalog
from crownlands.cli.server import own_bots
from crownlands.web.views.opponents import opponents

BOTS = """
from crownlands.bots.random import RandomBot


class Declared(RandomBot):
    games = ["colonise"]


class Mapreader(RandomBot):
    def choose(self, seen):
        print("nanoregent colonise", seen.view["provinces"])
        return super().choose(seen)
"""


@pytest.mark.parametrize(
    ("bot", "games"), [("Declared", ["colonise"]), ("Mapreader", ["colonise", "regency"])]
)
def test_a_bot_is_offered_only_for_the_games_that_it_plays(bot, games, tmp_path, monkeypatch):
    (tmp_path / "homemade.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("CROWNLANDS_BOTS", "{}")
    own_bots.admit(name := f"homemade:{bot}")
    menus = {game: opponents(catalog.game(game)) for game in ("colonise", "nanoregent", "regency")}
    assert [game for game, menu in menus.items() if name in (each.name for each in menu)] == games
