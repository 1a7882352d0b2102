import os
import re
from contextlib import closing

import psutil
import pytest
from sqlalchemy import insert

from crownlands.storage.playtest_queue import MAX_KEPT, QueuedPlaytest
from crownlands.storage.schema import playtests
from crownlands.storage.store import Store
from crownlands.web.http.requests import COOKIE, digest
from tests.servers import Server, eventually
from tests.workshop.designer import hurry_playtests, words


def playtest_processes(server):
    """The processes that play its playtests, each followed by its workers."""
    found = []
    for child in psutil.Process(server.process.pid).children(recursive=True):
        if "crownlands.workshop.playtest_process" in command(child):
            found += [child, *child.children(recursive=True)]
    return found


def command(process):
    """Nothing, once it has ended."""
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def test_one_value_is_varied_and_the_results_are_their_owners_alone(arrive):
    designer = arrive("nanoregent")
    designer.post("rules/open", name="preset:default")
    designer.edit("set", "end.months", "2")
    address = designer.start(compare="values", path=["renew", "interval"], values="1, 3", seed=7)
    figures = designer.figures(address)
    assert [each["rules"] for each in figures["variants"]] == [
        {"renew.interval": interval, "end.months": 2} for interval in (1, 3)
    ]
    assert (figures["games"], figures["seed"], figures["stopped"]) == (4, 7, None)
    assert len(designer.http.get(f"{address}/files/games.csv").text.splitlines()) == 5

    game = f"{address}/games/{figures['variants'][0]['records'][0]['file']}"
    assert f'href="{game}"' in designer.http.get(f"{address}/report").text
    replay = designer.http.get(game).headers["location"]
    assert designer.http.get(game).headers["location"] == replay
    assert "data-replay" in designer.http.get(replay).text

    stranger = arrive("nanoregent")
    for path in (address, f"{address}/report", f"{address}/files/games.csv", game):
        assert stranger.http.get(path).status_code == 404
    assert stranger.http.post(f"{address}/delete").status_code == 404
    assert "1 or 3" in words(designer.state(f"{designer.home}/playtests"))
    designer.http.post(f"{address}/delete").raise_for_status()
    assert "No playtests yet" in words(designer.state(f"{designer.home}/playtests"))


@pytest.mark.parametrize(
    ("form", "named"),
    [
        ({"bots": ["random:Random", "normal"]}, "has no bot 'random:Random'"),
        ({"bots": ["normal"] * 4}, "seats 2 to 3 players"),
        ({"map": "tests/samples/colonise/map.json"}, "There is no map"),
        ({"rules": "tests/samples/colonise/ruleset.toml"}, "There is no such ruleset"),
        ({"games": 5001}, "at most 5000"),
        ({"compare": "standard", "rules": "preset:default"}, "Those are the same rules"),
        ({"compare": "values", "path": ["tax", "gold"], "values": "1,1"}, "from 2 to 6 different"),
        ({"compare": "values", "path": ["tax", "gold"], "values": "1,-1"}, "at least 0"),
        ({"compare": "values", "path": ["tax"], "values": "1,2"}, "Choose another"),
        ({"table": "nowhere"}, "no such table"),
    ],
)
def test_a_bad_form_is_refused_at_once(designer, form, named):
    answer = designer.submit_playtest(**form)
    assert answer.status_code in (400, 404)
    assert named in answer.json()["detail"]


def test_a_visitor_from_elsewhere_may_edit_but_not_playtest(arrive):
    visitor = arrive(**{"X-Forwarded-For": "127.0.0.9"})
    visitor.edit("set", "tax.gold", "2").raise_for_status()
    assert visitor.submit_playtest().status_code == 403
    assert "the owner’s to start" in visitor.http.get(f"{visitor.home}/playtests").text


@pytest.mark.slow
def test_workers_share_one_queue_and_cancelling_keeps_the_games(arrive, tmp_path, monkeypatch):
    hurry_playtests(monkeypatch)
    with Server(tmp_path, "--workers", "2") as server:
        designer = arrive(at=server, Connection="close")
        long, dropped, last = (designer.start(games=5000, seed=n) for n in range(3))
        assert designer.start(games=5000, seed=2) == last
        eventually(lambda: designer.played(long), 90)
        assert "Waiting its turn" in designer.state(last)
        assert (
            sum(
                "crownlands.workshop.playtest_process" in command(p)
                for p in playtest_processes(server)
            )
            == 1
        )
        assert designer.http.post(f"{long}/delete").status_code == 409
        for address in (dropped, long):
            designer.http.post(f"{address}/cancel").raise_for_status()
        figures = designer.figures(long)
        assert 0 < figures["games"] < 5000
        assert figures["stopped"] == "It was cancelled."
        assert designer.http.get(dropped).status_code == 404

        eventually(lambda: designer.played(last), 90)
        running = playtest_processes(server)
        server.kill()
        eventually(lambda: not any(map(command, running)), 60)
    assert "Traceback" not in server.log.read_text()


def test_a_playtest_has_the_lowest_priority_and_ends_with_the_server(arrive, own_server):
    designer = arrive(at=own_server)
    address = designer.start(games=5000)
    [process, *_] = eventually(lambda: playtest_processes(own_server))
    eventually(lambda: os.getpriority(os.PRIO_PROCESS, process.pid) == 19)
    # On Windows, a worker would hang if it inherited the pipe on which this process waits.
    eventually(lambda: len(playtest_processes(own_server)) > 2)
    inputs = {os.readlink(f"/proc/{each.pid}/fd/0") for each in playtest_processes(own_server)}  # noqa: PTH115
    assert inputs == {os.devnull}
    own_server.stop()
    assert not command(process)
    own_server.start()
    assert "The server stopped while it ran." in designer.state(address)


def selected(page, name):
    field = re.search(f'<select[^>]* name="{name}".*?</select>', page, re.DOTALL)[0]
    return re.search(r'value="([^"]*)" selected', field)[1]


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [("nanoregent", "4", "saga"), ("colonise", "2", "balanced"), ("regency", "2", "balanced")],
)
def test_the_form_begins_on_a_fair_table(arrive, game, players, rules):
    designer = arrive(game)
    page = designer.http.get(f"{designer.home}/playtests").text
    assert (selected(page, "players"), selected(page, "rules")) == (players, f"preset:{rules}")


def test_changes_are_compared_with_the_preset_that_they_were_made_from(designer):
    designer.edit("set", "tax.gold", "2")
    page = designer.http.get(f"{designer.home}/playtests").text
    assert selected(page, "against") == "preset:balanced"


def test_the_oldest_playtest_makes_room_only_when_its_owner_agrees(workshop, designer):
    key = {"keeper": digest(designer.http.cookies[COOKIE]), "game": "colonise", "job": ""}
    ended = [
        QueuedPlaytest(f"old{n}", f"Playtest {n}", "", "finished", 1, 1, "", n)._asdict() | key
        for n in range(MAX_KEPT)
    ]
    with closing(Store(workshop.db)) as store, store.writing() as db:
        db.execute(insert(playtests), ended)

    assert "“Playtest 0” will be deleted" in designer.submit_playtest().json()["question"]
    assert designer.http.get("/workshop/playtests/old0").is_success
    started = designer.agree("playtests", json={"bots": ["easy"], "games": 1}).json()["address"]
    designer.http.post(f"{started}/cancel")
    assert [designer.http.get(f"/workshop/playtests/old{n}").is_success for n in (0, 1)] == [
        False,
        True,
    ]
