"""What play.py and check.py decide to do, with the programs that they run stood in for."""

import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from scripts import browser, checks, compiled, environment, services
from scripts.console import SetupError


@pytest.fixture
def prepare(tmp_path, monkeypatch):
    """Prepares a folder's .venv, and gives the steps that it took."""

    def prepare(folder, *, dev=False, python_works=True):
        root, steps = tmp_path / folder, []
        packages = root / ".venv" / ("Lib" if sys.platform == "win32" else "lib/python3")

        def succeeds(*command, shown=False, **variables):
            if "venv" in command:
                steps.append("make")
            elif "install" in command:
                steps.append("install dev" if command[-1].endswith("[dev]") else "install")
                (packages / "site-packages/typer-1.dist-info").mkdir(parents=True, exist_ok=True)
            else:
                return python_works and (root / ".venv").exists()
            return True

        monkeypatch.setattr(environment, "ROOT", root)
        monkeypatch.setattr(environment, "VENV", root / ".venv")
        monkeypatch.setattr(environment, "STAMP", root / ".venv" / "stamp")
        monkeypatch.setattr(environment, "succeeds", succeeds)
        environment.prepare(dev=dev)
        return steps

    (tmp_path / "here").mkdir()
    (tmp_path / "here" / "pyproject.toml").touch()
    assert prepare("here") == ["make", "install"]
    return prepare


def test_the_checking_tools_are_added_once_and_kept(prepare):
    runs = [prepare("here", dev=dev) for dev in (True, False, True)]

    assert runs == [["install dev"], [], []]


def test_a_moved_venv_is_made_again(prepare, tmp_path):
    (tmp_path / "here").rename(tmp_path / "there")

    assert prepare("there") == ["make", "install"]


def test_a_venv_whose_python_has_gone_is_made_again(prepare):
    assert prepare("here", python_works=False) == ["make", "install"]


def test_a_package_that_was_removed_is_installed_again(prepare, tmp_path):
    next(tmp_path.rglob("*.dist-info")).rmdir()

    assert prepare("here") == ["install"]


