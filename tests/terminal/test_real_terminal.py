"""The command itself, in a pseudo-terminal and on pipes."""

import io
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from crownlands.storage.store import Store
from crownlands.tables.service import TableService
from crownlands.terminal.io.keyboard import Keyboard
from crownlands.terminal.io.screen import TextScreen
from tests.games.colonise.positions import FACING
from tests.online import LAND, PLOT, Person, under_way
from tests.terminal.rigs import Terminal, moves, said, table

PENNILESS = {
    "provinces": {"a": {"owner": "red"}, "c": {"owner": "blue"}},
    "realms": {"red": dict.fromkeys(("wood", "stone", "gold", "food"), 0)},
}


def piped(db, typed, *arguments):
    command = [sys.executable, "-m", "crownlands", "play", *arguments, "--db", db]
    return subprocess.run(command, input=typed, capture_output=True, timeout=60)


def test_a_newcomer_plays_the_computer_and_ctrl_c_loses_nothing(service, address):
    with Terminal(address, "colonise") as terminal:
        assert "Halcyon founded a realm" in (welcome := terminal.until())
        assert "Did you mean 'Build'?" in terminal.type("", "biuld")
        told = terminal.type("build farm", "end")
        assert "Halcyon collected" in told
        assert "Your Farm in" in told
        terminal.type("summon")
        terminal.child.sendintr()
        farewell, status = terminal.ended()
    assert status == 130
    assert "\x1b[31m" in terminal.raw
    assert set(re.findall(r"\x1b\[[0-9;]*([a-zA-Z])", terminal.raw)) == {"m"}
    [id] = re.findall(r"--table (\w+)", farewell)
    mine = [move["do"] for move in moves(service, id) if move["by"] == "Rowan"]
    assert mine == ["found", "build", "end"]
    assert "Rules: Balanced" in welcome
    assert "You had begun this move: Summon." in said(service, id)


def test_what_is_typed_ahead_never_ends_a_turn(service, address):
    id = table(service, "colonise", ("red", "blue"), **FACING | {"position": PENNILESS})
    with Terminal(address, "--table", id) as terminal:
        assert terminal.until().endswith("[End turn] >")
        terminal.child.send("back\n\n")
        terminal.until("That Enter came too soon")
        terminal.until()
        terminal.child.send("end\nend\n")
        terminal.until("blue, you have")
        terminal.until()
        assert "blue, you have" in terminal.type("board")
    assert moves(service, id) == [{"by": "red", "do": "end"}]


def test_the_curtain_wipes_the_scrollback_and_names_are_never_obeyed(service, address):
    hostile = {**LAND, "name": "\x1b[2J\x9b\x07Evil\u202e"}
    countries = {"Ann": {**LAND, "name": "大和の国"}, "Bob": hostile}
    id = table(service, "nanoregent", position={"countries": countries})
    with Terminal(address, "--table", id, NO_COLOR="1") as terminal:
        assert "Only Ann may look" in terminal.until()
        terminal.type("", "write", "science", "", "Hidden plot", "rules", "?")
        assert "Hidden plot" in terminal.everything
        assert r"\x1b[2J\x9b\x07Evil\u202e" in terminal.everything
        header, *sheets = (row for row in terminal.rows if re.search("Science|[)]  ", "".join(row)))
        column = "".join(header).index("Might")
        assert [row[column] for row in sheets[:2]] == ["6", "6"]

        assert "Only Bob may look" in terminal.type("seal")
        assert "Hidden" not in terminal.everything
        terminal.type("", "\x1b[A" * 5, "write", "", "", "Bob’s plot")
        assert "Hidden" not in terminal.everything
        terminal.child.sendeof()
        assert terminal.ended()[1] == 0
    assert "plot" not in terminal.everything
    assert not re.search(r"\x1b\[[0-9;]*m|\x9b|\u202e", terminal.raw)


