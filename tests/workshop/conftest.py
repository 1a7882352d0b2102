import pytest

from tests.servers import Server
from tests.workshop.designer import Designer, hurry_playtests


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        hurry_playtests(patch)
        running = Server(tmp_path_factory.mktemp("workshop"))
    with running:
        yield running
    assert running.log.read_text() == ""


@pytest.fixture
def arrive(workshop):
    designers = []

    def designer(game="colonise", at=workshop, **headers):
        designers.append(Designer(at, game, **headers))
        return designers[-1]

    yield designer
    for each in designers:
        each.http.close()


@pytest.fixture
def designer(arrive):
    return arrive()
