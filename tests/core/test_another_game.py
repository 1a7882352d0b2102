"""The example game is installed as a package of its own, and just works."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import crownlands
from crownlands import catalog
from crownlands.conformance import Conformance, Variation

pytestmark = pytest.mark.xdist_group("auction")

EXAMPLE = Path(__file__).parents[2] / "examples" / "auction"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    run(folder, "pip", "install", *offline, "--no-cache-dir", "--target", folder, EXAMPLE)
    return folder


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    catalog._entry_points.cache_clear()
    yield
    catalog._entry_points.cache_clear()


def run(site, *command):
    env = os.environ | {"PYTHONPATH": str(site), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, "-B", "-m", *command], env=env, cwd=site, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_is_unknown_until_it_is_installed():
    with pytest.raises(crownlands.InvalidRecord, match="no game"):
        crownlands.new_match("auction")


def test_it_is_replayed(site, tmp_path):
    moves = [
        {"by": "dice", "do": "roll", "faces": [4]},
        {"by": "blue", "do": "bid", "coins": 3},
        {"by": "red", "do": "bid", "coins": 5},
    ]
    record = {"format": 1, "game": "auction", "seats": ["red", "blue"], "rules": {"lots": 1}}
    (path := tmp_path / "game.json").write_text(json.dumps(record | {"moves": moves}))

    story = run(site, "crownlands", "replay", path)

    assert "Lot 1" in story
    assert "It went to red for 5 coins." in story


def test_it_is_playtested(site):
    options = ["--games", "60", "--bots", "normal,random", "--set", "lots=7", "--jobs", "1"]

    report = json.loads(run(site, "crownlands", "playtest", "auction", *options, "--json"))

    assert (report["unfinished"], report["moves"]) == (0, 60 * 7 * 3)
    assert report["wins_by_bot"]["normal"]["low"] > 0.5


def test_it_passes_the_conformance_suite(site):
    checks = sum(name.startswith("test_") for name in vars(Conformance))

    summary = run(site, "pytest", "-q", "-p", "no:cacheprovider", EXAMPLE / "tests")

    assert f"\n{checks} passed" in summary


@pytest.mark.usefixtures("installed")
def test_the_suite_catches_an_imagination_that_knows_sealed_bids():
    from auction.engine import Auction

    class Peeking(Auction):
        def imagine(self, role, seed):
            return self.copy() if seed == 2 else super().imagine(role, seed)

    class Suite(Conformance):
        game = "auction"
        variations = tuple(Variation(["red", "blue", "green"], seed=seed) for seed in range(5))

        @classmethod
        def arrange(cls, variation):
            setup = super().arrange(variation)
            return replace(setup, game=replace(setup.game, start=Peeking.start))

    with pytest.raises(AssertionError, match="depends on more than its view"):
        Suite().test_an_imagined_match_fits_the_view_and_knows_no_more()


@pytest.mark.usefixtures("installed")
def test_a_game_without_a_map_refuses_one():
    with pytest.raises(crownlands.InvalidRecord, match="Auction is played without a map"):
        crownlands.new_match("auction", map="narrow-sea")
