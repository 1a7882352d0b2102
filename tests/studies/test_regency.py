"""The study of Regency's decrees, at its smallest."""

from tests.lab.quick import script


def test_each_decree_that_is_tried_has_a_worth_and_a_measured_lead():
    _, *rows = script("studies/regency_decrees.py", "--games", 1)
    assert {"levy", "windfall"} <= {row[0] for row in rows}
    assert all(float(row[3]) >= 0 for row in rows)
    assert any(float(row[4]) > 0 for row in rows)
