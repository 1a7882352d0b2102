import pickle
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest
from msgspec import convert

import crownlands
from crownlands import catalog
from crownlands.tables import service as services
from crownlands.tables.access import seating
from crownlands.tables.bots import bot_run, runner, worker
from crownlands.tables.bots.bot_run import is_quiet
from crownlands.tables.lifecycle import exporting
from crownlands.tables.options import TableOrder
from crownlands.workers import child
from crownlands.workers import process as processes
from tests.games.colonise.positions import FACING
from tests.saved_games import as_host, make_move, seated, service_at
from tests.servers import Server, eventually, table_order


@pytest.fixture
def odd(tmp_path, monkeypatch):
    """Gives the seat of red, played by one of the odd bots."""
    monkeypatch.setenv("ODD_BOTS", str(tmp_path))
    monkeypatch.setenv("CROWNLANDS_BOTS", "{}")

    def admit(name):
        catalog.admit_bot(level := f"tests.tables.bots.odd_bots:{name}")
        return f"red:{level}"

    return admit


@pytest.fixture
def service(tmp_path, monkeypatch):
    monkeypatch.setattr(services, "TICK", 0.02)
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        yield service


def thinking_for(pid=None):
    return [each for each in psutil.Process(pid).children() if thinks(each)]


def thinks(process):
    try:
        # A process that is ending has no command line.
        return alive(process) and any(child.__name__ in word for word in process.cmdline())
    except psutil.NoSuchProcess:
        return False


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def red_has_moved(table):
    return eventually(lambda: table.state.match.awaiting == ["blue"])


def test_a_bot_that_fails_gets_a_legal_move_and_the_log_says_why(service, odd, caplog):
    for seat, cause in {
        odd("Raises"): "ZeroDivisionError",
        odd("Cheats"): "Its move was illegal",
        odd("Shrugs"): "It gave no move",
        odd("Babbles"): "unsupported",
        odd("Dies"): "its process ended",
    }.items():
        caplog.clear()
        table = seated(service, "blue", seat)
        assert red_has_moved(table)
        assert cause in caplog.text
        assert (
            crownlands.load(exporting.record(table, table.state)).state()
            == table.state.match.state()
        )


@pytest.mark.parametrize("game", catalog.game_names())
def test_every_games_bots_play_from_their_own_process(service, game, caplog):
    table = seated(service, "red:normal", "blue:random", game=game)
    assert eventually(lambda: table.state.history.last > 40 or table.state.match.over)
    assert caplog.text == ""


def test_a_bot_that_loops_is_waited_for_once_a_turn(service, odd, monkeypatch, caplog, capfd):
    monkeypatch.setattr(worker, "SECONDS", 0.3)
    assert red_has_moved(seated(service, odd("Loops"), "blue", **FACING))
    assert caplog.text.count("ran out of time") == 1
    assert "odd_bots.py" in capfd.readouterr().err


def test_a_process_that_cannot_end_itself_is_killed(service, odd, monkeypatch, tmp_path):
    table = seated(service, odd("Counts"), "blue", **FACING)
    eventually(lambda: table.state.match.awaiting == ["blue"] and is_quiet(table))
    [process] = thinking_for()
    process.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(worker, "SECONDS", 0.1)
    monkeypatch.setattr(processes, "GRACE", 0.1)
    make_move(table, "blue", {"do": "end"})
    assert red_has_moved(table)
    assert not alive(process)


def test_other_tables_play_while_a_bot_loops_and_closing_makes_no_move_for_it(odd, tmp_path):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        stuck = seated(service, "blue", odd("Loops"))
        eventually((tmp_path / "looping").exists)
        assert red_has_moved(seated(service, "blue", "red:normal"))
    assert stuck.state.history.last == 0
    assert thinking_for() == []


def seated_from(address, service, *seats, **order):
    wanted = convert(table_order("colonise", seats, **order), TableOrder)
    return service.open(service.create(wanted, None, address=address).id)


def test_bots_that_nobody_waits_for_think_last_and_hold_up_no_person(service, odd, caplog):
    stuck = odd("Loops")
    for n in range(runner.AT_ONCE + 2):
        seated_from(f"address {n % runner.AT_ONCE}", service, stuck, "blue:random", **FACING)
    eventually(lambda: len(thinking_for()) == runner.AT_ONCE)
    niceness = min(19, psutil.Process().nice() + runner.UNAWAITED)
    assert eventually(lambda: {each.nice() for each in thinking_for()} == {niceness})
    assert red_has_moved(seated_from("address 0", service, odd("Counts"), "blue", **FACING))
    assert caplog.text == "", "No bot that loops has had to run out of time first."


