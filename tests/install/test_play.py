"""play.py in a fresh clone, with a real install."""

import json
import shutil
import signal
import sys

import httpx
import pytest

from tests.install.serving import PATIENCE, ROOT, SAMPLE, output, program, run, serving
from tests.servers import eventually

pytestmark = pytest.mark.xdist_group("play")

OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "nowhere"}


@pytest.fixture(scope="module")
def first_run(clone, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    shutil.copy(SAMPLE, elsewhere / "game.json")
    return run(sys.executable, clone / "play.py", "replay", "game.json", "--json", cwd=elsewhere)


@pytest.fixture
def play(clone, first_run):
    """The command, once the build that its first run began is over."""
    assert first_run.returncode == 0, first_run.stderr
    eventually(lambda: list((clone / ".venv/compiled").glob("?" * 16)), PATIENCE)
    return [sys.executable, clone / "play.py"]


def test_the_first_run_installs_and_passes_its_arguments_on(first_run):
    assert "Installing Crownlands." in first_run.stderr
    assert json.loads(first_run.stdout)["winners"] == ["blue"]


def test_a_later_run_is_compiled_but_never_hides_an_edit(play, clone):
    module = clone / "src/crownlands/core/match.py"
    source = module.read_text("utf-8")
    assert output(*play, "--version").endswith("(compiled)\n")

    module.write_text(f"{source}print('edited')\n", "utf-8")
    edited = output(*play, "replay", SAMPLE, **OFFLINE)
    module.write_text(source, "utf-8")

    assert edited.startswith("edited\n")
    assert output(*play, "--version").endswith("(compiled)\n")


def test_no_checking_tool_is_installed(play, clone):
    assert "No module named" in run(program(clone / ".venv", "python"), "-m", "pytest").stderr


def test_a_later_run_installs_nothing_and_gives_the_commands_own_status(play):
    result = run(*play, "replay", "missing.json", **OFFLINE)

    assert result.returncode == 2
    assert result.stderr.count("\n") == 1
    assert "missing.json" in result.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_signal_stops_the_server_cleanly(play, stop, tmp_path):
    with serving(play, tmp_path) as (server, client):
        server.send_signal(stop)

        assert server.wait(60) in (0, -stop)
        with pytest.raises(httpx.TransportError):
            client.get("/")
    assert "Traceback" not in (tmp_path / "server.log").read_text()


def test_a_changed_project_is_installed_again_until_that_succeeds(play, clone):
    with (clone / "pyproject.toml").open("a") as project:
        project.write("\n")

    failed, retried = (
        run(*play, "--version", CROWNLANDS_COMPILE="0", **network) for network in (OFFLINE, {})
    )

    assert failed.returncode == 1
    assert "The install failed" in failed.stderr
    assert "Installing" in retried.stderr
    assert "Making" not in retried.stderr
    assert retried.stdout.startswith("crownlands ")


@pytest.mark.parametrize("script", ["play.py", "check.py"])
@pytest.mark.parametrize(
    ("defect", "advice"),
    [
        ("sys.version_info = (3, 9, 2)", "needs Python 3.11 or newer, but this is Python 3.9."),
        ("sys.modules['ensurepip'] = None", "lacks its ensurepip module"),
        ("sys.modules['venv'] = None", "sudo apt-get install python3."),
    ],
    ids=["old", "no ensurepip", "no venv"],
)
def test_a_python_that_will_not_do_is_told_what_it_needs(script, defect, advice, tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in (script, "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    code = f"import runpy, sys; {defect}; runpy.run_path({script!r}, run_name='__main__')"

    result = run(sys.executable, "-c", code, cwd=tmp_path)

    assert result.returncode == 1
    assert advice in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / ".venv").exists()
