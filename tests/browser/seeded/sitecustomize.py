"""Python runs this as the browser tests' server starts, to seed the tables that have no seed."""

from crownlands.bots.seeds import bot_seed
from crownlands.core.records.dice import new_secret
from crownlands.tables.bots import bot_run
from crownlands.tables.lifecycle import creating

SEED = 1

creating.new_secret = lambda seed=SEED: new_secret(seed)
bot_run.bot_seed = lambda of, seat: bot_seed(of, seat) if of and of.seed else SEED
