"""Every sample and command in the README and the docs is run, or else checked.

Playtests run at a small size. Servers, clusters, installs and benchmarks are checked to name real
commands, options and files, and have tests of their own.
"""

import gzip
import json
import logging
import re
import shutil
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
import typer

import crownlands
from crownlands import catalog
from crownlands.cli import app
from crownlands.storage import database
from crownlands.web.routes import api
from tests.games.colonise.positions import LINE
from tests.manual import PAGES, README, ROOT, Page, page

CLI = typer.main.get_command(app)
SAMPLE = ROOT / "tests/samples/colonise"
SERVERS = (None, "serve", "watch")
SMALL = {
    "tournament": ["--games=1", "--jobs=1"],
    "playtest": ["--games=1", "--jobs=1"],
    "tune": ["--games=1", "--jobs=1", "--trials=2", "--confirm=1"],
    "puzzles": ["--games=1", "--limit=3000"],
}
STAND_INS = {
    r"^postgresql://.*": "sqlite:///other.db",
    r"^[0-9a-f]{16}$": json.loads((SAMPLE / "database.json").read_bytes())["table"],
    r"\bhard(/\d+)?(?=,|$)": "easy",
}
"""For a reader's database, the id of a saved table, and a slow bot."""

each_page = pytest.mark.parametrize("page", PAGES, ids=str)


def options_of(command):
    names = (name for param in command.params for name in (*param.opts, *param.secondary_opts))
    return {name for name in names if name.startswith("--")}


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