def test_a_working_venv_made_by_hand_is_installed_into_and_not_cleared(prepare, tmp_path):
    (tmp_path / "here" / ".venv" / "stamp").unlink()

    assert prepare("here") == ["install"]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Sets out which programs there are, who the user is and which commands fail."""

    def machine(*programs, root=False, failing=()):
        on_path = set(programs)

        def succeeds(*command, shown=False):
            if any(word in str(part) for word in failing for part in command[-3:]):
                return False
            if "apt-get" in command and "install" in command:
                on_path.update(command)
            return True

        monkeypatch.delenv(browser.VARIABLE, raising=False)
        monkeypatch.delenv(browser.FIREFOX_VARIABLE, raising=False)
        monkeypatch.setattr(shutil, "which", lambda name: name if name in on_path else None)
        monkeypatch.setattr("os.geteuid", lambda: 0 if root else 1000, raising=False)
        monkeypatch.setattr(browser, "succeeds", succeeds)
        monkeypatch.setattr(browser, "_playwrights_path", lambda: "playwright's")

    return machine


@pytest.mark.parametrize(
    ("programs", "root", "failing", "chosen"),
    [
        (["google-chrome", "apt-get"], True, [], "google-chrome"),
        (["apt-get"], True, [], "chromium-headless-shell"),
        (["apt-get"], True, ["fonts-"], "playwright's"),
        (["apt-get"], False, [], "playwright's"),
        ([], True, [], "playwright's"),
    ],
    ids=["on PATH", "root", "root without the package", "not root", "not Debian"],
)
def test_chromium_comes_from_path_then_debian_then_playwright(
    machine, programs, root, failing, chosen
):
    machine(*programs, root=root, failing=failing)

    assert browser.chromium() == chosen


@pytest.mark.parametrize(
    ("programs", "failing", "command"),
    [
        (["apt-get"], "--no-shell", "sudo apt-get install chromium"),
        ([], "--no-shell", "-m playwright install --no-shell chromium"),
        ([], ".launch(", "-m playwright install-deps chromium"),
    ],
)
def test_with_no_chromium_to_be_had_one_command_is_printed(machine, programs, failing, command):
    machine(*programs, failing=[failing])

    with pytest.raises(SetupError, match=f"Run:\n    .*{command}$"):
        browser.chromium()


def test_a_chromium_named_by_the_user_comes_first_and_must_exist(machine, monkeypatch):
    machine("chromium", "mine")
    monkeypatch.setenv(browser.VARIABLE, "mine")
    assert Path(browser.chromium()).name == "mine"

    monkeypatch.setenv(browser.VARIABLE, "gone")
    with pytest.raises(SetupError, match="'gone', which is not a program"):
        browser.chromium()


def test_firefox_comes_from_path_or_debian_or_else_the_command_is_printed(machine):
    machine("firefox", "apt-get", root=True)
    assert browser.firefox() == "firefox"

    machine("apt-get", root=True)
    assert browser.firefox() == "firefox-esr"

    machine("apt-get")
    with pytest.raises(SetupError, match=r"sudo apt-get install firefox-esr$"):
        browser.firefox()


@pytest.mark.parametrize("root", [True, False])
def test_root_gets_the_missing_services_and_others_the_command(monkeypatch, root):
    there, packages = {"openssl", "cc"}, {"postgresql": "initdb", "nginx": "nginx"}
    monkeypatch.setattr("os.geteuid", lambda: 0 if root else 1000, raising=False)
    monkeypatch.setattr(shutil, "which", lambda name, path=None: name in {*there, "apt-get"})
    monkeypatch.setattr(
        services, "succeeds", lambda *command, shown: there.update(map(packages.get, command))
    )

    if root:
        services.prepare()
        assert there >= {"initdb", "nginx"}
    else:
        with pytest.raises(SetupError, match=r"sudo apt-get install postgresql nginx$"):
            services.prepare()


STATIC = ["ruff check", "ruff format", "mypy", "import-linter"]


@pytest.fixture
def check(monkeypatch):
    """Runs the checks, and gives their status and each one's command and variables."""

    def check(*arguments, statuses=None, copy=Path("copy")):
        ran = {}

        def status(name, command, **variables):
            ran[name] = command, variables
            return (statuses or {}).get(name, 0)

        monkeypatch.setattr(checks, "_status", status)
        monkeypatch.setattr(compiled, "build", lambda: copy)
        return checks.run(list(arguments)), ran

    monkeypatch.setenv(browser.VARIABLE, sys.executable)
    monkeypatch.setenv(browser.FIREFOX_VARIABLE, sys.executable)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(checks, "prepare", lambda dev: None)
    monkeypatch.setattr(services, "prepare", lambda: None)
    monkeypatch.setattr(compiled, "building", nullcontext)
    return check


@pytest.mark.parametrize("failing", [None, "ruff check", "pytest", "pytest, compiled"])
def test_every_check_runs_and_any_failure_fails_the_run(check, failing):
    status, ran = check("-k", "siege", statuses={failing: 1})

    assert status == (1 if failing else 0)
    assert list(ran) == [*STATIC, "pytest", "pytest, compiled"]
    assert ran["pytest"][0][-2:] == ran["pytest, compiled"][0][-2:] == ["-k", "siege"]


def test_every_folder_of_tests_runs_and_the_rules_run_on_both_builds(check):
    _, ran = check()
    folders = {path.name for path in (checks.ROOT / "tests").iterdir()}
    plain, fast = (
        {name for name in folders if f"--ignore=tests/{name}" not in ran[build][0]}
        for build in ("pytest", "pytest, compiled")
    )

    assert plain | fast == folders
    assert plain & fast >= {"conformance", "games"}
    assert ran["pytest, compiled"][1]["PYTHONPATH"].startswith("copy")


def test_a_build_that_fails_fails_the_run(check):
    assert check(copy=None)[0] == 1


def test_chosen_tests_need_be_in_only_one_of_the_builds(check):
    assert check("-k", "tap", statuses={"pytest": 5})[0] == 0
    assert check("-k", "nothing", statuses={"pytest": 5, "pytest, compiled": 5})[0] == 1
    assert check(statuses={"pytest": 5})[0] == 1


def test_the_quick_checks_need_no_browser_database_server_or_compiler(check, monkeypatch):
    for module in ("browser", "services", "compiled"):
        monkeypatch.delattr(checks, module)

    status, ran = check("--quick", "-x")

    assert (status, list(ran)) == (0, [*STATIC, "pytest"])
    assert {"--ignore=tests/browser", "not (postgres or slow)", "-x"} <= set(ran["pytest"][0])
    assert "--quick" not in ran["pytest"][0]
