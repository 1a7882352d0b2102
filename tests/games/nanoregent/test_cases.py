from pathlib import Path

import pytest

from tests.games.cases import read_cases, run_case

FILES = [Path(__file__).with_name(name) for name in ("cases.json", "cases-open.json")]


@pytest.mark.parametrize("case", [case for file in FILES for case in read_cases(file)])
def test_case(case):
    run_case(case)
