import httpx
import pytest


@pytest.fixture
def browser(server):
    """A cookie jar that has been to Home."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        client.get("/")
        yield client
