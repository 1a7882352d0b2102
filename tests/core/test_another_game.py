"""A game from another package plugs in by its entry point and inherits the same suite."""

from dataclasses import replace

import pytest

import crownlands
from crownlands import catalog
from crownlands.conformance import Conformance, Variation
from tests.core.bidding import Bidding


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    info = tmp_path / "bidding-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: bidding\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[crownlands.games]\nbidding = tests.core.bidding:GAME")
    monkeypatch.syspath_prepend(tmp_path)
    catalog._entry_points.cache_clear()
    yield
    catalog._entry_points.cache_clear()


class TestBidding(Conformance):
    game = "bidding"
    variations = (
        Variation(["red", "blue", "green"], {"rounds": 6}),
        Variation(["red", "blue"], cut_off=40),
    )
    free_text = ("text",)
    after_the_end = ("boast",)


def test_the_suite_catches_an_imagination_that_knows_sealed_bids():
    class Peeking(Bidding):
        def imagine(self, role, seed):
            return self.copy() if seed == 2 else super().imagine(role, seed)

    class Suite(TestBidding):
        @classmethod
        def arrange(cls, variation):
            setup = super().arrange(variation)
            return replace(setup, game=replace(setup.game, start=Peeking))

    with pytest.raises(AssertionError, match="depends on more than its view"):
        Suite().test_an_imagined_match_fits_the_view_and_knows_no_more()


def test_a_game_without_a_map_refuses_one():
    with pytest.raises(crownlands.InvalidRecord, match="Bidding is played without a map"):
        crownlands.new_match("bidding", map="narrow-sea")
