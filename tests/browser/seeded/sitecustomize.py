"""Python runs this as the browser tests' server starts, since no table can be given a seed."""

from functools import partial
from types import SimpleNamespace

from crownlands.core.records.dice import new_secret
from crownlands.tables.bots import bot_run
from crownlands.tables.lifecycle import creating, importing

SEED = 1

creating.new_secret = importing.new_secret = partial(new_secret, SEED)
bot_run.secrets = SimpleNamespace(randbits=lambda _: SEED)
