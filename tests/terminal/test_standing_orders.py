"""Standing orders, typed in a terminal."""

from tests.terminal.rigs import moves, said, table

ROAD = {"borders": [["Ashby", "Brook"], ["Brook", "Crag"], ["Crag", "Dale"], ["Dale", "Eyot"]]}


def on_the_road(service):
    army = {"units": {"warrior": 3, "settler": 1}}
    provinces = {
        "Ashby": {"owner": "Ann", "buildings": {"castle": 1}, "army": army},
        "Eyot": {"owner": "Bob", "buildings": {"castle": 1}},
    }
    position = {"provinces": provinces, "realms": {"Ann": {"gold": 9, "food": 9, "wood": 1}}}
    return table(service, "colonise", map=ROAD, position=position)


def test_orders_are_shown_first_then_run_as_the_turn_ends(service):
    id = on_the_road(service)
    orders = ["orders send crag 1 settler", "", "orders queue farm", "orders rally dale"]

    shown = said(service, id, *orders, "orders recruit warrior 2")

    assert "A Settler in Ashby will go to Crag in 2 turns, by Brook, and settle it." in shown
    assert "your orders will: Build a Farm in Ashby, for 1 wood. Summon 2 Warriors" in shown
    assert moves(service, id) == []
    said(service, id, "end")
    assert [move["do"] for move in moves(service, id)] == ["build", "summon", "move", "end"]


def test_undo_takes_back_a_run_of_orders_and_then_the_order(service):
    id = on_the_road(service)
    said(service, id, "orders reserve gold 9", "orders governor all", "orders now")
    assert [move["do"] for move in moves(service, id)] == ["build"]

    said(service, id, "undo", "undo", "orders cancel 1")

    assert moves(service, id) == []
    assert service.open(id).state.history.orders_of("Ann") == {}


def test_a_party_that_stops_holds_up_the_end_of_the_turn(service):
    id = on_the_road(service)
    said(service, id, "orders send eyot 3 warriors", *["end"] * 6)

    assert "Only you can order the attack on Eyot" in said(service, id, "end")
    assert service.open(id).state.match.awaiting == ["Ann"]
    assert "Only you" not in said(service, id, "orders answer halt").rpartition("> orders")[2]