def test_one_address_cannot_take_every_process_nor_slow_bots_a_quick_ones(service, odd, caplog):
    for _ in range(runner.AT_ONCE + 2):
        seated_from("greedy", service, odd("Loops"), "blue", **FACING)
    assert red_has_moved(seated_from("modest", service, odd("Counts"), "blue", **FACING))
    assert red_has_moved(seated_from("greedy", service, "red:easy", "blue", **FACING))
    assert caplog.text == "", "No bot that loops has had to run out of time first."


def test_a_quick_bot_that_proves_slow_at_a_table_loses_its_lane(service, monkeypatch):
    assert bot_run.BotRun(seated(service, "blue", "red:hard", **FACING)).is_slow
    table = seated(service, "blue", "red:normal", **FACING)
    assert not bot_run.BotRun(table).is_slow
    monkeypatch.setattr(bot_run, "BRIEF", -1)
    make_move(table, "blue", {"do": "end"})
    assert red_has_moved(table)
    assert bot_run.BotRun(table).is_slow


def test_a_bot_remembers_its_turn_in_a_niced_process_that_lasts_only_while_needed(
    service, odd, monkeypatch, tmp_path
):
    make_move(seated(service, **FACING), "red", {"do": "end"})
    assert thinking_for() == []
    table = seated(service, odd("Counts"), "blue", **FACING)
    assert red_has_moved(table)
    assert [e.move["do"] for e in table.state.history.line if e.by == "red"] == [
        "buy",
        "buy",
        "end",
    ]
    niceness = min(19, psutil.Process().nice() + runner.SLOW)
    assert (tmp_path / "niceness").read_text() == str(niceness)
    cores = psutil.Process().cpu_affinity()
    assert [each.cpu_affinity() for each in thinking_for()] == [cores[1:] or cores]
    monkeypatch.setattr(processes, "IDLE", 0)
    assert eventually(lambda: thinking_for() == [])


def test_a_seat_taken_back_while_its_bot_thinks_is_not_moved_for(service, odd, tmp_path):
    table = seated(service, odd("Waits"), "blue:random", **FACING)
    eventually((tmp_path / "waiting").exists)
    as_host(table, seating.hand_over, "red", None)
    (tmp_path / "go").touch()
    eventually(lambda: is_quiet(table))
    assert table.state.history.made_by("red") == 0


def test_bots_go_on_by_themselves_when_the_database_is_back(service, odd, tmp_path, caplog):
    table = seated(service, odd("Waits"), "blue", **FACING)
    with closing(sqlite3.connect(tmp_path / "games.db")) as db:
        db.execute("CREATE TRIGGER t BEFORE INSERT ON entries BEGIN SELECT * FROM gone; END")
        (tmp_path / "go").touch()
        eventually(lambda: "will be tried again" in caplog.text)
        db.execute("DROP TRIGGER t")
    assert red_has_moved(table)


def test_a_bots_process_ends_with_a_killed_server(tmp_path):
    with Server(tmp_path) as server:
        table = server.table("blue", "red:normal")
        eventually(lambda: table.read()["version"] > 0)
        [process] = thinking_for(server.process.pid)
        server.kill()
        assert eventually(lambda: not alive(process))
    assert server.log.read_text() == ""


def test_a_bots_process_is_not_sent_a_rivals_sealed_cards():
    def requests(seed):
        match, bot = crownlands.new_match("nanoregent", seed=seed), crownlands.bot("nanoregent")
        for move in founding:
            match.play(move)
        edicts = bot.choose(match.seen_by("blue"))["edicts"] if seed else []
        match.play({"by": "blue", "do": "declare", "edicts": edicts})
        specs = [worker.BotSpec(seat, "normal", 1, 1) for seat in match.seats]
        sent = [
            pickle.loads(worker.pack_request(spec, match, awaited=True))[1][0] for spec in specs
        ]
        assert all(request.setup.position is None for request in sent)
        return [(request.engine.state(), request.engine.snapshot()) for request in sent]

    start, founding = crownlands.new_match("nanoregent"), []
    while start.state()["phase"] != "declare":
        founding.append(crownlands.bot("nanoregent").choose(start.seen_by(start.awaiting[0])))
        start.play(founding[-1])
    (red, blue), (other_red, other_blue) = requests(0), requests(1)
    assert red == other_red
    assert blue != other_blue
