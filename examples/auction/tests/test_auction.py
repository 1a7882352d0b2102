"""Puts Auction through the checks that every game must pass."""

from crownlands.conformance import Conformance, Variation


class TestAuction(Conformance):
    """Plays each variation at random."""

    game = "auction"
    variations = (
        Variation(["red", "blue"]),
        Variation(["red", "blue", "green"], rules={"lots": 8, "purse": 3}, seed=1),
    )
