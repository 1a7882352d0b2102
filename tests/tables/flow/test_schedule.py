"""Fixed deadlines, on a clock that the test winds on."""

import time
from datetime import datetime
from types import SimpleNamespace

import pytest

from crownlands.core.errors import InvalidRecord
from crownlands.core.schedule import DAYS, Schedule
from crownlands.core.shapes import fit
from crownlands.games.nanoregent.defence import before_pass
from crownlands.storage.queries.deadlines import first_due
from crownlands.tables import state
from crownlands.tables.access import seating
from crownlands.tables.bots.bot_run import is_quiet
from crownlands.tables.change import Actor
from crownlands.tables.flow import closing, host_actions, moves, timers
from crownlands.tables.lifecycle import exporting, next_table
from crownlands.tables.service import connected_service
from crownlands.tables.state import MONTH, PROMPT
from tests.games.regency.pages.tables import MARCHES
from tests.online import PASS, PLOT, RAID, under_way
from tests.saved_games import as_host, make_move, seated, service_at
from tests.servers import eventually
from tests.terminal.rigs import said

SUNDAYS = {"days": ["sunday"], "time": "20:00", "zone": "Europe/London"}
WEEK = 7 * 86400


def at(text):
    return datetime.fromisoformat(text).timestamp()


SUNDAY = at("2101-01-09T20:00Z")


@pytest.mark.parametrize(
    ("changes", "start", "deadline"),
    [
        ({}, "2027-01-03T08:00Z", "2027-01-03T20:00Z"),
        ({}, "2027-01-03T08:01Z", "2027-01-10T20:00Z"),
        ({}, "2027-03-21T20:00Z", "2027-03-28T19:00Z"),
        ({}, "2027-10-24T19:00Z", "2027-10-31T20:00Z"),
        ({"days": ["wednesday", "sunday"]}, "2027-01-03T20:00Z", "2027-01-06T20:00Z"),
        ({"zone": "Pacific/Kiritimati"}, "2027-01-01T00:00Z", "2027-01-03T06:00Z"),
        # The clocks skip 01:30 in March, and show it twice in October.
        ({"time": "01:30"}, "2027-03-27T00:00Z", "2027-03-28T02:30+01:00"),
        ({"time": "01:30"}, "2027-10-30T00:00Z", "2027-10-31T01:30+01:00"),
        ({"time": "01:30", "days": DAYS}, "2027-10-31T01:30+01:00", "2027-11-01T01:30Z"),
    ],
)
def test_a_deadline_is_the_next_local_time_that_leaves_half_a_day(changes, start, deadline):
    assert Schedule(**SUNDAYS | changes).deadline(at(start)) == at(deadline)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"zone": "../../etc/passwd"}, "is not a time zone"),
        ({"time": "24:00"}, "is not a time from"),
        ({"days": []}, "days"),
        ({"days": ["someday"]}, "someday"),
    ],
)
def test_a_faulty_schedule_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InvalidRecord, match=cause):
        fit(SUNDAYS | changes, Schedule, "schedule")


@pytest.fixture
def clock(monkeypatch):
    """It starts so far ahead that no real thread finds a deadline passed."""
    clock = SimpleNamespace(now=SUNDAY - 3 * 86400, time=lambda: clock.now)
    for module in (state, closing, host_actions):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(timers, "RECONNECT", 3600)
    return clock


@pytest.fixture
def service(tmp_path, clock):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as opened:
        yield opened


def weekly(service, *seats, game="nanoregent", early=True, **order):
    start = MARCHES if game == "regency" else under_way(game)
    if game == "nanoregent":
        start = start | {"rules": {"end": {"months": 99}}}
    return seated(service, *seats, game=game, schedule=SUNDAYS | {"early": early}, **start, **order)


def look(table, away=("red", "blue", "dice")):
    """What the watcher does: it looks again after each change."""
    last = None
    while last != (last := table.state.history.last):
        assert as_host(table, host_actions.time_out, away)["outcome"] == "done"


def seal(table, seat, *edicts):
    assert make_move(table, seat, {"do": "declare", "edicts": [*edicts]})["outcome"] == "done"


def month(table):
    return table.state.match.state()["month"]


def played(table, verb):
    return [e.move for e in table.state.history.line if e.move and e.move["do"] == verb]


def notes(table):
    return [entry.note.kind for entry in table.state.history.notes]


@pytest.mark.parametrize("dice", ["auto", "watcher"])
def test_one_month_closes_and_resolves_however_many_deadlines_were_missed(service, clock, dice):
    table = weekly(service, dice=dice)
    seal(table, "red", RAID)
    look(table)
    assert table.state.history.due == {"blue": SUNDAY, MONTH: SUNDAY}
    clock.now = SUNDAY + 3 * WEEK - 600
    look(table)
    assert (month(table), notes(table)) == (2, ["timeout"])
    assert [move["by"] for move in played(table, "oppose")] == ["blue"]
    assert table.state.history.due[MONTH] == SUNDAY + 4 * WEEK


def test_a_month_goes_on_early_and_a_player_who_is_there_has_a_minute(service, clock):
    table = weekly(service)
    seal(table, "red", RAID)
    seal(table, "blue")
    look(table, away=["red"])
    assert table.state.history.due == {"blue": clock.now + PROMPT}
    clock.now += PROMPT
    look(table, away=["red"])
    assert (month(table), notes(table), table.state.history.due[MONTH]) == (2, [], SUNDAY)


