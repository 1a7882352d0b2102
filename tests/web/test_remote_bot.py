"""The example bot plays against a real server, in a Python that has only its standard library."""

import json
import re
import subprocess
import sys

import pytest

import crownlands
from tests.manual import ROOT

SHORT = {
    "colonise": {"game": {"round_limit": 3}},
    "nanoregent": {"end": {"months": 2}},
    "regency": {"colonise": {"game": {"round_limit": 2}}},
}


@pytest.fixture
def start(server):
    started = []

    def start(*arguments):
        command = [sys.executable, "-I", "-S", ROOT / "examples/remote_bot.py", server.url]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([*command, *arguments, "--seed=1"], **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def finish(process):
    out, error = process.communicate(timeout=90)
    assert (process.returncode, error) == (0, "")
    return out


@pytest.mark.parametrize("game", SHORT)
def test_it_plays_a_whole_game_against_our_bot(server, start, game):
    out = finish(start(game, "--against=easy", "--rules", json.dumps(SHORT[game])))

    id, token = re.search(r"--table=(\S+) --token=(\S+)", out).groups()
    auth = {"Authorization": f"Bearer {token}"}
    record = server.http.get(f"/api/tables/{id}/record", headers=auth).json()
    match = crownlands.load(record)
    assert match.over
    assert out.endswith(f"Winners: {', '.join(match.winners)}\n")
    assert sum(move["by"] == "red" for move in record["moves"]) > 2


def test_two_of_them_take_the_seats_of_one_table(server, start):
    table = server.table(game="nanoregent", rules=SHORT["nanoregent"])
    both = [start("--table", table.id, f"--token={table.tokens[seat]}") for seat in ("red", "blue")]
    assert {*map(finish, both)} == {f"Winners: {', '.join(table.view()['winners'])}\n"}


def test_a_refusal_ends_it_with_the_reason(start):
    process = start("chess")
    [line] = process.communicate(timeout=60)[1].splitlines()
    assert (process.returncode, "There is no game" in line) == (1, True)
