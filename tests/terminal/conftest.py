from contextlib import closing

import pytest

from crownlands.core.records.dice import new_secret
from crownlands.storage.store import Store
from crownlands.tables.service import TableService


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('terminal') / 'games.db'}"


@pytest.fixture(scope="session")
def _service(address):
    with closing(TableService(Store(address))) as service:
        yield service


@pytest.fixture
def service(_service, monkeypatch):
    """With the same dice at each table, in 80 columns."""
    monkeypatch.setattr("crownlands.tables.lifecycle.creating.new_secret", lambda: new_secret(7))
    monkeypatch.setattr("crownlands.terminal.session.FOR_BOTS", 0.001)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    return _service
