"""The conformance suite, under rulesets drawn from the whole of Colonise's vocabulary."""

from crownlands.conformance import Conformance, Variation
from tests.games.colonise import rulesets


def drawn(seed, seats, months=3):
    seats, rules, board = rulesets.draw(seed, seats, teams=False, round_limit=months)
    return Variation(seats, {"colonise": rules}, board, seed=seed, rare=["narrate", "withdraw"])


class TestRegencyUnderRandomRules(Conformance):
    game = "regency"
    free_text = ("name", "title", "text", "aspect")
    after_the_end = ("narrate",)
    variations = (drawn(1, 2), drawn(2, 2), drawn(3, 4, months=1))
