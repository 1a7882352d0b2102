import pytest

from tests.saved_games import service_at


@pytest.fixture
def service(tmp_path):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as running:
        yield running
