"""The study of what an absent player loses, at its smallest."""

from tests.lab.quick import script


def test_fewer_attacks_succeed_against_the_default_than_against_a_seat_that_allows_all():
    _, *rows = script("studies/absence.py", "--games", 2, "--table", "duel")
    succeeding = {row[1]: int(row[-1]) for row in rows}
    assert succeeding["default"] < succeeding["allowing"]
