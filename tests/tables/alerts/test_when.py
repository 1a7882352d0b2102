"""Which waits ring, and when."""

import re
from contextlib import contextmanager

import pytest

import crownlands
from crownlands.core.schedule import DAYS
from crownlands.storage.presence import present_at
from crownlands.tables.access import seating
from crownlands.tables.alerts import timing
from crownlands.tables.alerts.waits import Wait, chapters_over
from crownlands.tables.change import Actor
from crownlands.tables.flow import orders, rewinding
from crownlands.tables.lifecycle import next_table
from tests.online import PASS, PLOT, RAID
from tests.saved_games import as_host, make_move, take_back
from tests.servers import eventually
from tests.tables.alerts.conftest import SITE

HOUR, DAY = 3600, 86400
SEAL = PASS["nanoregent"]


@contextmanager
def at_the_table(rig, table, seat):
    rig.service.presence.hold("page", table.id, (seat,))
    eventually(lambda: present_at(rig.store, table.id))
    yield
    rig.service.presence.drop("page")
    eventually(lambda: not present_at(rig.store, table.id))


def test_one_alert_as_a_wait_begins_and_one_before_its_deadline(rig):
    table = rig.table(timer=DAY)
    rig.add("blue")
    assert rig.after() == []
    make_move(table, "red", PASS["colonise"])
    [alert] = rig.after()
    assert alert.startswith(f"Your turn in Colonise\n{SITE}/tables/{table.id}\n")
    assert alert.endswith("You play as blue, with red.\nYou have 24 hours.")
    make_move(table, "blue", {"do": "buy", "resource": "wood"})
    assert rig.after(15 * HOUR) == []
    [reminder] = rig.after(HOUR)
    assert reminder.startswith("8 hours left for your turn in Colonise")
    assert rig.after(7 * HOUR) == []


def test_a_fixed_deadline_is_given_with_the_time_left_for_readers_in_other_zones(rig):
    daily = {"days": [*DAYS], "time": "20:00", "zone": "Asia/Tokyo"}
    rig.table("nanoregent", schedule=daily)
    rig.add("blue")
    [alert] = rig.after()
    assert re.search(r"You have \d+ hours, until \w+day \d+ \w+ at 20:00 JST\.$", alert)


def test_a_request_to_go_back_rings_for_a_player_whose_turn_it_is_too(rig):
    table = rig.table(timer=DAY)
    rig.add("blue")
    make_move(table, "red", PASS["colonise"])
    assert len(rig.after()) == 1
    last = len(table.state.history.steps()) - 1
    as_host(table, rewinding.rewind, last - 1, last)
    [asked] = rig.after()
    assert asked.startswith("You are asked to go back in Colonise")
    [reminder] = rig.after(16 * HOUR)
    assert reminder.startswith("8 hours left for your turn in Colonise")


def test_no_alert_is_sent_of_a_wait_that_ran_out_while_the_server_was_down(rig):
    rig.table("nanoregent", timer=HOUR)
    rig.add("blue")
    assert rig.after(2 * HOUR) == []


def test_none_at_the_table_and_one_a_while_after_leaving_it(rig):
    table = rig.table("nanoregent")
    rig.add("blue")
    with at_the_table(rig, table, "blue"):
        assert rig.after(HOUR) + rig.after(timing.AWAY - 1) == []
    assert rig.after(timing.AWAY - 1) == []
    assert len(rig.after()) == 1
    assert rig.after(DAY) == []


@pytest.mark.parametrize("event", ["moves", "leaves the seat", "silences it", "removes it"])
def test_an_alert_that_is_about_to_go_is_dropped_if_its_player(rig, event):
    table, address = rig.table("nanoregent"), rig.add("blue")
    rig.add("creator", to="2")
    assert rig.after(0) == []
    {
        "moves": lambda: make_move(table, "blue", SEAL),
        "leaves the seat": lambda: as_host(table, seating.reissue, "blue", "a new link"),
        "silences it": lambda: rig.store.addresses.mute(table.id, "blue", muted=True),
        "removes it": lambda: rig.book("blue").remove(address),
    }[event]()
    rig.tables.clear()  # Not even told of the change, it looks again before it sends.
    rig.after()
    assert [each.to for each in rig.mock.received] == ["2"]