def test_a_game_moves_between_a_running_server_and_the_terminal(server):
    remote = server.table("red", "blue", **FACING)
    remote.play("red", "build", province="a", building="farm")
    with Terminal(server.db, "--table", remote.id, "--plain") as terminal:
        assert "red began a Farm in a." in terminal.until()
        terminal.type("end")
        assert remote.view()["turn"] == "blue"
        remote.play("blue", "end")
        told = terminal.type("resign yes")
        assert "The game has moved on" in told
        assert "red’s Farm in a was finished." in told
        terminal.child.sendline("quit")
        assert terminal.ended()[1] == 0
    assert not remote.view()["over"]
    assert "\x1b" not in terminal.raw


def test_with_online_guests_only_the_hosts_seat_is_played_or_shown(server):
    host = Person(server).host("nanoregent", "red", "blue:guest", **under_way("nanoregent"))
    guest = host.seats("blue")
    guest.play("declare", edicts=[PLOT])
    with Terminal(server.db, "--table", host.id) as terminal:
        assert "Play here?" in terminal.until()
        assert "owner" not in guest.log()
        assert "red, you have written 0" in terminal.type("yes")
        assert "The server’s owner now holds the host’s places" in guest.log()
        assert "There is no 'switch'" in terminal.type("cards", "board", "log", "switch")
        terminal.child.sendline("seal")
        terminal.until("Waiting for blue")
        assert "Vote to finish" in terminal.type("")
        terminal.child.sendline("back")
        terminal.until("Waiting for blue")
        assert PLOT["title"] not in terminal.raw
        guest.play("reveal")
        assert f"blue revealed {PLOT['title']}" in terminal.until()


def test_piped_input_with_a_bot_of_ones_own_ends_cleanly(service, address):
    bot = "crownlands.games.regency.bots:EasyBot"
    typed = "envoys\r\n\r\nseal\r\n".encode("utf-16")
    done = piped(address, typed, "regency", "--seats", f"Zoë,Bob={bot}")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\x1b" not in done.stdout
    [id] = re.findall(r"--table (\w+)", done.stdout.decode())
    made = [(move["by"], move["do"]) for move in moves(service, id)]
    assert {(seat, do) for seat in ("Zoë", "Bob") for do in ("found", "declare")} <= {*made}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_piped_lines_are_read_in_any_encoding_that_files_are(encoding, tmp_path, monkeypatch):
    (typed := tmp_path / "typed").write_bytes("Zoë\r\n大和\n".encode(encoding))
    with typed.open() as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        keyboard = Keyboard(TextScreen(stream=io.StringIO()))
        assert [keyboard.read("> "), keyboard.read("> ")] == ["Zoë", "大和"]


def test_half_a_character_typed_at_a_question_is_only_a_wrong_answer(address):
    with Terminal(address, "colonise", PYTHONIOENCODING="utf-8:strict") as terminal:
        terminal.until()
        os.write(terminal.child.child_fd, b"\xffzz\n")
        assert "There is no '\ufffdzz' here" in terminal.until()


def test_a_damaged_table_is_rebuilt_or_named_and_hides_no_other(tmp_path):
    db = f"sqlite:///{tmp_path / 'games.db'}"
    with closing(TableService(Store(db))) as service:
        mended, lost = (table(service, "colonise") for _ in range(2))
        said(service, mended, "")
    with closing(sqlite3.connect(tmp_path / "games.db")) as raw, raw:
        raw.execute("UPDATE entries SET snapshot = x'00'")
        raw.execute("UPDATE entries SET entry = '{' WHERE table_id = ?", [lost])
    resumed, refused = (piped(db, b"", "--table", id) for id in ("latest", lost))
    assert (resumed.returncode, refused.returncode) == (0, 2)
    assert b"Ann, where will you found" in resumed.stdout
    assert refused.stderr.startswith(f"Table {lost} is damaged".encode())


def test_a_mistyped_database_is_refused_and_not_made(tmp_path):
    done = piped(f"sqlite:///{tmp_path / 'none.db'}", b"", "--table", "latest")
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"There is no Crownlands database" in done.stderr
    assert list(tmp_path.iterdir()) == []