def test_a_forgotten_page_holds_up_a_month_for_one_minute_in_all(service, clock):
    table, start = weekly(service, assist="full", dice="watcher"), clock.now
    table.write(Actor("red"), moves.press, {"do": "orders", "defence": {"withdraw": 0}})
    seal(table, "red", RAID, RAID | {"title": "Another"})
    seal(table, "blue")
    while month(table) == 1:
        eventually(lambda: is_quiet(table))
        before = table.state
        as_host(table, host_actions.time_out, ["blue", "dice"])
        clock.now += PROMPT * (table.state is before)
    assert (len(played(table, "reveal")), clock.now - start) == (2, PROMPT)


def test_the_dice_fall_once_a_seal_that_waited_is_made(service):
    table = weekly(service, game="regency", early=False)
    for seat in ("red", "blue"):
        if income := before_pass(table.state.match.seen_by(seat)):
            make_move(table, seat, income)
        seal(table, seat)
    as_host(table, host_actions.set_timer, 0)
    assert table.state.match.state()["phase"] == "act"


def test_a_month_can_stay_open_and_the_last_to_seal_can_change_their_cards_unseen(service, clock):
    table = weekly(service, early=False)
    seal(table, "red")
    seal(table, "blue")
    version = table.state.history.version("red")
    seal(table, "blue", PLOT)
    assert table.state.history.version("red") == version
    seal(table, "red", RAID)
    assert make_move(table, "blue", {"do": "declare", "edicts": [RAID]})["outcome"] == "illegal"
    look(table)
    assert (table.state.awaited, table.state.history.due) == ([], {MONTH: SUNDAY})
    assert "Hush" not in str(exporting.record(table, table.state))
    clock.now = SUNDAY
    look(table)
    assert (month(table), notes(table)) == (2, ["ready"])
    assert [len(move["edicts"]) for move in played(table, "declare")] == [0, 1, 1]


def test_a_bot_that_seals_last_waits_too_until_the_host_lets_the_month_go_on(service):
    table = weekly(service, early=False)
    seal(table, "red")
    as_host(table, seating.hand_over, "blue", "easy")
    eventually(lambda: table.state.ready and is_quiet(table))
    as_host(table, host_actions.set_schedule, Schedule(**SUNDAYS))
    assert [move["by"] for move in played(table, "declare")][:2] == ["red", "blue"]


def test_each_turn_on_a_map_has_a_deadline_of_its_own(service, clock):
    table = weekly(service, game="regency")
    clock.now = SUNDAY
    look(table)
    [(first, due)] = table.state.history.due.items()
    clock.now = due
    look(table)
    assert (due, [move["by"] for move in played(table, "end")]) == (SUNDAY + WEEK, [first])
    assert [*table.state.history.due.values()] == [SUNDAY + 2 * WEEK]


def test_only_a_table_that_everyone_has_left_loses_its_deadlines(service, clock):
    table = weekly(service)

    def miss(weeks, *sealing):
        for _ in range(weeks):
            while {*sealing} & {*table.state.awaited}:
                move = before_pass(table.state.match.seen_by("red")) or PASS["nanoregent"]
                make_move(table, "red", move)
            clock.now = table.state.history.due[MONTH]
            look(table)

    miss(2 * host_actions.DESERTED + 1, "red")
    miss(host_actions.DESERTED - 1)
    assert table.options.schedule
    miss(2)
    assert (table.options.schedule, table.state.history.due) == (None, {})


def test_a_governor_does_not_keep_a_deserted_table_going(service, clock):
    table = weekly(service, game="colonise")
    for seat in ("red", "blue"):
        order = {"do": "orders", "standing": {"do": "govern", "on": True}}
        assert table.write(Actor(seat), moves.press, order)["outcome"] == "done"
    for _ in range(2 * host_actions.DESERTED + 1):
        clock.now = min(table.state.history.due.values())
        look(table)
    assert played(table, "build")
    assert notes(table)[-1] == "deserted schedule"


def test_a_schedule_goes_into_a_record_and_on_to_a_rematch_but_not_with_a_timer(service):
    table = weekly(service, game="colonise")
    record = exporting.record(table, table.state)
    assert record["table"]["schedule"] == SUNDAYS | {"early": True}
    imported = service.open(service.import_record(record, {}, "creator").id)
    rematch = service.open(next_table.rematch(service.store, table, "creator"))
    assert imported.state.history.due == rematch.state.history.due == {"red": SUNDAY}
    as_host(table, host_actions.set_timer, 60)
    assert table.options.schedule is None
    with pytest.raises(InvalidRecord, match="not both"):
        weekly(service, timer=60)


def test_a_terminal_says_the_deadline_in_its_own_zone(service):
    table = weekly(service, game="colonise")
    as_host(table, seating.adopt)
    local = datetime.fromtimestamp(SUNDAY)
    assert f"Time runs out on {local:%A} {local.day} January at {local:%H:%M}" in said(
        service, table.id
    )


def test_a_sleeping_worker_meets_a_deadline_that_another_has_set(db, monkeypatch):
    monkeypatch.setattr(timers, "GATHER", 0)
    looks = []
    monkeypatch.setattr(timers, "first_due", lambda *args: looks.append(1) or first_due(*args))
    with connected_service(db, alone=False) as sleeper:
        eventually(lambda: looks)
        with monkeypatch.context() as patch, connected_service(db, alone=False) as other:
            table = seated(other, **under_way("colonise"))
            patch.setattr(other._timers, "expire", lambda id: None)
            patch.setattr(state, "time", SimpleNamespace(time=lambda: time.time() - 59.8))
            as_host(table, host_actions.set_timer, 60)
        assert eventually(lambda: "timeout" in notes(sleeper.open(table.id)), 10)
