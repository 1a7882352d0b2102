import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import Player
from tests.servers import Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CROWNLANDS_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server, whose dice and bots have the same seed at every table."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("seeded")), prepend=os.pathsep)
        running = Server(tmp_path_factory.mktemp("seeded"))
    with running:
        yield running
    assert running.log.read_text() == ""


@pytest.fixture
def visit(chromium, server):
    """Opens Home in a browser of its own. No test may leave an error in its console."""
    players = []

    def arrive(at=server, **options):
        players.append(Player(chromium, at, **options))
        return players[-1]

    yield arrive
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.page.context.close()
    assert errors == []


@pytest.fixture
def player(visit):
    return visit()