def test_none_for_a_question_that_orders_answer_or_against_the_computer_alone(rig):
    ordered, unordered = rig.table("nanoregent"), rig.table("nanoregent")
    rig.table("nanoregent", ("red", "blue:idle"))
    ordered.write(Actor("blue"), orders.give, {"defence": {"defend": "all"}})
    for table in (ordered, unordered):
        make_move(table, "blue", SEAL)
        make_move(table, "red", {"do": "declare", "edicts": [RAID]})
        while table.state.awaited == ["red"]:
            make_move(
                table,
                "red",
                crownlands.bot("nanoregent", "normal", 1).choose(table.state.match.seen_by("red")),
            )
    rig.add("blue")
    rig.add("creator", to="2")
    rig.after(), rig.after()
    assert [unordered.id in each.text for each in rig.mock.received if each.to == "1"] == [True]
    assert not any(rig.tables[2].id in each.text for each in rig.mock.received)


def test_undoing_and_sealing_over_and_over_does_not_ring_over_and_over(rig):
    table = rig.table("nanoregent")
    rig.add("blue")
    assert len(rig.after()) == 1
    for _ in range(3):
        make_move(table, "blue", SEAL)
        assert rig.after() == []
        assert take_back(table, "blue")["outcome"] == "done"
        assert rig.after() == []
    assert len(rig.after(timing.GAPS[0])) == 1


def test_a_month_of_a_dozen_questions_rings_five_times_and_the_last_is_still_told_of():
    rows, rung, now = [], [], 1e9
    for question in range(12):
        wait = Wait(f"defend-{question}", deadline=now + 60)
        for now in (now, now + 5, now + 45):  # noqa: B020
            rows = timing.revised(rows, timing.Situation("a", "t", wait, "Month 1", False), now)
            due = [row for row in rows if row.due and row.due <= now]
            rung += [row.kind for row in due]
            rows = [r._replace(due=None, tries=1, tried=now) if r in due else r for r in rows]
    assert sorted(rung) == ["deadline"] * 2 + ["turn"] * 3
    assert [row.subject for row in rows if row.due] == ["defend-11"]


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_a_channel_gets_each_headline_once(rig, game):
    table = rig.table(game, fresh=True)
    rig.add("creator", channel_of=table)
    bot, posts = crownlands.bot(game, "normal", 1), []
    name = "Round" if game == "colonise" else "Month"
    while len(posts) < 2:
        seat = table.state.awaited[0]
        before = len(chapters_over(table.state))
        make_move(table, seat, bot.choose(table.state.match.seen_by(seat)))
        posts += rig.after() if len(chapters_over(table.state)) > before else []
    titles = [post.splitlines()[0] for post in posts]
    assert titles == [f"{table.setup.game.title}, {name} {n}" for n in (1, 2)]
    assert not any("is over" in post for post in posts)
    assert rig.after(DAY) == []


def test_a_channel_is_told_no_sealed_card_then_the_result_and_goes_on_to_the_rematch(rig):
    table = rig.table("nanoregent", rules={"end": {"months": 1}})
    channel = rig.add("creator", channel_of=table)
    make_move(table, "red", {"do": "declare", "edicts": [PLOT]})
    assert rig.after() == []
    bot = crownlands.bot("nanoregent", "normal", 1)
    while awaited := table.state.awaited:
        make_move(table, awaited[0], bot.choose(table.state.match.seen_by(awaited[0])))
    next_table.rematch(rig.store, table, "creator")
    [post] = rig.after()
    assert "The game is over" in post
    assert rig.store.addresses.get(channel).table_id == table.options.sequel
