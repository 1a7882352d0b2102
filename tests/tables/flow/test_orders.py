"""Private orders at a table: keeping them, carrying them out, taking them back, and limits."""

import pytest

from crownlands.core.shapes import fit
from crownlands.tables.access import seating
from crownlands.tables.change import SERVER, Actor
from crownlands.tables.flow import host_actions, moves, orders, rewinding, timers
from crownlands.tables.lifecycle import exporting
from crownlands.tables.log import capacity
from crownlands.tables.options import TableOrder
from crownlands.tables.reader import TableReader
from tests.online import LAND, PASS, RAID, done, pair, under_way
from tests.saved_games import WOOD, as_host, make_move, seated, service_at, take_back
from tests.servers import eventually

END = PASS["colonise"]
ROAD = {
    "map": {"borders": [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"], ["e", "f"]]},
    "position": {
        "realms": {"red": {"gold": 20}},
        "provinces": {
            "a": {
                "owner": "red",
                "buildings": {"castle": 1},
                "army": {"owner": "red", "units": {"warrior": 2}},
            },
            "f": {
                "owner": "blue",
                "buildings": {"castle": 1},
                "army": {"owner": "blue", "units": {"warrior": 2}},
            },
        },
    },
}
MARCH = {"do": "orders", "standing": {"do": "send", "from": "a", "to": "f"}}
YIELD = {"do": "orders", "defence": {"defend": "allow"}}
FIGHT = {"do": "orders", "defence": {"defend": "all"}}
ATTACK = {"do": "declare", "edicts": [RAID]}


@pytest.fixture
def road(service):
    return seated(service, **ROAD)


@pytest.fixture
def court(service):
    return seated(service, game="nanoregent", **under_way("nanoregent"))


def press(table, seat, *steps):
    return table.write(Actor(seat), moves.press, *steps)


def verbs(table, seat):
    return [entry.move["do"] for entry in table.state.history.line if entry.by == seat]


def held(table, seat):
    return table.state.history.orders_of(seat)


def keep(gold):
    return {"do": "orders", "standing": {"do": "reserve", "goods": {"gold": gold}}}


def test_a_journey_goes_on_as_each_turn_ends_and_holds_up_one_end_to_ask(road):
    press(road, "red", MARCH)
    for _ in range(10):
        make_move(road, "red", END)
        if road.state.match.awaiting == ["red"]:
            break
        make_move(road, "blue", END)
    assert road.state.match.view("red")["provinces"]["e"]["army"]["owner"] == "red"
    assert road.state.match.awaiting == ["red"]

    make_move(road, "red", END)
    assert road.state.match.awaiting == ["blue"]
    assert set(verbs(road, "red")) == {"move", "end"}
    assert "journeys" not in str(exporting.record(road, road.state, "red"))


def test_undo_takes_back_a_press_with_what_its_orders_did_and_then_each_order(road):
    press(road, "red", MARCH, keep(1))
    given = held(road, "red")
    make_move(road, "red", WOOD)
    press(road, "red", {"do": "orders", "now": True})
    press(road, "blue", keep(3))
    assert verbs(road, "red")[:2] == ["buy", "move"]
    assert held(road, "red") != given

    take_back(road, "red")
    assert (verbs(road, "red"), held(road, "red")) == (["buy"], given)
    take_back(road, "red")
    assert (verbs(road, "red"), held(road, "red")) == ([], given)
    take_back(road, "red")
    assert held(road, "red") == {}
    assert take_back(road, "red")["outcome"] == "illegal"
    assert held(road, "blue"), "A seat's undo leaves its rival's orders alone."


def test_a_skip_carries_orders_out_and_a_rewind_puts_them_back(db):
    with service_at(db) as service:
        table = seated(service, **ROAD)
        press(table, "red", MARCH)
        given = held(table, "red")
        as_host(table, host_actions.skip, "red", None)
        assert (verbs(table, "red")[0], verbs(table, "red")[-1]) == ("move", "end")
        press(table, "blue", keep(3))
        last = len(table.state.history.steps()) - 1
        assert as_host(table, rewinding.rewind, 1, last)["outcome"] == "done"
        reread = TableReader(service.store).open(table.id)
        assert (held(reread, "red"), held(reread, "blue")) == (given, {})


def test_a_rewind_that_keeps_rewritten_cards_keeps_the_orders_sealed_with_them(service):
    seats = ("red", "blue", "green")
    table = seated(
        service, *seats, game="nanoregent", position={"countries": dict.fromkeys(seats, LAND)}
    )
    press(table, "red", PASS["nanoregent"], YIELD)
    make_move(table, "blue", PASS["nanoregent"])
    press(table, "red", ATTACK, FIGHT)
    assert as_host(table, rewinding.rewind, 2, 2)["outcome"] == "done"
    assert held(table, "red") == {"defence": FIGHT["defence"]}


def test_orders_answer_with_nobody_there_after_a_restart_but_never_for_a_program(db, monkeypatch):
    monkeypatch.setattr(timers, "RECONNECT", 0)
    with service_at(db) as service:
        table = seated(service, game="nanoregent", **under_way("nanoregent"))
        service.presence.hold("page", table.id, ("red", "blue"))
        eventually(lambda: service.presence.at(table.id))
        press(table, "red", ATTACK, YIELD)
        make_move(table, "blue", PASS["nanoregent"])
        service._timers.expire(table.id)
        assert table.state.match.awaiting == ["red"], "A player who is here is asked in person."
        service._timers.close()

    with service_at(db) as service:
        reader = TableReader(service.store)
        eventually(lambda: reader.open(table.id).state.match.awaiting == ["blue"], 20)
        assert service.store.tables.get(table.id).due is None
        table = service.open(table.id)
        press(table, "blue", FIGHT)
        eventually(lambda: reader.open(table.id).state.match.view("red")["month"] == 2)
        answers = orders.answered_for(service.open(table.id).state.history, "blue")
        assert [(e.move["do"], e.answered) for e in answers] == [("oppose", "orders")]


def test_a_skip_is_no_free_invasion(court):
    make_move(court, "red", ATTACK)
    make_move(court, "blue", PASS["nanoregent"])
    make_move(court, "red", {"do": "reveal"})
    as_host(court, host_actions.skip, "blue", None)
    [answer] = orders.answered_for(court.state.history, "blue")
    assert (answer.move["do"], answer.answered) == ("oppose", "default")


def test_a_skipped_guest_is_answered_for_and_a_player_may_ask_to_be_waited_for(service):
    seats = [{"name": "red"}, {"name": "blue", "invite": True}]
    order = {"game": "nanoregent", "seats": seats, **under_way("nanoregent")}
    table = service.open(service.create(fit(order, TableOrder, "table"), "creator").id)
    service._timers.close()
    table.write(Actor(), seating.claim, "cookie", "blue", "blue")
    press(table, "red", ATTACK, {"do": "orders", "defence": {"in_person": True}})
    as_host(table, host_actions.skip, "blue", None)
    assert (table.state.awaited, orders.answerable(table.state)) == (["red"], [])
    make_move(table, "red", {"do": "reveal"})
    table.write(SERVER, orders.answer_for_absent, {"red", "blue"})
    assert verbs(table, "blue") == ["declare", "oppose"]


def test_only_the_holder_who_gave_orders_can_count_or_use_them(server):
    host, guest = pair(server, "colonise")
    before = host.read()["version"]
    done(guest.post("/orders", **keep(3)))
    assert (host.read()["version"], guest.read()["version"]) == (before, before + 1)
    assert host.post("/orders", by="blue", **keep(4)).status_code == 403
    assert host.admits("spectator").post("/orders", **keep(4)).status_code == 403

    done(host.act("offer", place="blue"))
    heir = host.seats("blue", "Heir")
    assert heir.read()["version"] == host.read()["version"]
    assert heir.post("/undo").json()["detail"] == "There is nothing to undo."


def test_a_stand_in_leaves_orders_alone_until_their_giver_is_back(road):
    press(road, "red", MARCH)
    given = held(road, "red")
    as_host(road, seating.hand_over, "red", "random")
    eventually(lambda: road.state.match.awaiting == ["blue"], 30)
    as_host(road, seating.hand_over, "red", None)
    assert held(road, "red") == given


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (YIELD, "Colonise has no"),
        ({"do": "orders", "standing": []}, "a table of keys and values"),
        ({"do": "orders", "standing": {"do": "send", "from": "a", "to": "\ud800"}}, "Unicode"),
    ],
)
def test_bad_orders_refuse_the_whole_press(road, sent, why):
    assert why in press(road, "red", WOOD, sent)["body"]["detail"]
    assert road.state.history.last == 0


def test_orders_cannot_fill_a_log_and_those_given_still_run(road, monkeypatch):
    monkeypatch.setattr(capacity, "ORDERING", 3)
    press(road, "red", MARCH)
    outcomes = [press(road, "red", keep(gold))["outcome"] for gold in range(1, 5)]
    assert outcomes == ["done", "done", "illegal", "illegal"]
    assert press(road, "blue", keep(1))["outcome"] == "done"
    make_move(road, "red", END)
    assert "move" in verbs(road, "red")
    assert press(road, "red", keep(9))["outcome"] == "done"

    monkeypatch.setattr(orders, "MAX_BYTES", 10)
    assert "limit of 10 bytes" in press(road, "red", keep(999))["body"]["detail"]
    assert press(road, "red", {"do": "orders", "standing": {"do": "clear"}})["outcome"] == "done"
