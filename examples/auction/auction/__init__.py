"""Auction, for two to four seats.

A1  A die says what the next lot is worth.
A2  Each seat seals a bid from its purse.
A3  Every bid is paid, and each highest bidder scores the lot.
A4  After the last lot, the highest score wins.
"""

from auction.engine import Auction
from crownlands.core.game import Game

GAME = Game(
    name="auction",
    title="Auction",
    package=__name__,
    revision=1,
    has_map=False,
    start=Auction.start,
    restore=Auction.restore,
    bots={"normal": "auction.bots:NormalBot"},
    words="auction.words",
)