class Reader:
    """Follows one page from top to bottom, in a folder with a few saved games."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.patch, self.scope = folder, monkeypatch, {}
        monkeypatch.chdir(folder)
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
        monkeypatch.setattr(database, "default_url", lambda: "sqlite:///games.db")
        Path("games.db").write_bytes(gzip.decompress((SAMPLE / "database.db.gz").read_bytes()))

    def tries(self, page, language, text):
        if language == "python":
            exec(text, self.scope)
            if re.search(r"def choose\(", text):
                Path("mine.py").write_text(text, "utf-8")
        elif language == "toml":
            assert opens_in_some_game(rules=tomllib.loads(text)), text
            if named := re.match(r"# (\w+\.toml)\n", text):
                Path(named[1]).write_text(text, "utf-8")
        elif language == "json":
            self._opens(json.loads(text))
        else:
            # tests/hosting/test_proxy.py runs that one.
            assert language == "text" or (page.path.name, language) == ("hosting.md", "nginx")

    def _opens(self, data):
        if "format" in data and "game" in data:
            crownlands.load(data)
        elif "borders" in data:
            crownlands.new_match("colonise", map=data)
        else:
            assert opens_in_some_game(position=data), data

    def types(self, command):
        program, *words = command.words
        if program == "crownlands":
            self._crownlands(words, command.whole)
        elif program in ("python", "python3") and words[:1] == ["play.py"]:
            self._crownlands(words[1:], command.whole)
        elif program in ("python", "python3"):
            self._script(words)
        elif program == "pip":
            self._pip(words)
        elif program == "pytest":
            assert all((ROOT / word).exists() for word in words if "/" in word)
        else:
            assert program == "dask", f"Nothing checks {program}."
            theirs = import_module(f"distributed.cli.dask_{words[0]}").main
            assert options_in(" ".join(words)) <= options_of(theirs)

    def _crownlands(self, words, whole):
        name = words[0] if words and words[0][0] not in "-[" else None
        if name == "dice":  # The text from which a seeded secret is made.
            return
        command = CLI.commands[name] if name else CLI
        assert options_in(" ".join(words)) <= {*options_of(command), "--help"}, words
        if whole and (name in SERVERS or "--cluster" in words):
            command.make_context(name, words[bool(name) :])
        elif whole:
            for pattern, stand_in in STAND_INS.items():
                words = [re.sub(pattern, stand_in, word) for word in words]
            Path("typed").write_text("quit\n")
            with Path("typed").open() as keyboard:
                self.patch.setattr(sys, "stdin", keyboard)
                with pytest.raises(SystemExit) as ended:
                    CLI.main([*words, *SMALL.get(name, ())])
            assert ended.value.code == 0, words

    def _script(self, words):
        if words[:1] == ["-m"]:
            words = [words[1].replace(".", "/") + ".py", *words[2:]]
        if words and "…" not in words[0]:
            source = (ROOT / words[0]).read_text("utf-8")
            if "scripting" in source:
                source += (ROOT / "src/crownlands/lab/scripting.py").read_text("utf-8")
            for option in options_in(" ".join(words[1:])):
                assert f'"{option}"' in source or f"`{option}`" in source, words

    def _pip(self, words):
        extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        name, _, wanted = words[-1].rstrip("]").partition("[")
        assert words[0] == "install"
        assert set(filter(None, wanted.split(","))) <= extras["optional-dependencies"].keys()
        if name not in (".", "crownlands"):
            self._install(ROOT / name)

    def _install(self, package):
        """As pip would, but quickly. tests/core/test_another_game.py uses pip itself."""
        project = tomllib.loads((package / "pyproject.toml").read_text("utf-8"))["project"]
        shutil.copytree(package, self.folder, dirs_exist_ok=True)
        games = project["entry-points"]["crownlands.games"]
        (info := self.folder / "example-0.dist-info").mkdir()
        lines = ["[crownlands.games]", *(f"{name} = {game}" for name, game in games.items())]
        (info / "entry_points.txt").write_text("\n".join(lines))
        self.patch.syspath_prepend(self.folder)
        catalog._entry_points.cache_clear()


def opens_in_some_game(**parts):
    for name in catalog.game_names():
        record = {"format": 1, "game": name, "seats": ["red", "blue"], **parts}
        try:
            return crownlands.load(record | ({"map": LINE} if catalog.game(name).has_map else {}))
        except crownlands.InvalidRecord as error:
            print(name, error)
    return None


@pytest.fixture
def reader(tmp_path, monkeypatch):
    yield Reader(tmp_path, monkeypatch)
    catalog._entry_points.cache_clear()
    sys.modules.pop("mine", None)
    logging.getLogger("crownlands").handlers.clear()  # `play` adds one.


@each_page
def test_its_samples_and_commands_work(page, reader):
    if page.path.name == "research.md" and sys.version_info >= (3, 15):
        pytest.skip("The research libraries do not install on this Python.")
    for language, text in page.samples:
        reader.tries(page, language, text)
    for command in page.commands:
        reader.types(command)


@pytest.mark.parametrize(
    "text",
    [
        "`crownlands playtests GAME`",
        "`crownlands serve --worker N`",
        "```sh\ncrownlands serve --port high\n```",
        "`crownlands playtest colonise --set batle.compare=attack`",
        "`python benchmarks/engines/speed.py --lap 1`",
        "`python benchmarks/sped.py`",
        "`pip install '.[postgress]'`",
        "```toml\n[strat]\ngold = 1\n```",
        '```json\n{"borders": [["a", "a"]]}\n```',
    ],
)
def test_a_wrong_page_would_be_caught(text, reader):
    Path("wrong.md").write_text(text, "utf-8")
    with pytest.raises(Exception, match=r"playtests|worker|integer|batle|lap|sped|gress|strat|'a'"):
        test_its_samples_and_commands_work(Page(Path("wrong.md")), reader)


def test_the_readmes_game_has_a_winner(capsys):
    exec("".join(text for language, text in README.samples if language == "python"), {})
    assert capsys.readouterr().out in ("['red']\n", "['blue']\n")


@each_page
def test_its_links_and_paths_lead_somewhere(page):
    for path, anchor in page.links:
        assert path.exists()
        assert not anchor or anchor in Page(path).anchors, f"{path.name}#{anchor}"
    for span in page.spans:
        if re.fullmatch(r"(src|tests|benchmarks|studies|examples|docs)/[\w./-]+", span):
            assert (ROOT / span).exists()


def test_the_readme_leads_to_every_page():
    reached = {README.path, *(path for path, _ in README.links)}
    reached |= {path for each in PAGES if each.path in reached for path, _ in each.links}
    assert [str(each) for each in PAGES if each.path not in reached] == []


def test_the_interfaces_page_lists_the_whole_public_surface():
    spans = page("interfaces.md").spans
    for name in crownlands.__all__:
        assert any(span.startswith(f"crownlands.{name}") for span in spans), name
    for route in api.router.routes:
        assert all(f"{method} {route.path}" in spans for method in route.methods), route.path
    for name, command in CLI.commands.items():
        [usage] = [span for span in spans if span.split()[:2] == ["crownlands", name]]
        elsewhere = {
            "tournament": "tournaments.md",
            "play": "terminal.md",
            "playtest": "playtests.md",
            "tune": "playtests.md",
        }
        listed = page(elsewhere[name]).text if name in elsewhere else usage
        assert options_of(command) <= options_in(listed), name


def test_the_architecture_page_names_each_folder_and_no_other():
    package = ROOT / "src/crownlands"
    [layers, game, repository] = [
        {
            name.rstrip("/")
            for row in table.splitlines()[2:]
            for name in re.findall(r"`([^`]+)`", row.split("|")[1])
        }
        for table in re.findall(r"(?:^\|.*\n)+", page("architecture.md").text, re.M)
    ]

    def parts(folder):
        found = (path for path in folder.iterdir() if path.name[0] not in "_.")
        return {path.name for path in found if path.is_file() or holds_files(path)}

    def holds_files(folder):
        return any(p.is_file() and "__pycache__" not in p.parts for p in folder.rglob("*"))

    assert all((ROOT / name).exists() for name in repository)
    with_code = {name for name in parts(ROOT) if any((ROOT / name).glob("**/*.py"))}
    assert with_code <= {name.split("/")[0] for name in repository}
    assert layers == parts(package) - {"py.typed"}
    in_games = {name for each in catalog.game_names() for name in parts(package / "games" / each)}
    assert {name.removesuffix(".py") for name in game} == {n.removesuffix(".py") for n in in_games}


def test_the_architecture_page_names_only_paths_that_exist():
    package = ROOT / "src/crownlands"
    known = [f"/{path.as_posix()}/" for path in package.rglob("*")]
    text = page("architecture.md").text
    named = set(re.findall(r"(?<![\w/(.-])((?:\w+/)+[\w.]*\w|\w+/(?=`)|\w+\.py)", text))
    assert len(named) > 50
    missing = [
        name
        for name in named - {"I/O"}
        if "NAME" not in name
        and not (ROOT / name).exists()
        and not any(path.endswith(f"/{name.rstrip('/')}/") for path in known)
    ]
    assert missing == []
