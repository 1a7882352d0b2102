import httpx
import pytest

from tests.alert_services import MockMail, MockServices
from tests.hosting.services import Postgres
from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor look at more than their own tables."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert running.log.read_text() == ""


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def db(request, tmp_path):
    """The address of a new database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def browser(server):
    """A cookie jar that has been to Home."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        client.get("/")
        yield client


@pytest.fixture
def alert_services():
    with MockServices() as running:
        yield running


@pytest.fixture
def mail_server():
    with MockMail() as running:
        yield running
