"""A child process's own pipes. This imports nothing slow, so it can be called first of all."""

import os
import sys
from typing import IO


def private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Take over standard input and output. What is printed goes to the log, and nothing is read."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return incoming, outgoing
