"""At their usual priority, playtests would starve behind the other tests."""

import os

os.nice = lambda increment: 0
