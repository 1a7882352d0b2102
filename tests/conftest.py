import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor look at more than their own tables."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert running.log.read_text() == ""


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running
