"""The compiled build and plain Python are the same program."""

import sys
from pathlib import Path

import pytest

from scripts import compiled
from tests.install.serving import output


@pytest.fixture(scope="module")
def builds():
    """The environment variables that choose each. The first use takes minutes."""
    copy = compiled.build()
    assert copy, "The build failed; pip's reason is above."
    return {"plain Python": {}, "compiled": {"PYTHONPATH": str(copy)}}


def test_the_version_says_which_build_is_running(builds):
    for name, variables in builds.items():
        assert f"({name})" in output(sys.executable, "-m", "crownlands", "--version", **variables)


def test_both_builds_play_the_same_games_from_the_same_seeds(builds):
    script = Path(__file__).with_name("seeded_games.py")

    plain, fast = (output(sys.executable, script, **each).splitlines() for each in builds.values())

    assert len(plain) > 15
    assert fast == plain
