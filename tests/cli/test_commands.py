import json
import os
import socket
import subprocess
import sys

import httpx
import pytest

import crownlands
from tests.games.colonise.positions import FACING
from tests.servers import Server, eventually
from tests.servers import crownlands as run


def refusal(result):
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    return line


@pytest.fixture
def record():
    match = crownlands.new_match("colonise", ["red", "blue"], seed=1, map=FACING["map"])
    match.play({"by": "blue", "do": "found", "province": "c"})
    match.play({"by": "red", "do": "found", "province": "a"})
    match.roll()
    match.play({"by": "red", "do": "end"})
    match.play({"by": "dice", "do": "roll", "faces": [2]})
    match.play({"by": "blue", "do": "resign"})
    return match.record()


@pytest.fixture
def saved(tmp_path):
    def save(record):
        path = tmp_path / "record.json"
        path.write_text(json.dumps(record))
        return path

    return save


def test_replay_tells_the_story(record, saved):
    story = run("replay", saved(record)).stdout.splitlines()
    assert story[:2] == ["Colonise: red and blue", "  blue founded a realm in c. [C1.2]"]
    assert {"Round 1", "  The Bandits cost blue 3 gold. [C3.1]"} <= set(story)
    assert story[-1] == "  red won the game. [C11.2]"


def test_replay_gives_the_state_as_json(record, saved):
    result = run("replay", saved(record), "--json", "--as", "spectator")
    assert json.loads(result.stdout) == crownlands.load(record).state()


def test_replay_names_what_is_wrong(record, saved, tmp_path):
    assert "Did you mean 'red'?" in refusal(run("replay", saved(record), "--as", "rad"))
    assert "No such file" in refusal(run("replay", tmp_path / "absent.json"))
    assert "format 2" in refusal(run("replay", saved({**record, "format": 2})))
    record["moves"][1]["province"] = "b"
    assert refusal(run("replay", saved(record), "--json")).startswith("move 2: b is too close")


def test_text_that_would_reorder_a_terminal_is_shown(record, saved):
    renamed = json.loads(json.dumps(record).replace('"blue"', '"\\u202eblue 👑"'))
    result = run("replay", saved(renamed), env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "\\u202eblue \\U0001f451 resigned." in result.stdout


def test_replay_imports_no_web_code(record, saved):
    command = [sys.executable, "-X", "importtime", "-m", "crownlands", "replay", saved(record)]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "crownlands.core.records.replay" in imports
    assert [name for name in ("fastapi", "sqlalchemy", "jinja2") if name in imports] == []


def test_verify_counts_proved_and_typed_rolls_and_catches_a_changed_one(record, saved):
    lines = run("verify", saved(record)).stdout.splitlines()
    assert lines[0].startswith("1 roll verified")
    assert lines[1].startswith("1 roll unverified")
    record["moves"][2]["faces"][0] = record["moves"][2]["faces"][0] % 6 + 1
    assert refusal(run("verify", saved(record))).startswith("move 3: the dice show")


def test_verify_claims_nothing_for_rolls_that_it_could_not_check(record, saved):
    assert "the verified rolls were not altered" in run("verify", saved(record)).stdout
    rolls = [n for n, move in enumerate(record["moves"], 1) if move["by"] == "dice"]
    record["dice"]["unverified"] = rolls
    for moves in (record["moves"], []):
        [line] = run("verify", saved(record | {"moves": moves})).stdout.splitlines()
        assert line.startswith("Nothing could be checked.")


def test_a_busy_port_gets_one_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, "--db", f"sqlite:///{tmp_path}/games.db")
    assert refusal(result) == f"Port {port} is already in use. Choose another with --port."


@pytest.mark.parametrize(
    ("db", "reason"),
    [
        ("sqlite:///{folder}/file/games.db", "Cannot write to the data folder"),
        ("sqlite:///{folder}/file", "not a database"),
        ("sqlite:///{folder}", "unable to open"),
        ("sqlite://", "kept in a file"),
        ("games.db", "not a SQLAlchemy URL"),
        ("nosuch://x", "nosuch"),
    ],
)
@pytest.mark.slow
def test_a_database_that_cannot_be_used_gets_one_message(tmp_path, db, reason):
    (tmp_path / "file").write_text("These are somebody's notes, and long enough to be read.")
    assert reason in refusal(run("serve", "--port", 0, "--db", db.format(folder=tmp_path)))
    assert (tmp_path / "file").read_text().startswith("These are")


def test_the_bare_command_opens_a_browser_that_sees_every_saved_game(tmp_path):
    with Server(tmp_path) as earlier:
        id = earlier.table().id
    opened = tmp_path / "opened"
    browser = tmp_path / "browser.py"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    command = [sys.executable, "-m", "crownlands", "--port", "0", "--db", earlier.db]
    environment = os.environ | {"BROWSER": f"{sys.executable} {browser} %s"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            url, key = eventually(lambda: opened.exists() and opened.read_text()).split("#owner=")
            with httpx.Client(base_url=url, trust_env=False, timeout=30) as visitor:
                assert id not in visitor.get("/").text
                assert visitor.post("/owner", json=key).json() == {"more": True}
                assert id in visitor.get("/").text
        finally:
            process.terminate()
