"""Installed from a wheel or a git URL, Crownlands is the same game as in the checkout."""

import json
import re
import sys
import tomllib
import zipfile
from urllib.parse import urljoin

import pytest

import crownlands
from tests.install.serving import SAMPLE, output, program, serving

pytestmark = pytest.mark.xdist_group("packages")

LINKS = {
    "text/html": r'<(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)"',
    "text/css": r"""url\(["']?(?!data:|#|%23)([^"')]+)""",
    "text/javascript": r'(?:\bfrom|\bimport) "([./][^"]+)"',
}


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    output(sys.executable, "-m", "build", "--wheel", "--outdir", folder, clone)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url(clone, tmp_path_factory):
    repository = tmp_path_factory.mktemp("repository")
    git = ("git", "--git-dir", repository, "--work-tree", clone)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    output("git", "init", "--bare", repository)
    output(*git, "add", ".", cwd=clone)
    output(*git, *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Test", cwd=clone)
    return f"git+{repository.as_uri()}"


def lowest_versions(clone):
    project = tomllib.loads((clone / "pyproject.toml").read_text("utf-8"))["project"]
    stated = [re.match(r"([\w-]+)>=([\d.]+)", each) for each in project["dependencies"]]
    assert all(stated), "Each dependency states its lowest version."
    return [f"{each[1]}=={each[2]}" for each in stated]


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def command(request, clone, tmp_path_factory):
    """The wheel gets the lowest versions of its dependencies, and the git URL the newest."""
    venv = tmp_path_factory.mktemp("venv")
    output(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (sys.executable, "-m", "pip", "--python", program(venv, "python"))
    pins = lowest_versions(clone) if request.param == "wheel" else []
    output(*pip, "install", "--no-compile", request.getfixturevalue(request.param), *pins, cwd=venv)
    return program(venv, "crownlands")


@pytest.fixture(scope="module")
def client(command, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with serving([command], home, "--workers", "2") as (server, client):
        yield client
        server.terminate()
        assert server.wait(20) == 0
    assert (home / "server.log").read_text().count("\n") == 1, "It prints its address, and no more."


def fetch_with_all_that_it_links(client, page):
    paths = [page]
    for path in paths:
        response = client.get(path)
        assert response.status_code == 200, path
        if pattern := LINKS.get(response.headers["content-type"].partition(";")[0]):
            links = {urljoin(path, link) for link in re.findall(pattern, response.text)}
            assert all(link.startswith("/") for link in links), f"{path} needs another site."
            paths += sorted(links - set(paths))
    return {path.partition("?")[0].rpartition(".")[2] for path in paths}


def new_table(client):
    seats = [{"name": "red", "bot": "normal"}, {"name": "blue"}]
    response = client.post("/api/tables", json={"game": "colonise", "seats": seats})
    assert response.is_success, response.text
    return response.json()


def test_the_wheel_holds_every_file_of_the_package(wheel, clone):
    source = clone / "src"
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}

    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {name for name in held if not name.endswith((".so", ".pyd"))} == files


def test_an_install_is_compiled(command):
    assert output(command, "--version").endswith("(compiled)\n")


@pytest.mark.parametrize("lacking", [{"CC": "no-such-compiler"}, {"CROWNLANDS_COMPILE": "0"}])
def test_without_a_compiler_the_wheel_is_plain_python(clone, tmp_path, lacking):
    output(sys.executable, "-m", "build", "-wn", "--outdir", tmp_path, clone, **lacking)
    [wheel] = tmp_path.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "plain")

    version = output(sys.executable, "-m", "crownlands", "--version", cwd=tmp_path / "plain")

    assert version.endswith("(plain Python)\n")
    assert not list(tmp_path.rglob("*.so"))


def test_the_home_page_is_served_with_its_styles_scripts_and_font(client):
    assert "Colonise" in client.get("/").text
    assert fetch_with_all_that_it_links(client, "/") >= {"css", "js", "ttf"}


def test_a_tables_page_is_served_with_all_that_it_links(client):
    page = f"/tables/{new_table(client)['id']}"

    assert fetch_with_all_that_it_links(client, page) >= {"css", "js", "ttf"}


def test_a_table_is_made_and_takes_a_move(client):
    table, match = new_table(client), crownlands.new_match("colonise")
    address = f"/api/tables/{table['id']}"
    blue = {"Authorization": f"Bearer {table['tokens']['blue']}"}
    assert table["host_token"]
    assert client.get(address, headers=blue).json()["view"] == match.view("blue")
    site = match.seen_by("blue").ask({"do": "found"}).options[0]

    moved = client.post(f"{address}/moves", json={"do": "found", "province": site}, headers=blue)

    assert moved.is_success, moved.text
    assert client.get(address, headers=blue).json()["view"]["provinces"][site]["owner"] == "blue"
    with client.stream("GET", f"{address}/events", headers=blue) as stream:
        assert any(line.startswith("data:") for line in stream.iter_lines())


def test_the_commands_help_is_printed(command):
    assert "--workers" in output(command, "serve", "--help")


def test_the_sample_record_replays_as_it_does_in_the_checkout(command, tmp_path):
    installed = output(command, "replay", SAMPLE, "--json", cwd=tmp_path)

    assert installed == output(sys.executable, "-m", "crownlands", "replay", SAMPLE, "--json")
    assert json.loads(installed)["winners"] == ["blue"]
