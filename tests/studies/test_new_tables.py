"""The study of the rules for a new table, at its smallest."""

import pytest

from tests.lab.quick import script


@pytest.mark.slow
def test_one_preset_is_picked_for_each_number_of_seats():
    rows = script("studies/new_tables.py", "--games", 1)
    picked = [(int(row[0]), row[1].strip("*`")) for row in rows if row[1].startswith("**")]
    nanoregent = [(2, "balanced"), *((seats, "saga") for seats in range(3, 9))]
    assert picked == [*nanoregent, (2, "balanced"), (3, "balanced")]
