"""A beaten computer rival's offer to surrender, and what each answer does."""

import pytest

from crownlands.tables.change import Actor
from crownlands.tables.flow import rewinding, surrender
from tests.online import PASS, Person, done, words
from tests.saved_games import WOOD, as_host, make_move, seated
from tests.servers import eventually

END, RESIGN = PASS["colonise"], {"by": "blue", "do": "resign"}


def rout(*seats):
    """On a ring, red and green have strong realms, and any other seat one bare Province."""
    names = [seat.partition(":")[0] for seat in seats]
    provinces = {name: {"owner": name} for name in names}
    for name in filter(names.__contains__, ("red", "green")):
        strong = {"buildings": {"castle": 1}, "army": {"owner": name, "units": {"warrior": 8}}}
        provinces |= {f"{name}{n}": {"owner": name, **strong} for n in range(8)}
    ring = list(provinces)
    return {
        "map": {"borders": [[a, b] for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)]},
        "position": {"round": 9, "provinces": provinces, "realms": {"red": {"gold": 50}}},
    }


@pytest.fixture
def routed(service):
    def table(*seats, **order):
        return seated(service, *seats, **rout(*seats), **order)

    return table


def offer(table, seat="red"):
    found = surrender.offer_to(table.state, seat)
    return found and found.sentence


def answer(table, seat, accepts):
    return table.write(Actor(seat), surrender.answer, accepts)["outcome"]


def end_turn(table, seat, then):
    make_move(table, seat, END)
    eventually(lambda: table.state.awaited == [then], 30)


def test_accepting_the_last_rivals_surrender_wins_in_one_press(server):
    host = Person(server).host("colonise", "red", "blue:easy", **rout("red", "blue"))
    assert "blue offers to surrender." in words(host.get().text)
    assert host.admits("spectator").post("/surrender", accepts=True).status_code == 403
    done(host.post("/surrender", accepts=True))
    eventually(lambda: host.view()["winners"] == ["red"], 30)
    assert done(host.api("/record"))["moves"][-1] == RESIGN
    assert "red accepted the surrender of blue." in host.log()


def test_a_refusal_is_not_put_again_for_some_turns(routed, monkeypatch):
    monkeypatch.setattr(surrender, "PATIENCE", 2)
    table = routed("red", "blue:easy")
    assert (answer(table, "red", False), answer(table, "red", True)) == ("done", "stale")
    end_turn(table, "red", "red")
    assert offer(table) is None
    end_turn(table, "red", "red")
    assert offer(table) == "blue offers to surrender."


def test_every_person_must_accept_and_a_rewind_withdraws_their_answers(routed):
    table = routed("red", "blue:easy", "green")
    assert offer(table, "green") is None
    make_move(table, "red", WOOD)
    answer(table, "red", True)
    as_host(table, rewinding.rewind, 1, 1)
    assert answer(table, "red", True) == "done"
    assert offer(table) == "blue will resign if the other players accept too."
    end_turn(table, "red", "green")
    assert answer(table, "green", True) == "done"
    end_turn(table, "green", "red")
    assert offer(table) == "blue will resign after your turn."
    end_turn(table, "red", "green")
    assert [e.by for e in table.state.history.line if e.move == RESIGN] == ["blue"]
    assert offer(table, "green") is None


def test_no_offer_comes_in_a_scenario_from_a_stand_in_or_from_a_persons_ally(routed, server):
    assert offer(routed("red", "blue:easy", scenario={"title": "A rout"})) is None
    host = Person(server).host("colonise", **rout("red", "blue"))
    done(host.seats("blue").act("bot", place="blue"))
    assert "to surrender" not in host.get().text
    done(host.act("offer", place="blue"))
    done(host.act("bot", place="blue"))
    assert "to surrender" in host.get().text
    teams = {"rules": {"game": {"teams": 2, "max_seats": 4}}}
    assert offer(routed("red", "blue:easy", "green:easy", "gold:easy", **teams))
    assert offer(routed("red", "blue:easy", "green:easy", "gold", **teams)) is None
