from crownlands.conformance import Conformance, Variation


class TestAuction(Conformance):
    game = "auction"
    variations = (
        Variation(["red", "blue"]),
        Variation(["red", "blue", "green"], rules={"lots": 8, "purse": 3}, seed=1),
    )
