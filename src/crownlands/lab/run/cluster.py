"""Plays games on a Dask cluster, whose scheduler hands a lost worker's games to the others."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote
from crownlands.core.support.extras import need
from crownlands.lab.run.executor import GameExecutor

WAIT_SECONDS = 10
"""Seconds to wait for the scheduler, and again for its first worker."""


@contextmanager
def cluster_executor(address: str) -> Iterator[GameExecutor]:
    """Connect to the scheduler at that address. Raises MissingExtra or InvalidRecord."""
    distributed = need("distributed", "cluster", "A cluster")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    if not address.strip():
        raise InvalidRecord("Give the scheduler's address, as in tcp://HOST:8786.")
    try:
        client = distributed.Client(address, timeout=WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InvalidRecord(f"No Dask scheduler answers at {quote(address)}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
            theirs = set(client.run(metadata.version, "crownlands").values())
        except TimeoutError:
            raise InvalidRecord(f"The scheduler at {quote(address)} has no workers.") from None
        except ImportError:
            theirs = set()
        if theirs != {ours := metadata.version("crownlands")}:
            raise InvalidRecord(f"Every worker needs Crownlands {ours}, as this computer has.")
        yield GameExecutor(client.get_executor(pure=False), max(1, sum(client.nthreads().values())))
