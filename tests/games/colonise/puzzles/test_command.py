import json

import pytest
from typer.testing import CliRunner

from crownlands.catalog import scenarios
from crownlands.cli import app


def run(*options):
    done = CliRunner().invoke(app, ["puzzles", *map(str, options)])
    return done.exit_code, done.output


@pytest.mark.slow
def test_what_is_mined_is_a_scenario_that_proves(tmp_path):
    code, output = run("--games", 2, "--seed", 6, "--limit", 2000, "--out", tmp_path / "new")
    files = list((tmp_path / "new").iterdir())
    assert (code, bool(files)) == (0, True), output
    for file in files:
        assert file.stem in output
        code, proof = run("--prove", file)
        assert (code, proof[:7], "dull" in proof) == (0, "Proved:", False)


def test_proved_disproved_and_not_proved_are_told_apart(tmp_path):
    code, output = run("--prove", "order-of-march")
    assert code == 0
    assert "1 way among 25 first turns" in output

    code, output = run("--prove", "order-of-march", "--limit", 10)
    assert (code, output[:11]) == (1, "Not proved:")

    record = scenarios.record("order-of-march")
    record["position"]["provinces"]["Vetchcombe"]["army"]["units"]["archer"] += 1
    (file := tmp_path / "harder.json").write_text(json.dumps(record))
    code, output = run("--prove", file)
    assert (code, output[:10]) == (1, "Disproved:")


def test_what_is_no_puzzle_is_refused():
    assert run("--game", "nanoregent") == (2, "NanoRegent has no puzzles.\n")
    assert run("--prove", "landfall") == (2, "A puzzle lasts at most 6 turns, not 19.\n")
