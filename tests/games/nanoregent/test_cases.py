from pathlib import Path

import pytest

from tests.games.cases import read_cases, run_case


@pytest.mark.parametrize("case", read_cases(Path(__file__).with_name("cases.json")))
def test_case(case):
    run_case(case)
