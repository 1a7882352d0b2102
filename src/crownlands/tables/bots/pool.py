"""A worker process, as the bots' runner uses it."""

import msgspec

from crownlands.core.match import Match
from crownlands.tables.bots import protocol
from crownlands.tables.bots.protocol import BotReply, BotSpec
from crownlands.workers.process import Worker, outcome

SECONDS = 15.0
"""By the clock, for one move."""


class BotWorker(Worker):
    """A worker process that bots think in."""

    def think(self, mind: BotSpec, match: Match, *, awaited: bool) -> BotReply:
        answer = self.call(protocol.pose(mind, match, awaited=awaited), SECONDS)
        return msgspec.json.decode(outcome(answer), type=BotReply)
